//! What chance gave in one move, in terms that outlive the generator and the order of its draws.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{
    cell::Cell,
    color::Color,
    event::Event,
    tile::{Piece, Tile},
    word::Word,
};

/// What chance gave in one move. [`note`](Self::note) a move's events to record it, and put it in a
/// [`Journal`](super::Journal) to have the move turn out the same under any seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Luck {
    /// For each column, counted from 0, the pieces that entered it, in order.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    entered: BTreeMap<u8, VecDeque<Vec<Word>>>,
    /// The cells that Chocolate, a starting booster or the finale chose.
    #[serde(skip_serializing_if = "VecDeque::is_empty")]
    picked: VecDeque<Cell>,
    /// The colours that a reshuffle left.
    #[serde(skip_serializing_if = "Option::is_none")]
    reshuffled: Option<Vec<(Cell, Option<Color>)>>,
}

impl Luck {
    /// Remembers what chance decided in this event, if anything.
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Entered { cell, piece } => self
                .entered
                .entry(cell.column)
                .or_default()
                .push_back(piece.words()),
            Event::Picked(cell) => self.picked.push_back(*cell),
            Event::Reshuffled(colors) => self.reshuffled = Some(colors.clone()),
            _ => {}
        }
    }

    /// Whether it holds no decision of chance.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn next_piece(&mut self, column: u8) -> Option<Piece> {
        let words = self.entered.get_mut(&column)?.pop_front()?;
        Tile::from_words(&words)?.piece
    }

    pub(super) fn next_pick(&mut self) -> Option<Cell> {
        self.picked.pop_front()
    }

    pub(super) fn take_reshuffle(&mut self) -> Option<Vec<(Cell, Option<Color>)>> {
        self.reshuffled.take()
    }
}
