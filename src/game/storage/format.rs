//! The save file's text: its versions, and what can be rescued from one that is partly damaged.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    game::player::{Booster, Language, Profile, SavedGame},
    level::{Versioned, decode},
    rules::Status,
};

const VERSION: u32 = 2;
/// How far down a profile is taken apart: to its levels, to one of them, and to that one's stars.
const SALVAGE_DEPTH: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFile<P> {
    version: u32,
    profile: P,
}

pub enum Contents {
    Whole(Profile),
    /// With what could be read of it.
    Damaged(Option<Profile>),
    Newer,
}

pub fn write(profile: &Profile) -> Vec<u8> {
    serde_json::to_vec(&SaveFile {
        version: VERSION,
        profile,
    })
    .expect("a profile has no key that JSON refuses")
}

pub fn read(bytes: &[u8]) -> Contents {
    let Ok(text) = decode(bytes) else {
        return Contents::Damaged(None);
    };
    let version = serde_json::from_str::<Versioned>(&text).map_or(VERSION, |file| file.version);
    if version > VERSION {
        return Contents::Newer;
    }
    match serde_json::from_str::<SaveFile<Profile>>(&text) {
        Ok(file) => Contents::Whole(migrated(file.profile, version)),
        Err(_) => Contents::Damaged(salvage(&text).map(|profile| migrated(profile, version))),
    }
}

fn salvage(text: &str) -> Option<Profile> {
    let file: Value = serde_json::from_str(text).ok()?;
    let readable = readable_part(file.get("profile")?, SALVAGE_DEPTH, &|whole| {
        Profile::deserialize(whole).is_ok()
    })?;
    Profile::deserialize(readable).ok()
}

/// `part`, less whatever in it keeps `is_readable` from accepting it. Each entry is tried on its own.
fn readable_part(part: &Value, depth: u32, is_readable: &dyn Fn(Value) -> bool) -> Option<Value> {
    if is_readable(part.clone()) {
        return Some(part.clone());
    }
    let depth = depth.checked_sub(1)?;
    let rest = match part {
        Value::Object(entries) => Value::from_iter(entries.iter().filter_map(|(key, value)| {
            Some((
                key,
                readable_part(value, depth, &|value| is_readable(json!({ key: value })))?,
            ))
        })),
        Value::Array(items) => Value::from_iter(
            items
                .iter()
                .filter_map(|item| readable_part(item, depth, &|item| is_readable(json!([item])))),
        ),
        _ => return None,
    };
    is_readable(rest.clone()).then_some(rest)
}

fn migrated(mut profile: Profile, version: u32) -> Profile {
    if version < 2 {
        profile
            .in_play
            .iter_mut()
            .chain(&mut profile.shelved)
            .for_each(add_accounts);
        // Format 1 named its two languages.
        profile.settings.language = match profile.settings.language {
            Some(named) if named.tag() == "English" => Language::tagged("en"),
            Some(named) if named.tag() == "Chinese" => Language::tagged("zh"),
            other => other,
        };
    }
    profile
}

/// Format 1 did not say what a game had been counted as, or what it had cost. Its moves do.
fn add_accounts(saved: &mut SavedGame) {
    let Ok((level, mut game)) = saved.replay.opening() else {
        return;
    };
    let mut free: Vec<_> = level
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
            if free.first() == Some(&booster) {
                free.remove(0);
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
