//! Whether a new game would cost the player an unfinished one, so that they must be asked first.

use crate::game::{
    locale::Locale,
    player::{Profile, SavedGame, WayToPlay},
    schedule::Dialog,
    session::{Session, Start},
};

/// A start that waits for the player to say whether an unfinished game may be given up for it.
pub struct GiveUpQuestion {
    pub start: Start,
    /// The way to play of the unfinished game.
    pub at_stake: WayToPlay,
    /// The name of that game's level.
    pub level_name: String,
    /// The dialog to go back to.
    pub asked_from: Dialog,
}

impl GiveUpQuestion {
    pub fn new(start: Start, at_stake: &SavedGame, asked_from: Dialog, locale: &Locale) -> Self {
        let level_name = match at_stake.replay.opening() {
            Ok((level, _)) => locale.pick(&level.name).into(),
            Err(_) => String::new(),
        };
        Self {
            start,
            at_stake: at_stake.way,
            level_name,
            asked_from,
        }
    }
}

/// The game that a start would take the place of, if that is worth a question.
pub fn game_at_stake<'a>(
    start: &Start,
    current: Option<&Session>,
    profile: &'a Profile,
) -> Option<&'a SavedGame> {
    let way = match start {
        Start::Campaign(..) => WayToPlay::Campaign,
        Start::Way(way) => *way,
        Start::Again => current?.way,
        _ => return None,
    };
    let saved = profile.replaced_by(way)?;
    if way.is_saved() && saved.is_worth_keeping() {
        Some(saved)
    } else {
        None
    }
}
