//! Places on the board, named as in a spreadsheet.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::MoveSyntaxError;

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
    pub row: u8,
    pub column: u8,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Direction {
    Up,
    Down,
    Left,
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

    pub fn neighbors(self) -> impl Iterator<Item = Self> {
        <Direction as VariantArray>::VARIANTS
            .iter()
            .filter_map(move |&direction| self.neighbor(direction))
    }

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
        let parse = || {
            let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
            let row = text[1..].parse::<u8>().ok()?.checked_sub(1)?;
            Some(Self::new(letter.to_ascii_lowercase() - b'a', row))
        };
        parse().ok_or_else(|| MoveSyntaxError(text.into()))
    }
}

super::word::stored_as_text!(Cell);
