//! Everything in a level that the rules read.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{
    cell::{Cell, Direction},
    color::{Color, PerColor},
    goal::Goal,
    pattern::Pattern,
    scoring::Scoring,
    tile::{Block, Cover, Piece, Tile},
};

/// The most entries in `drops`.
pub const MAX_DROPS: usize = 8;

/// What a move is, and which cells it matches.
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
    /// Swap two neighbours to line up three or more of a colour.
    #[default]
    Swap,
    /// Tap a group of two or more of a colour.
    Pop,
    /// Tap an empty cell to clear the candies that it sees, where two share a colour. Nothing
    /// falls.
    Cross,
}

/// How the colours of new candies are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Refill {
    /// Each by weight, on its own.
    Random,
    /// From a bag that holds the colours by weight, and is filled again when it is empty.
    Bag,
    /// By weight, among the colours that would make no match, if there are any.
    Calm,
    /// No candy enters, except those in [`Setup::above`].
    Off,
}

/// A cell as a level draws it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plot {
    /// The piece at the opening.
    pub piece: Option<Pattern>,
    /// The cover over that piece.
    pub cover: Option<Cover>,
    /// The block in place of a piece.
    pub block: Option<Block>,
    /// Layers of Jelly, from 0 to 2.
    pub jelly: u8,
    /// Whether the level marks this as an exit for Cherries.
    pub exit: bool,
    /// The way that a conveyor here carries things.
    pub conveyor: Option<Direction>,
}

/// A way for pieces to fall from one cell to another, anywhere on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portal {
    /// A loose piece here goes through when the outlet is empty.
    pub entrance: Cell,
    /// Where it comes out. Nothing falls into this cell from the one above.
    pub outlet: Cell,
}

/// A piece that enters every so many moves, while fewer than `most` are on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drop {
    /// What enters.
    pub piece: Pattern,
    /// The fewest turns from one to the next.
    pub every: u16,
    /// None enters while this many like it are on the board.
    pub most: u16,
}

/// Everything in a level that the rules read. [The module's example](super) builds one.
///
/// The rules trust a setup to keep to what its fields say. Levels that are read from text are
/// checked, so read anything that a user wrote with [`Level`](crate::level::Level).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// What a move is.
    pub mode: Mode,
    /// Columns, from 1 to [`MAX_SIDE`](super::MAX_SIDE).
    pub width: u8,
    /// Rows, from 1 to [`MAX_SIDE`](super::MAX_SIDE).
    pub height: u8,
    /// One for each of the `width` × `height` places, in reading order; `None` is a hole.
    pub plots: Vec<Option<Plot>>,
    /// Each joins two cells of the board.
    pub portals: Vec<Portal>,
    /// For each column, pieces that enter before any refill, in the order that they enter.
    pub above: Vec<Vec<Pattern>>,
    /// How often each colour is dealt; zero for one that is not. At least one is above zero.
    pub weights: PerColor,
    /// Colours of which the opening deals an exact number.
    pub counts: Vec<(Color, u32)>,
    /// What enters the gaps.
    pub refill: Refill,
    /// Whether a board with no move is reshuffled. If not, the level ends there.
    pub reshuffle: bool,
    /// The limit on moves, if there is one.
    pub moves: Option<u32>,
    /// The limit on time, if there is one. Time passes by [`Move::Wait`](super::Move::Wait).
    pub seconds: Option<u32>,
    /// The seconds that a miss costs in Cross.
    pub miss_seconds: u32,
    /// A win meets all of these. With none, the level is played for its score.
    pub goals: Vec<Goal>,
    /// The scores that earn a second and a third star.
    pub stars: Option<[i64; 2]>,
    /// What everything is worth.
    pub scoring: Scoring,
    /// Whether a 2×2 square is a match in Swap, which makes a Bee.
    pub squares: bool,
    /// Pieces that enter now and then; at most [`MAX_DROPS`].
    pub drops: Vec<Drop>,
}

impl Plot {
    /// The tile that this plot opens with, using `stand_in` for a colour that is left to chance.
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
    /// What the level draws in a cell; `None` for a hole, or a place off the board.
    pub fn plot(&self, cell: Cell) -> Option<&Plot> {
        if cell.column >= self.width {
            return None;
        }
        let index = usize::from(cell.row) * usize::from(self.width) + usize::from(cell.column);
        self.plots.get(index)?.as_ref()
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

    /// Whether a Cherry can ever be on the board.
    pub fn has_cherries(&self) -> bool {
        self.patterns()
            .any(|pattern| pattern == Pattern::Exact(Piece::Cherry))
    }

    /// The score that every win has, if a goal asks for one.
    pub fn score_goal(&self) -> Option<i64> {
        self.goals
            .iter()
            .filter_map(|goal| match *goal {
                Goal::Score(points) => Some(points),
                _ => None,
            })
            .max()
    }

    /// The stars that a win with this score earns.
    pub fn stars_for(&self, score: i64) -> u8 {
        let thresholds = self.stars.iter().flatten();
        1 + thresholds.filter(|&&needed| score >= needed).count() as u8
    }

    /// The conveyor that this one feeds.
    pub fn next_on_belt(&self, cell: Cell) -> Option<Cell> {
        let next = cell.neighbor(self.plot(cell)?.conveyor?)?;
        self.plot(next)?.conveyor.is_some().then_some(next)
    }

    /// The cells of each belt, from its start. What leaves the last comes back at the first.
    pub fn belts(&self) -> Vec<Vec<Cell>> {
        let mut unvisited: Vec<_> = self
            .cells()
            .filter(|(_, plot)| plot.conveyor.is_some())
            .map(|(cell, _)| cell)
            .collect();
        // A belt starts at a cell that nothing feeds. Only a ring has none, so fed cells come last.
        unvisited.sort_by_key(|&cell| {
            cell.neighbors()
                .any(|feeder| self.next_on_belt(feeder) == Some(cell))
        });
        let mut belts = Vec::new();
        while let Some(&start) = unvisited.first() {
            let mut belt = Vec::new();
            let mut next = Some(start);
            while let Some(index) = unvisited.iter().position(|&cell| Some(cell) == next) {
                let cell = unvisited.remove(index);
                belt.push(cell);
                next = self.next_on_belt(cell);
            }
            belts.push(belt);
        }
        belts
    }
}
