//! What one cell holds.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::color::Color;

/// What a candy does, besides matching by its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// Nothing more.
    Plain,
    /// A special that hits its row.
    StripedRow,
    /// A special that hits its column.
    StripedColumn,
    /// A special that hits the 3×3 square round it, and leaves an ember that does so again.
    Wrapped,
    /// A special that hits its neighbours, and then flies to the cell that the goals need most.
    Bee,
    /// Loses the level unless it is cleared within this many turns.
    Fuse(u8),
}

/// Something that fills a cell, and falls unless it is covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// A piece that matches others of its colour.
    Candy(Color, Style),
    /// A special with no colour, which hits every candy of one colour.
    Rainbow,
    /// An obstacle that stops a stripe's blast, and goes when a match is made beside it.
    Swirl,
    /// No hit removes it; it leaves through an exit.
    Cherry,
    /// What a Wrapped leaves behind. It fires in the next round.
    Ember {
        /// 1 for a 3×3 blast, and 2 for 5×5.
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
    /// A candy with a stripe either way.
    Striped,
    /// A [`Style::Wrapped`] candy.
    Wrapped,
    /// A [`Piece::Rainbow`].
    Rainbow,
    /// A [`Style::Bee`] candy.
    Bee,
}

/// Something that holds a piece in place, and takes hits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cover {
    /// This many layers, from 1 to 3. The candy inside still matches.
    Ice(u8),
    /// The candy inside cannot match.
    Lock,
}

/// Something that fills a cell in place of a piece, and never falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    /// This many layers, from 1 to 5.
    Frosting(u8),
    /// Goes with one hit, and spreads in a turn that removed none.
    Chocolate,
    /// Stays for good.
    Stone,
    /// Stays for good, and Chocolate spreads from it.
    Fountain,
}

/// A cell's contents: a piece, perhaps covered, or a block, over layers of Jelly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// `None` in an empty or blocked cell.
    pub piece: Option<Piece>,
    /// Only over a candy or a Rainbow.
    pub cover: Option<Cover>,
    /// Only where there is no piece.
    pub block: Option<Block>,
    /// Layers of Jelly, from 0 to 2.
    pub jelly: u8,
}

impl Style {
    /// The family of a special style; `None` for the others.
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
    /// A plain candy of this colour.
    pub const fn plain(color: Color) -> Self {
        Self::Candy(color, Style::Plain)
    }

    /// A candy's colour; `None` for any other piece.
    pub const fn color(self) -> Option<Color> {
        match self {
            Self::Candy(color, _) => Some(color),
            _ => None,
        }
    }

    /// The family of a special; `None` for any other piece.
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
        if self.cover.is_some() {
            None
        } else {
            self.piece
        }
    }
}
