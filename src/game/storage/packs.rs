//! Each pack, which is a folder of levels, keeps its own progress.
//!
//! Release 0.1.0 kept the progress of all packs in one shared save. A pack that is opened for the
//! first time inherits its part of that. The shared save itself is only ever read.

use std::collections::BTreeSet;

use super::{
    backend::Storage,
    replays::{self, Record},
    store::Store,
};
use crate::{
    game::player::Profile,
    level::{Level, Library, Replay},
};

/// Beside the shared save: the ids whose records some pack has inherited.
const CLAIMS: &str = "claimed.json";

/// Gives a pack its first save, unless it has one. If that fails, nothing is claimed, and the game
/// reports the trouble at its own first save.
pub fn give_first_save(
    pack: impl Storage + 'static,
    library: &Library,
    player: &dyn Storage,
    shared: &dyn Storage,
) {
    if Store::exists_in(&pack) {
        return;
    }
    let (mut store, ..) = Store::open_in(pack);
    if let Some(mut shared) = SharedSave::open(shared) {
        let inherited = shared.claim_share(library);
        if store.save(inherited).is_ok() {
            shared.write_claims();
        }
    } else if let Some(profile) = Store::peek(player) {
        let _ = store.save(with_settings_of(&profile));
    }
}

fn with_settings_of(profile: &Profile) -> Profile {
    Profile {
        settings: profile.settings,
        ..Profile::default()
    }
}

struct SharedSave<'a> {
    storage: &'a dyn Storage,
    profile: Profile,
    claimed: BTreeSet<String>,
}

impl<'a> SharedSave<'a> {
    fn open(storage: &'a dyn Storage) -> Option<Self> {
        let profile = Store::peek(storage)?;
        let claimed = match storage.read(CLAIMS) {
            Ok(Some(bytes)) => serde_json::from_slice(&bytes).unwrap_or_default(),
            _ => BTreeSet::new(),
        };
        Some(Self {
            storage,
            profile,
            claimed,
        })
    }

    /// If this fails, another pack with the same ids may inherit the same records.
    fn write_claims(&self) {
        let bytes = serde_json::to_vec(&self.claimed).expect("ids are plain data");
        let _ = self.storage.write(CLAIMS, &bytes);
    }

    /// The first profile of the pack that has these levels.
    fn claim_share(&mut self, library: &Library) -> Profile {
        let was_unclaimed = self.claimed.is_empty();
        let mut share = with_settings_of(&self.profile);
        for entry in &library.entries {
            if let Ok(level) = &entry.level {
                self.claim_level(level, &mut share);
            }
        }
        // The totals belong to no one level, and go to the first pack that has a share.
        if was_unclaimed && !self.claimed.is_empty() {
            return Profile {
                levels: share.levels,
                in_play: share.in_play,
                shelved: share.shelved,
                ..self.profile.clone()
            };
        }
        share
    }

    /// The shared save knows a level only by an id that several packs may use. The first to ask
    /// gets its record, and so does any whose file is the very one that was played.
    fn claim_level(&mut self, level: &Level, share: &mut Profile) {
        let record = self.profile.levels.get(&level.id);
        let unfinished = self
            .profile
            .unfinished_games()
            .find(|saved| saved.replay.id == level.id);
        if record.is_none() && unfinished.is_none() {
            return;
        }
        let is_first = !self.claimed.contains(&level.id);
        let owns_unfinished =
            is_first || unfinished.is_some_and(|saved| is_game_of(&saved.replay, level));
        if !owns_unfinished && !self.has_best_replay_of(level) {
            return;
        }
        if let Some(&record) = record {
            share.levels.insert(level.id.clone(), record);
        }
        if owns_unfinished && let Some(saved) = unfinished {
            if self.profile.in_play.as_ref() == Some(saved) {
                share.in_play = Some(saved.clone());
            } else {
                share.shelved.push(saved.clone());
            }
        }
        self.claimed.insert(level.id.clone());
    }

    fn has_best_replay_of(&self, level: &Level) -> bool {
        let best = replays::read_best(self.storage, &Record::Level(level.id.clone()));
        best.is_some_and(|replay| is_game_of(&replay, level))
    }
}

fn is_game_of(replay: &Replay, level: &Level) -> bool {
    replay.level_text() == &*level.source
}
