//! The steps of a level's tutorial.

use super::text::Text;
use crate::rules::Move;

/// One step of a tutorial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The tip that is shown.
    pub say: Text,
    /// The step's `move`, as the level gives it. See [`Self::move_to_make`].
    pub mv: Option<Move>,
}

impl Lesson {
    /// The move that the player has to make. A step has none if it only speaks, or if its move is
    /// one that the clock or the level's card makes.
    pub fn move_to_make(&self) -> Option<Move> {
        match self.mv? {
            Move::Wait(_) | Move::Start(_) => None,
            players_move => Some(players_move),
        }
    }
}
