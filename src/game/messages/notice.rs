//! What the player is told in passing.

use bevy::prelude::*;
use strum::Display;

use crate::game::player::Achievement;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Earned(Achievement),
    Trouble(Trouble),
}

/// What the player is told about their save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Trouble {
    /// The save was damaged, and its backup is in use.
    Restored,
    /// The save and its backup were damaged, and what could be read of them is in use.
    Salvaged,
    /// Nothing could be read of either.
    Damaged,
    Newer,
    Unwritable,
    EventsUnwritable,
    /// The level in play could not be taken up again.
    GameLost,
}
