//! Fills in what a save of an earlier format lacks.

use crate::{
    game::player::{Booster, Language, Profile, SavedGame},
    rules::Status,
};

/// Brings a profile that was saved in this version of the format up to date.
pub fn migrated(mut profile: Profile, version: u32) -> Profile {
    if version < 2 {
        profile.settings.language = profile.settings.language.and_then(tag_of_name);
        if let Some(saved) = &mut profile.in_play {
            add_accounts(saved);
        }
        for saved in &mut profile.shelved {
            add_accounts(saved);
        }
    }
    profile
}

/// Format 1 gave a language by its name.
fn tag_of_name(name: Language) -> Option<Language> {
    match name.tag() {
        "English" => Language::tagged("en"),
        "Chinese" => Language::tagged("zh"),
        _ => None,
    }
}

/// Format 1 did not say what a game had been counted as, or what it had cost. Its moves do.
fn add_accounts(saved: &mut SavedGame) {
    let Ok((level, mut game)) = saved.replay.opening() else {
        return;
    };
    // The boosters that a tutorial teaches cost nothing.
    let mut free_boosters: Vec<_> = level
        .taught_moves()
        .into_iter()
        .filter_map(Booster::of)
        .collect();
    for (index, step) in saved.replay.steps.iter().enumerate() {
        if game.standing().status == Status::Lost {
            saved.accounts.counted = Some(game.standing().tally);
            saved.accounts.undo_from = index + 1;
        }
        if let Some(booster) = Booster::of(step.mv) {
            if free_boosters.first() == Some(&booster) {
                free_boosters.remove(0);
                saved.accounts.undo_from = index + 1;
            } else {
                saved.accounts.boosters_spent += 1;
            }
        }
        if game.play(step.mv, &mut step.journal()).is_err() {
            return;
        }
    }
}
