//! Pieces as a level describes them, before chance has coloured them.

use super::{
    color::Color,
    tile::{Piece, Style},
};

/// A piece as a level draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// This very piece.
    Exact(Piece),
    /// A candy whose colour is left to chance.
    Dealt(Style),
}

impl Pattern {
    /// The style of a candy; `None` for any other piece.
    pub const fn style(self) -> Option<Style> {
        match self {
            Self::Dealt(style) | Self::Exact(Piece::Candy(_, style)) => Some(style),
            Self::Exact(_) => None,
        }
    }

    /// The piece, asking for a colour only if it needs one.
    pub fn piece(self, color: impl FnOnce() -> Color) -> Piece {
        match self {
            Self::Exact(piece) => piece,
            Self::Dealt(style) => Piece::Candy(color(), style),
        }
    }
}
