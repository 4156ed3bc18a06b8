//! The seed and the assist that a player's new game gets.

use std::sync::Arc;

use super::WholeGame;
use crate::{
    game::player::{Profile, WayToPlay},
    level::{Level, Library},
    rules::Assist,
};

/// Short enough to read off the screen and type.
pub fn new_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

impl WholeGame {
    pub(super) fn dealt(way: WayToPlay, level: Arc<Level>, profile: &Profile) -> Self {
        // A fixed deal is a lesson or a puzzle, which the assist would disturb.
        let is_assisted =
            way == WayToPlay::Campaign && profile.settings.assist && level.seed.is_none();
        let assist = if is_assisted {
            Assist::after(&profile.history)
        } else {
            Assist::OFF
        };
        let seed = way.seed().or(level.seed).unwrap_or_else(new_seed);
        Self::new(way, level, seed, assist)
    }

    /// `None` if the library does not offer this way to play.
    pub(super) fn of_way(way: WayToPlay, library: &Library, profile: &Profile) -> Option<Self> {
        Some(Self::dealt(way, way.level(library)?, profile))
    }
}
