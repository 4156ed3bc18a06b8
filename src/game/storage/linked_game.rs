//! The unfinished game of the last link that was played.
//!
//! It has an entry of its own, so that a link never touches the player's progress. That entry is a
//! save that holds nothing else, and so is migrated as any save is.

use bevy::prelude::Resource;

use super::{
    backend::Storage,
    format::{self, Contents},
};
use crate::game::player::{Profile, SavedGame};

pub const ENTRY: &str = "linked-game.json";

/// What was stored when the game was launched. One that cannot be read is dealt anew.
#[derive(Resource, Default)]
pub struct LinkedGame(pub Option<SavedGame>);

impl LinkedGame {
    pub(super) fn read(storage: &dyn Storage) -> Self {
        let bytes = storage.read(ENTRY).ok().flatten();
        match bytes.map(|bytes| format::read(&bytes)) {
            Some(Contents::Whole(profile)) => Self(profile.in_play),
            _ => Self(None),
        }
    }
}

pub fn text_of(game: SavedGame) -> String {
    format::write(&Profile {
        in_play: Some(game),
        ..Profile::default()
    })
}
