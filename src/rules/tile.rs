//! What one cell holds.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Plain,
    StripedRow,
    StripedColumn,
    Wrapped,
    Bee,
    /// Turns left before the level is lost.
    Fuse(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Candy(Color, Style),
    Rainbow,
    Swirl,
    Cherry,
    /// What a Wrapped leaves for one round. `reach` is 1 for 3×3 and 2 for 5×5.
    Ember {
        reach: u8,
    },
}

/// The families of specials, as goals and boosters name them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Power {
    Striped,
    Wrapped,
    Rainbow,
    Bee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cover {
    Ice(u8),
    Lock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    Frosting(u8),
    Chocolate,
    Stone,
    Fountain,
}

/// A cell's contents: a piece, perhaps covered, or a block, over layers of Jelly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    pub piece: Option<Piece>,
    pub cover: Option<Cover>,
    pub block: Option<Block>,
    pub jelly: u8,
}

impl Style {
    pub const fn power(self) -> Option<Power> {
        match self {
            Self::StripedRow | Self::StripedColumn => Some(Power::Striped),
            Self::Wrapped => Some(Power::Wrapped),
            Self::Bee => Some(Power::Bee),
            Self::Plain | Self::Fuse(_) => None,
        }
    }
}

impl Piece {
    pub const fn plain(color: Color) -> Self {
        Self::Candy(color, Style::Plain)
    }

    pub const fn color(self) -> Option<Color> {
        match self {
            Self::Candy(color, _) => Some(color),
            _ => None,
        }
    }

    pub const fn power(self) -> Option<Power> {
        match self {
            Self::Candy(_, style) => style.power(),
            Self::Rainbow => Some(Power::Rainbow),
            _ => None,
        }
    }
}

impl Block {
    /// Whether no hit ever changes it.
    pub const fn is_permanent(self) -> bool {
        matches!(self, Self::Stone | Self::Fountain)
    }
}

impl Tile {
    /// The piece, if it has no cover.
    pub fn loose(&self) -> Option<Piece> {
        self.piece.filter(|_| self.cover.is_none())
    }
}
