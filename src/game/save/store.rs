//! The save folder. Any number of running copies may share it.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use strum::Display;

use super::Profile;
use crate::level::{Replay, Versioned, write_atomically};

const VERSION: u32 = 1;
const SAVE: &str = "save.json";
const BACKUP: &str = "save.backup.json";
/// What ends the name of a file that is still being written.
const RANDOM_LETTERS: usize = 6;
const RECENT_REPLAYS: usize = 50;

/// What the player is told about their save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Trouble {
    /// The save was damaged, and its backup is in use.
    Restored,
    /// The save was damaged, with no good backup.
    Damaged,
    Newer,
    Unwritable,
    EventsUnwritable,
    /// The level in play could not be taken up again.
    GameLost,
}

#[derive(Serialize, Deserialize)]
struct SaveFile<P> {
    version: u32,
    profile: P,
}

enum Fault {
    Missing,
    Damaged,
    /// The file may be fine, so it must not be replaced.
    Untouchable(Trouble),
}

pub struct Store {
    home: PathBuf,
    /// This copy's profile when it last reached the disk.
    synced: Profile,
}

impl Store {
    pub fn open(home: &Path) -> (Self, Profile, Option<Trouble>) {
        let mut store = Self { home: home.into(), synced: Profile::default() };
        // A read-only folder cannot be locked, and then nobody writes to it either.
        let lock = store.lock();
        if lock.is_ok() {
            store.sweep();
        }
        let (profile, trouble) = store.read().unwrap_or_else(|trouble| (None, Some(trouble)));
        store.synced = profile.unwrap_or_default();
        let profile = store.synced.clone();
        (store, profile, trouble)
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.home)?;
        let file = File::create(self.home.join("save.lock"))?;
        file.lock()?;
        Ok(file)
    }

    /// Removes the half-written files of a copy that was killed. No other copy writes while the lock is held.
    fn sweep(&self) {
        let is_half_written = |name: &str| {
            [SAVE, BACKUP]
                .iter()
                .any(|file| name.strip_prefix(&format!(".{file}.")).is_some_and(|rest| rest.len() == RANDOM_LETTERS))
                // A player's own `.save.json.backup` has such a name too.
                && matches!(self.read_file(name), Err(Fault::Damaged))
        };
        for entry in self.home.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_half_written) {
                // One that stays does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn read_file(&self, name: &str) -> Result<Profile, Fault> {
        let bytes = fs::read(self.home.join(name)).map_err(|error| {
            if error.kind() == io::ErrorKind::NotFound {
                Fault::Missing
            } else {
                Fault::Untouchable(Trouble::Unwritable)
            }
        })?;
        if serde_json::from_slice::<Versioned>(&bytes).is_ok_and(|file| file.version > VERSION) {
            return Err(Fault::Untouchable(Trouble::Newer));
        }
        serde_json::from_slice::<SaveFile<Profile>>(&bytes).map(|file| file.profile).map_err(|_| Fault::Damaged)
    }

    /// The last good profile, if there is one. A damaged file is set aside, never deleted.
    fn read(&self) -> Result<(Option<Profile>, Option<Trouble>), Trouble> {
        let mut damaged = false;
        for name in [SAVE, BACKUP] {
            match self.read_file(name) {
                Ok(profile) => return Ok((Some(profile), damaged.then_some(Trouble::Restored))),
                Err(Fault::Untouchable(trouble)) => return Err(trouble),
                Err(Fault::Missing) => {}
                Err(Fault::Damaged) => {
                    damaged = true;
                    // Where it cannot be moved, it cannot be overwritten either.
                    let _ = self.set_aside(name);
                }
            }
        }
        Ok((None, damaged.then_some(Trouble::Damaged)))
    }

    fn set_aside(&self, name: &str) -> io::Result<()> {
        let (_, aside) =
            tempfile::Builder::new().prefix("save.damaged-").suffix(".json").tempfile_in(&self.home)?.keep()?;
        fs::rename(self.home.join(name), aside)
    }

    /// Merges this copy's changes into the file.
    pub fn save(&mut self, profile: Profile) -> Result<(), Trouble> {
        let _lock = self.lock().map_err(|_| Trouble::Unwritable)?;
        let mut merged = self.read()?.0.unwrap_or_else(|| self.synced.clone());
        merged.absorb(&self.synced, &profile);
        let bytes =
            serde_json::to_vec(&SaveFile { version: VERSION, profile: &merged }).map_err(|_| Trouble::Unwritable)?;
        write_atomically(&self.home.join(SAVE), &bytes).map_err(|_| Trouble::Unwritable)?;
        self.synced = profile;
        write_atomically(&self.home.join(BACKUP), &bytes).map_err(|_| Trouble::Unwritable)
    }

    /// Keeps the latest replays, and for good the one that holds each record.
    pub fn save_replay(&self, replay: &Replay, record: Option<&str>) -> io::Result<()> {
        let [recent, best] = ["recent", "best"].map(|name| self.home.join("replays").join(name));
        fs::create_dir_all(&recent)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        replay.save(&recent.join(format!("{:016}-{}.json", now.as_micros(), file_name(&replay.id))))?;
        if let Some(record) = record {
            fs::create_dir_all(&best)?;
            replay.save(&best.join(format!("{}.json", file_name(record))))?;
        }
        let is_ours = |path: &PathBuf| {
            path.file_name().is_some_and(|name| {
                name.as_encoded_bytes().get(..16).is_some_and(|stamp| stamp.iter().all(u8::is_ascii_digit))
            })
        };
        let mut files: Vec<_> =
            recent.read_dir()?.filter_map(|entry| Some(entry.ok()?.path())).filter(is_ours).collect();
        files.sort();
        files.iter().rev().skip(RECENT_REPLAYS).try_for_each(fs::remove_file)
    }
}

/// A designer's id as part of a file name: what could mean something to a file system is spelt in hex.
fn file_name(id: &str) -> String {
    id.chars()
        .take(40)
        .map(|character| {
            if character.is_alphanumeric() || character == '-' {
                character.into()
            } else {
                format!("_{:x}", u32::from(character))
            }
        })
        .collect()
}
