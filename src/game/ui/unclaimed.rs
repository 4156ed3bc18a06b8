//! The intents that the interface passes on to the board.

use bevy::prelude::*;

use crate::game::input::Intent;

/// An intent that no button took.
#[derive(Message, Clone, Copy)]
pub struct Unclaimed(pub Intent);
