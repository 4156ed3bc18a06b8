//! What is known about the designer's files.

use bevy::prelude::*;

use crate::bots::WinRate;

/// What reloading and the bots have found, for the corner to show.
#[derive(Resource, Default)]
pub struct Findings {
    /// The first error in the files, as a terminal would show it.
    pub error: Option<String>,
    /// How often the bots win the level in play; `None` until they have finished.
    pub win_rate: Option<WinRate>,
}
