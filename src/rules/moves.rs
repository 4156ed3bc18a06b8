//! Moves, and their notation.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Cell, Power};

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
    /// The second cell is the target.
    Swap(Cell, Cell),
    Tap(Cell),
    /// Seconds off the clock.
    Wait(u32),
    Hammer(Cell),
    Hand(Cell, Cell),
    Shuffle,
    ExtraMoves,
    ExtraTime,
    /// Before the first move, a plain candy becomes this special.
    Start(Power),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a move: write a swap as `c4-d4`, a tap as `c4`, or one of `wait:12`, `hammer:c4`, `hand:c4-d4`, \
     `shuffle`, `extra:moves`, `extra:time` and `start:striped`"
)]
pub struct MoveSyntaxError(pub(super) String);

/// Why a move changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the level has ended")]
    Ended,
    #[error("a turn is still being played")]
    Busy,
    #[error("{0} is not a cell of the board")]
    NoSuchCell(Cell),
    #[error("the cells are not next to each other")]
    NotAdjacent,
    #[error("{0} holds no loose piece")]
    NotLoose(Cell),
    #[error("it makes no match")]
    NoMatch,
    #[error("only a loose special can be tapped")]
    NotSpecial,
    #[error("there is no group of two or more there")]
    NoGroup,
    #[error("only an empty cell can be tapped")]
    NotEmpty,
    #[error("this mode has no such move")]
    WrongMode,
    #[error("it would change nothing")]
    NoEffect,
    #[error("it is only allowed before the first move")]
    TooLate,
}

impl Move {
    /// Reads moves that spaces or commas divide.
    pub fn parse_line(line: &str) -> Result<Vec<Self>, MoveSyntaxError> {
        line.split(|c: char| c.is_whitespace() || c == ',')
            .filter(|text| !text.is_empty())
            .map(str::parse)
            .collect()
    }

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
        let pair = |text: &str| {
            text.split_once('-')
                .and_then(|(from, to)| Some((from.parse().ok()?, to.parse().ok()?)))
        };
        let parsed = match lower.split_once(':') {
            Some(("wait", seconds)) => seconds.parse().ok().map(Self::Wait),
            Some(("hammer", cell)) => cell.parse().ok().map(Self::Hammer),
            Some(("hand", cells)) => pair(cells).map(|(from, to)| Self::Hand(from, to)),
            Some(("extra", "moves")) => Some(Self::ExtraMoves),
            Some(("extra", "time")) => Some(Self::ExtraTime),
            Some(("start", power)) => power.parse().ok().map(Self::Start),
            Some(_) => None,
            None if lower == "shuffle" => Some(Self::Shuffle),
            None => pair(&lower)
                .map(|(from, to)| Self::Swap(from, to))
                .or(lower.parse().ok().map(Self::Tap)),
        };
        parsed.ok_or_else(|| MoveSyntaxError(text.into()))
    }
}

super::word::stored_as_text!(Move);
