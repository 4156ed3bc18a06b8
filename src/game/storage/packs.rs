//! Each folder of levels keeps its own progress.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use super::{Record, Store, names::unique_name};
use crate::{
    game::player::Profile,
    level::{Level, Library, Replay, write_atomically},
};

/// Where release 0.1.0 kept the progress of every folder together. Its save is only ever read.
const SHARED_HOME: &str = "workshop";
/// In there: the ids whose records a folder has taken for its own.
const CLAIMS: &str = "claimed.json";

/// The save folder for this folder of levels. The first time, it gets the player's settings and its share of
/// the shared save.
pub fn pack_home(home: &Path, folder: &Path, library: &Library) -> PathBuf {
    let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let own_home = home
        .join("packs")
        .join(unique_name(&name, folder.as_os_str().as_encoded_bytes()));
    if !Store::exists_in(&own_home) {
        // If the disk refuses, the game says so at its own first save, and nothing has been claimed.
        let _ = move_in(home, &own_home, library);
    }
    own_home
}

fn move_in(home: &Path, own_home: &Path, library: &Library) -> Option<()> {
    let shared_home = home.join(SHARED_HOME);
    let (mut store, ..) = Store::open(own_home);
    let Some(shared) = Store::peek(&shared_home) else {
        return store
            .save(Profile {
                settings: Store::peek(home)?.settings,
                ..Profile::default()
            })
            .ok();
    };
    let claims = fs::read(shared_home.join(CLAIMS)).unwrap_or_default();
    let mut claimed: BTreeSet<String> = serde_json::from_slice(&claims).unwrap_or_default();
    let is_first_heir = claimed.is_empty();
    let mut own = Profile {
        settings: shared.settings,
        ..Profile::default()
    };
    for level in library
        .entries
        .iter()
        .filter_map(|entry| entry.level.as_ref().ok())
    {
        if take_share(
            level,
            &shared,
            &shared_home,
            !claimed.contains(&level.id),
            &mut own,
        ) {
            claimed.insert(level.id.clone());
        }
    }
    // The totals belong to no one level, and go to the first folder that has a share.
    if is_first_heir && !claimed.is_empty() {
        own = Profile {
            levels: own.levels,
            in_play: own.in_play,
            shelved: own.shelved,
            ..shared
        };
    }
    store.save(own).ok()?;
    write_atomically(
        &shared_home.join(CLAIMS),
        serde_json::to_vec(&claimed).ok()?,
    )
    .ok()
}

/// The shared save knows a level only by an id that several folders may use. The first to ask gets its record, and so
/// does any whose file is the very one that was played. Returns whether anything was taken.
fn take_share(
    level: &Level,
    shared: &Profile,
    shared_home: &Path,
    is_unclaimed: bool,
    own: &mut Profile,
) -> bool {
    let unfinished = shared
        .unfinished_games()
        .find(|saved| saved.replay.id == level.id);
    let record = shared.levels.get(&level.id);
    if unfinished.is_none() && record.is_none() {
        return false;
    }
    let is_of_this_file = |replay: &Replay| replay.level_text() == &*level.source;
    let best = Store::best_replay_file(shared_home, &Record::Level(level.id.clone()));
    let was_played = unfinished.is_some_and(|saved| is_of_this_file(&saved.replay))
        || Replay::load(&best).is_ok_and(|replay| is_of_this_file(&replay));
    if !is_unclaimed && !was_played {
        return false;
    }
    own.levels
        .extend(record.map(|&record| (level.id.clone(), record)));
    if let Some(saved) = unfinished.filter(|saved| is_unclaimed || is_of_this_file(&saved.replay)) {
        if shared.in_play.as_ref() == Some(saved) {
            own.in_play = Some(saved.clone());
        } else {
            own.shelved.push(saved.clone());
        }
    }
    true
}
