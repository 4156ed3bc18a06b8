//! Moves, and their notation.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    cell::Cell,
    notation::{MoveSyntaxError, stored_as_text},
    tile::Power,
};

/// Anything that changes a game.
///
/// ```
/// # use sugarfall::rules::Move;
/// let line = Move::parse_line("c4-d4 e2 wait:3 hammer:a1")?;
/// assert_eq!(Move::line(&line), "c4-d4 e2 wait:3 hammer:a1");
/// # Ok::<(), sugarfall::rules::MoveSyntaxError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Move {
    /// Swaps two neighbours, to make a match or a combo. A combo is centred on the second cell.
    Swap(Cell, Cell),
    /// Fires a special in Swap, clears a group in Pop, or looks four ways from a gap in Cross.
    Tap(Cell),
    /// Takes this many seconds off the clock, if the level has one.
    Wait(u32),
    /// A booster that hits one cell.
    Hammer(Cell),
    /// A booster that swaps two loose neighbours, whether or not they then match.
    Hand(Cell, Cell),
    /// A booster that reshuffles the loose plain candies.
    Shuffle,
    /// A booster that adds moves. It revives a level that was lost for lack of them.
    ExtraMoves,
    /// A booster that adds seconds. It revives a level that was lost for lack of them.
    ExtraTime,
    /// A booster for before the first move: a plain candy becomes this special.
    Start(Power),
}

/// Why a move changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The level is over, and this move cannot revive it.
    #[error("the level has ended")]
    Ended,
    /// The last move has phases left to play.
    #[error("a turn is still being played")]
    Busy,
    /// The cell is a hole, or off the board.
    #[error("{0} is not a cell of the board")]
    NoSuchCell(Cell),
    /// The two cells do not share a side.
    #[error("the cells are not next to each other")]
    NotAdjacent,
    /// The cell is empty, blocked or covered.
    #[error("{0} holds no loose piece")]
    NotLoose(Cell),
    /// The swap makes neither a match nor a combo.
    #[error("it makes no match")]
    NoMatch,
    /// In Swap, the tapped cell holds no loose special.
    #[error("only a loose special can be tapped")]
    NotSpecial,
    /// In Pop, the tapped cell is not part of a group.
    #[error("there is no group of two or more there")]
    NoGroup,
    /// In Cross, the tapped cell is not empty.
    #[error("only an empty cell can be tapped")]
    NotEmpty,
    /// The move belongs to another mode.
    #[error("this mode has no such move")]
    WrongMode,
    /// The booster has nothing to act on.
    #[error("it would change nothing")]
    NoEffect,
    /// A starting booster came after the first move.
    #[error("it is only allowed before the first move")]
    TooLate,
}

impl Move {
    /// How many moves [`Move::ExtraMoves`] adds.
    pub const EXTRA_MOVES: u32 = 5;
    /// How many seconds [`Move::ExtraTime`] adds.
    pub const EXTRA_SECONDS: u32 = 15;

    /// Reads moves that spaces or commas divide.
    ///
    /// # Errors
    ///
    /// With the first piece of text that is not a move.
    pub fn parse_line(line: &str) -> Result<Vec<Self>, MoveSyntaxError> {
        line.split(|c: char| c.is_whitespace() || c == ',')
            .filter(|text| !text.is_empty())
            .map(str::parse)
            .collect()
    }

    /// Writes moves with spaces between them, as [`Self::parse_line`] reads them.
    pub fn line(moves: &[Self]) -> String {
        moves
            .iter()
            .map(Self::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The cells that the move names.
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::Swap(from, to) | Self::Hand(from, to) => vec![from, to],
            Self::Tap(cell) | Self::Hammer(cell) => vec![cell],
            _ => vec![],
        }
    }

    /// Whether they are the same move, or the same swap dragged the other way.
    pub fn is_like(self, other: Self) -> bool {
        self == other || matches!(self, Self::Swap(from, to) if other == Self::Swap(to, from))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Swap(from, to) => write!(f, "{from}-{to}"),
            Self::Tap(cell) => write!(f, "{cell}"),
            Self::Wait(seconds) => write!(f, "wait:{seconds}"),
            Self::Hammer(cell) => write!(f, "hammer:{cell}"),
            Self::Hand(from, to) => write!(f, "hand:{from}-{to}"),
            Self::Shuffle => f.write_str("shuffle"),
            Self::ExtraMoves => f.write_str("extra:moves"),
            Self::ExtraTime => f.write_str("extra:time"),
            Self::Start(power) => write!(f, "start:{}", power.to_string().to_lowercase()),
        }
    }
}

impl FromStr for Move {
    type Err = MoveSyntaxError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.to_ascii_lowercase();
        let parsed = match lower.split_once(':') {
            Some(("wait", seconds)) => seconds.parse().ok().map(Self::Wait),
            Some(("hammer", cell)) => cell.parse().ok().map(Self::Hammer),
            Some(("hand", cells)) => parse_pair(cells).map(|(from, to)| Self::Hand(from, to)),
            Some(("extra", "moves")) => Some(Self::ExtraMoves),
            Some(("extra", "time")) => Some(Self::ExtraTime),
            Some(("start", power)) => power.parse().ok().map(Self::Start),
            Some(_) => None,
            None if lower == "shuffle" => Some(Self::Shuffle),
            None => match parse_pair(&lower) {
                Some((from, to)) => Some(Self::Swap(from, to)),
                None => lower.parse().ok().map(Self::Tap),
            },
        };
        parsed.ok_or_else(|| MoveSyntaxError(text.into()))
    }
}

/// Reads two cells, as in `c4-d4`.
fn parse_pair(text: &str) -> Option<(Cell, Cell)> {
    let (from, to) = text.split_once('-')?;
    Some((from.parse().ok()?, to.parse().ok()?))
}

stored_as_text!(Move);
