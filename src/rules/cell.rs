//! Places on the board, named as in a spreadsheet.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::notation::{MoveSyntaxError, stored_as_text};

/// The most columns or rows of a board.
pub const MAX_SIDE: usize = 26;

/// A place on the board. Cells sort in reading order.
///
/// ```
/// # use sugarfall::rules::Cell;
/// assert_eq!("c4".parse(), Ok(Cell::new(2, 3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cell {
    /// Counted from 0 at the top.
    pub row: u8,
    /// Counted from 0 at the left.
    pub column: u8,
}

/// A way across the board, as the player sees it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// One step, as columns to the right and rows down.
    pub const fn step(self) -> (i8, i8) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    /// In radians, clockwise from `Right`.
    pub fn angle(self) -> f32 {
        let (right, down) = self.step();
        f32::from(down).atan2(right.into())
    }

    /// The direction that leads back.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Cell {
    /// The cell in this column and row, each counted from 0.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { row, column }
    }

    /// The next place that way, which may be off the board's right or bottom edge.
    pub fn neighbor(self, direction: Direction) -> Option<Self> {
        let (right, down) = direction.step();
        Some(Self::new(
            self.column.checked_add_signed(right)?,
            self.row.checked_add_signed(down)?,
        ))
    }

    /// The places that share a side with this one, as [`Self::neighbor`] finds them.
    pub fn neighbors(self) -> impl Iterator<Item = Self> {
        <Direction as VariantArray>::VARIANTS
            .iter()
            .filter_map(move |&direction| self.neighbor(direction))
    }

    /// Whether the two cells share a side.
    pub fn is_next_to(self, other: Self) -> bool {
        self.neighbors().any(|cell| cell == other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            char::from(b'a'.saturating_add(self.column)),
            u16::from(self.row) + 1
        )
    }
}

impl FromStr for Cell {
    type Err = MoveSyntaxError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_cell(text).ok_or_else(|| MoveSyntaxError(text.into()))
    }
}

fn parse_cell(text: &str) -> Option<Cell> {
    let letter = text.bytes().next()?;
    if !letter.is_ascii_alphabetic() {
        return None;
    }
    let number: u8 = text[1..].parse().ok()?;
    Some(Cell::new(
        letter.to_ascii_lowercase() - b'a',
        number.checked_sub(1)?,
    ))
}

stored_as_text!(Cell);
