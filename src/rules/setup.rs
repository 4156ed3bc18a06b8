//! Everything in a level that the rules read.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{Block, Cell, Color, Cover, Direction, Goal, PerColor, Piece, Scoring, Style, Tile};

/// The most entries in `drops`.
pub const MAX_DROPS: usize = 8;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Mode {
    #[default]
    Swap,
    Pop,
    Cross,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Refill {
    Random,
    Bag,
    Calm,
    Off,
}

/// A piece as a level draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Exact(Piece),
    /// A candy whose colour is left to chance.
    Dealt(Style),
}

/// A cell as a level draws it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plot {
    pub piece: Option<Pattern>,
    pub cover: Option<Cover>,
    pub block: Option<Block>,
    pub jelly: u8,
    pub exit: bool,
    pub conveyor: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portal {
    pub entrance: Cell,
    pub outlet: Cell,
}

/// A piece that enters every so many moves, while fewer than `most` are on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drop {
    pub piece: Pattern,
    pub every: u16,
    pub most: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub width: u8,
    pub height: u8,
    /// In reading order; `None` is a hole.
    pub plots: Vec<Option<Plot>>,
    pub portals: Vec<Portal>,
    /// For each column, the pieces in the order that they enter.
    pub above: Vec<Vec<Pattern>>,
    /// Zero for a colour that is not dealt.
    pub weights: PerColor,
    pub counts: Vec<(Color, u32)>,
    pub refill: Refill,
    pub reshuffle: bool,
    pub moves: Option<u32>,
    pub seconds: Option<u32>,
    pub miss_seconds: u32,
    pub goals: Vec<Goal>,
    pub stars: Option<[i64; 2]>,
    pub scoring: Scoring,
    pub squares: bool,
    pub drops: Vec<Drop>,
}

impl Pattern {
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

impl Plot {
    /// With `stand_in` for a colour that is left to chance.
    pub fn tile(&self, stand_in: Color) -> Tile {
        let piece = self.piece.map(|pattern| pattern.piece(|| stand_in));
        Tile {
            piece,
            cover: self.cover,
            block: self.block,
            jelly: self.jelly,
        }
    }
}

impl Setup {
    /// `None` for a hole, or a place off the board.
    pub fn plot(&self, cell: Cell) -> Option<&Plot> {
        let index = usize::from(cell.row) * usize::from(self.width) + usize::from(cell.column);
        self.plots
            .get(index)
            .filter(|_| cell.column < self.width)?
            .as_ref()
    }

    /// Every place in reading order, holes included.
    pub fn places(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell::new(column, row)))
    }

    /// The cells of the board, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &Plot)> {
        self.places()
            .zip(&self.plots)
            .filter_map(|(cell, plot)| Some((cell, plot.as_ref()?)))
    }

    /// A column's cells, from the top.
    pub fn column(&self, column: u8) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.height)
            .map(move |row| Cell::new(column, row))
            .filter(|&cell| self.plot(cell).is_some())
    }

    /// The marked exits, or else each column's lowest cell unless a portal starts there.
    pub fn exits(&self) -> Vec<Cell> {
        let marked: Vec<_> = self
            .cells()
            .filter(|(_, plot)| plot.exit)
            .map(|(cell, _)| cell)
            .collect();
        if !marked.is_empty() {
            return marked;
        }
        let lowest = (0..self.width).filter_map(|column| self.column(column).next_back());
        lowest
            .filter(|&cell| self.portals.iter().all(|portal| portal.entrance != cell))
            .collect()
    }

    /// Every piece that is drawn, waits above or drops in.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern> {
        let drawn = self.cells().filter_map(|(_, plot)| plot.piece);
        drawn
            .chain(self.above.iter().flatten().copied())
            .chain(self.drops.iter().map(|drop| drop.piece))
    }

    pub fn has_cherries(&self) -> bool {
        self.patterns()
            .any(|pattern| pattern == Pattern::Exact(Piece::Cherry))
    }

    /// The score that every win has, if a goal asks for one.
    pub fn score_goal(&self) -> Option<i64> {
        self.goals
            .iter()
            .filter_map(|goal| {
                if let Goal::Score(points) = *goal {
                    Some(points)
                } else {
                    None
                }
            })
            .max()
    }

    /// The stars that a win with this score earns.
    pub fn stars_for(&self, score: i64) -> u8 {
        1 + self
            .stars
            .iter()
            .flatten()
            .filter(|&&needed| score >= needed)
            .count() as u8
    }
}
