//! The save folder. Any number of running copies may share it.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use super::{
    format::{self, Contents},
    names::{name_of_id, unique_name},
};
use crate::{
    game::{
        messages::Trouble,
        player::{Profile, WayToPlay},
    },
    level::{Replay, write_atomically},
};

const SAVE: &str = "save.json";
const BACKUP: &str = "save.backup.json";
/// What ends the name of a file that is still being written.
const RANDOM_LETTERS: usize = 6;
pub(super) const RECENT_REPLAYS: usize = 50;

/// A best score, which keeps the replay of the game that set it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Record {
    /// By the level's id.
    Level(String),
    /// By [`WayToPlay::record_key`].
    Way(String),
}

/// The best that the save and its backup hold.
#[derive(Default)]
struct Reading {
    profile: Option<Profile>,
    trouble: Option<Trouble>,
    /// The bytes of each that is damaged.
    damaged: Vec<Vec<u8>>,
}

pub struct Store {
    home: PathBuf,
    /// This copy's profile when it last reached the disk.
    synced: Profile,
}

impl Store {
    pub fn open(home: &Path) -> (Self, Profile, Option<Trouble>) {
        let mut store = Self {
            home: home.into(),
            synced: Profile::default(),
        };
        // A read-only folder cannot be locked, and then nobody writes to it either.
        let lock = store.lock();
        if lock.is_ok() {
            store.sweep();
        }
        let reading = read(home).unwrap_or_else(|trouble| Reading {
            trouble: Some(trouble),
            ..Reading::default()
        });
        store.synced = reading.profile.unwrap_or_default();
        if !reading.damaged.is_empty() {
            // If this fails the damaged files are still in place, and the next save tries again.
            let _ = store
                .set_aside(&reading.damaged)
                .and_then(|()| store.write(&[SAVE, BACKUP], &store.synced));
        }
        let profile = store.synced.clone();
        (store, profile, reading.trouble)
    }

    /// The profile in a save folder, which is left exactly as it is.
    pub(super) fn peek(home: &Path) -> Option<Profile> {
        read(home).ok()?.profile
    }

    pub(super) fn exists_in(home: &Path) -> bool {
        home.join(SAVE).exists() || home.join(BACKUP).exists()
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.home)?;
        let file = File::create(self.home.join("save.lock"))?;
        // The standard library's own lock always fails on Android.
        fs4::FileExt::lock(&file)?;
        Ok(file)
    }

    /// Removes the half-written files of a copy that was killed. No other copy writes while the lock is held.
    fn sweep(&self) {
        let is_temporary = |name: &str| {
            [SAVE, BACKUP].iter().any(|file| {
                name.strip_prefix(&format!(".{file}."))
                    .is_some_and(|rest| rest.len() == RANDOM_LETTERS)
            })
        };
        for entry in self.home.read_dir().into_iter().flatten().flatten() {
            // A player's own `.save.json.backup` has such a name too.
            if entry.file_name().to_str().is_some_and(is_temporary)
                && fs::read(entry.path())
                    .is_ok_and(|bytes| matches!(format::read(&bytes), Contents::Damaged(None)))
            {
                // One that stays does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// A damaged file is only ever replaced once a copy of it is safe.
    fn set_aside(&self, damaged: &[Vec<u8>]) -> io::Result<()> {
        for bytes in damaged {
            let mut copy = tempfile::Builder::new()
                .prefix("save.damaged-")
                .suffix(".json")
                .tempfile_in(&self.home)?;
            copy.write_all(bytes)?;
            copy.as_file().sync_all()?;
            copy.keep()?;
        }
        Ok(())
    }

    fn write(&self, names: &[&str], profile: &Profile) -> io::Result<()> {
        let bytes = format::write(profile);
        names
            .iter()
            .try_for_each(|name| write_atomically(&self.home.join(name), &bytes))
    }

    /// Merges this copy's changes into the file. After a failure it can be called again, and adds nothing twice.
    pub fn save(&mut self, profile: Profile) -> Result<(), Trouble> {
        let _lock = self.lock().map_err(|_| Trouble::Unwritable)?;
        let reading = read(&self.home)?;
        self.set_aside(&reading.damaged)
            .map_err(|_| Trouble::Unwritable)?;
        // What this copy last wrote is of more worth than the remains of a file that was damaged since.
        let on_disk = reading
            .profile
            .filter(|_| reading.trouble != Some(Trouble::Salvaged));
        let mut merged = on_disk.unwrap_or_else(|| self.synced.clone());
        merged.absorb(&self.synced, &profile);
        self.write(&[SAVE], &merged)
            .map_err(|_| Trouble::Unwritable)?;
        self.synced = profile;
        self.write(&[BACKUP], &merged)
            .map_err(|_| Trouble::Unwritable)
    }

    /// Adds a finished game to the latest ones, and drops the oldest.
    pub fn save_recent_replay(&self, replay: &Replay) -> io::Result<()> {
        let folder = self.home.join("replays").join("recent");
        fs::create_dir_all(&folder)?;
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let file = folder.join(format!(
            "{:016}-{}.json",
            now.as_micros(),
            name_of_id(&replay.id)
        ));
        write_atomically(&file, replay.to_json())?;
        let is_ours = |path: &PathBuf| {
            path.file_name().is_some_and(|name| {
                name.as_encoded_bytes()
                    .get(..16)
                    .is_some_and(|stamp| stamp.iter().all(u8::is_ascii_digit))
            })
        };
        let mut files: Vec<_> = folder
            .read_dir()?
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(is_ours)
            .collect();
        files.sort();
        for oldest in files.iter().rev().skip(RECENT_REPLAYS) {
            // Another copy may have been quicker.
            let _ = fs::remove_file(oldest);
        }
        Ok(())
    }

    pub fn save_best_replay(&self, record: &Record, replay: &Replay) -> io::Result<()> {
        let file = Self::best_replay_file(&self.home, record);
        fs::create_dir_all(file.with_file_name(""))?;
        write_atomically(&file, replay.to_json())
    }

    pub(super) fn best_replay_file(home: &Path, record: &Record) -> PathBuf {
        let name = match record {
            Record::Level(id) if WayToPlay::could_have_record_key(id) => {
                unique_name(id, id.as_bytes())
            }
            Record::Level(name) | Record::Way(name) => name_of_id(name),
        };
        home.join("replays").join("best").join(name + ".json")
    }
}

/// Fails if a file may be fine, and so must not be replaced.
fn read(home: &Path) -> Result<Reading, Trouble> {
    let mut damaged = Vec::new();
    let mut remains = None;
    for name in [SAVE, BACKUP] {
        let bytes = match fs::read(home.join(name)) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            Err(_) => return Err(Trouble::Unwritable),
        };
        match format::read(&bytes) {
            Contents::Whole(profile) => {
                let trouble = (!damaged.is_empty()).then_some(Trouble::Restored);
                return Ok(Reading {
                    profile: Some(profile),
                    trouble,
                    damaged,
                });
            }
            Contents::Newer => return Err(Trouble::Newer),
            Contents::Damaged(readable) => {
                remains = remains.or(readable);
                damaged.push(bytes);
            }
        }
    }
    damaged.dedup();
    let trouble = if remains.is_some() {
        Trouble::Salvaged
    } else {
        Trouble::Damaged
    };
    Ok(Reading {
        profile: remains,
        trouble: (!damaged.is_empty()).then_some(trouble),
        damaged,
    })
}
