//! Moves on their way to the rules, and what the rules answer.

use bevy::prelude::*;

use crate::rules::{Event, IllegalMove, Move};

/// A move that the player, the clock or a replay wants made.
#[derive(Message, Clone, Copy, Debug)]
pub struct Attempt(pub Move);

/// What the board has to show.
#[derive(Message, Clone, Debug)]
pub enum BoardChange {
    /// The whole position is new: `dealt` for a new level, else after an undo or a skip.
    Reset {
        dealt: bool,
    },
    /// What one phase of the rules did.
    Phase(Vec<Event>),
    Refused(Move, IllegalMove),
}

impl BoardChange {
    /// Reads them all. A second off the clock is a phase with no events, and disturbs nothing.
    pub fn any_visible(changes: &mut MessageReader<Self>) -> bool {
        let is_visible =
            |change: &&Self| !matches!(change, Self::Phase(events) if events.is_empty());
        changes.read().filter(is_visible).count() > 0
    }
}
