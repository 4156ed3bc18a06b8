//! The save and its backup. Any number of running copies of the game may share them.

use std::{io, path::Path};

use rand::distr::{Alphanumeric, SampleString};

#[cfg(not(web))]
use super::folder::Folder as Place;
#[cfg(web)]
use super::local::Local as Place;
use super::{
    backend::Storage,
    format::{self, Contents},
};
use crate::game::{messages::Trouble, player::Profile};

const SAVE: &str = "save.json";
const BACKUP: &str = "save.backup.json";
/// How many random letters are in the name of a damaged save's copy, or of a half-written save.
const RANDOM_LETTERS: usize = 6;

/// One running copy's view of the save.
pub struct Store {
    storage: Box<dyn Storage>,
    /// This copy's profile when it was last read or written. What differs from it is a change that
    /// this copy made.
    synced: Profile,
}

impl Store {
    /// The same as [`Self::open_in`], for a save folder, or for a browser's keys that begin with it.
    pub fn open(home: &Path) -> (Self, Profile, Option<Trouble>) {
        Self::open_in(Place::new(home))
    }

    /// Reads the profile, and mends a damaged save. With no save to read, the profile is a new one.
    pub fn open_in(storage: impl Storage + 'static) -> (Self, Profile, Option<Trouble>) {
        // A read-only folder cannot be locked, and then nobody writes to it either.
        let lock = storage.lock();
        if lock.is_ok() {
            remove_half_written(&storage);
        }
        let reading = Reading::of(&storage).unwrap_or_else(|trouble| Reading {
            trouble: Some(trouble),
            ..Reading::default()
        });
        let profile = reading.profile.unwrap_or_default();
        if !reading.damaged.is_empty() {
            // If this fails, what is damaged is still in place, and the next save tries again.
            let _ = mend(&storage, &reading.damaged, &profile);
        }
        let store = Self {
            storage: Box::new(storage),
            synced: profile.clone(),
        };
        (store, profile, reading.trouble)
    }

    /// The profile in a storage, which is left exactly as it is.
    #[cfg(not(web))]
    pub(super) fn peek(storage: &dyn Storage) -> Option<Profile> {
        Reading::of(storage).ok()?.profile
    }

    /// Whether there is, or may be, a save or a backup.
    #[cfg(not(web))]
    pub(super) fn exists_in(storage: &dyn Storage) -> bool {
        let is_absent = |name| matches!(storage.read(name), Ok(None));
        !is_absent(SAVE) || !is_absent(BACKUP)
    }

    pub(super) fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    /// Merges this copy's changes into the save. After a failure it can be called again, and adds
    /// nothing twice.
    pub fn save(&mut self, profile: Profile) -> Result<(), Trouble> {
        let _lock = self.storage.lock().map_err(unwritable)?;
        let reading = Reading::of(self.storage())?;
        set_aside(self.storage(), &reading.damaged).map_err(unwritable)?;
        let mut merged = match reading.profile {
            Some(stored) if reading.trouble != Some(Trouble::Salvaged) => stored,
            // What this copy last wrote is worth more than the remains of a save damaged since.
            _ => self.synced.clone(),
        };
        merged.absorb(&self.synced, &profile);
        let bytes = format::write(&merged).into_bytes();
        self.storage.write(SAVE, &bytes).map_err(unwritable)?;
        // The changes are in the save now, even if the backup fails.
        self.synced = profile;
        self.storage.write(BACKUP, &bytes).map_err(unwritable)
    }
}

/// The player is told only that storage failed, and not how.
pub fn unwritable(_: io::Error) -> Trouble {
    Trouble::Unwritable
}

/// The best that the save and its backup hold.
#[derive(Default)]
struct Reading {
    profile: Option<Profile>,
    trouble: Option<Trouble>,
    /// The bytes of each that is damaged.
    damaged: Vec<Vec<u8>>,
}

impl Reading {
    /// Fails on an entry that cannot be used but may be fine, and so must not be replaced.
    fn of(storage: &dyn Storage) -> Result<Self, Trouble> {
        let mut reading = Self::default();
        for name in [SAVE, BACKUP] {
            let Some(bytes) = storage.read(name).map_err(unwritable)? else {
                continue;
            };
            match format::read(&bytes) {
                Contents::Whole(profile) => {
                    reading.profile = Some(profile);
                    if !reading.damaged.is_empty() {
                        reading.trouble = Some(Trouble::Restored);
                    }
                    break;
                }
                Contents::Newer => return Err(Trouble::Newer),
                Contents::Damaged(remains) => reading.add_damaged(bytes, remains),
            }
        }
        Ok(reading)
    }

    fn add_damaged(&mut self, bytes: Vec<u8>, remains: Option<Profile>) {
        if !self.damaged.contains(&bytes) {
            self.damaged.push(bytes);
        }
        if self.profile.is_none() {
            self.profile = remains;
        }
        self.trouble = match self.profile {
            Some(_) => Some(Trouble::Salvaged),
            None => Some(Trouble::Damaged),
        };
    }
}

fn mend(storage: &dyn Storage, damaged: &[Vec<u8>], profile: &Profile) -> io::Result<()> {
    set_aside(storage, damaged)?;
    let bytes = format::write(profile).into_bytes();
    storage.write(SAVE, &bytes)?;
    storage.write(BACKUP, &bytes)
}

/// A damaged save is only ever replaced once a copy of it is safe.
fn set_aside(storage: &dyn Storage, damaged: &[Vec<u8>]) -> io::Result<()> {
    for bytes in damaged {
        storage.write(&unused_name_for_damaged(storage)?, bytes)?;
    }
    Ok(())
}

fn unused_name_for_damaged(storage: &dyn Storage) -> io::Result<String> {
    loop {
        let letters = Alphanumeric.sample_string(&mut rand::rng(), RANDOM_LETTERS);
        let name = format!("save.damaged-{letters}.json");
        if storage.read(&name)?.is_none() {
            return Ok(name);
        }
    }
}

/// Removes what a copy left behind if it was killed while it wrote. The caller holds the lock, so
/// no other copy is writing now.
fn remove_half_written(storage: &dyn Storage) {
    for name in storage.list("").unwrap_or_default() {
        // A player's own `.save.json.backup` has such a name too, but can be read.
        if is_temporary_name(&name)
            && let Ok(Some(bytes)) = storage.read(&name)
            && matches!(format::read(&bytes), Contents::Damaged(None))
        {
            // One that stays does no harm.
            let _ = storage.remove(&name);
        }
    }
}

/// Whether it is like `.save.json.Xk3fQ9`, under which a folder writes before it renames.
fn is_temporary_name(name: &str) -> bool {
    [SAVE, BACKUP].iter().any(|entry| {
        name.strip_prefix(&format!(".{entry}."))
            .is_some_and(|rest| rest.len() == RANDOM_LETTERS)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{player::Count, storage::memory::Memory};

    fn stored_games(memory: &Memory) -> u32 {
        Store::peek(memory).unwrap().count(Count::Games)
    }

    #[test]
    fn two_copies_add_up_their_changes() {
        let memory = Memory::default();
        let copies = [
            Store::open_in(memory.clone()),
            Store::open_in(memory.clone()),
        ];
        for (mut store, mut profile, _) in copies {
            profile.add(Count::Games, 2);
            store.save(profile).unwrap();
        }
        assert_eq!(stored_games(&memory), 4);
        assert_eq!(memory.names(), [BACKUP, SAVE]);
    }

    #[test]
    fn a_save_that_is_tried_again_adds_nothing_twice() {
        for refused in [SAVE, BACKUP] {
            let memory = Memory::default();
            let (mut store, mut profile, _) = Store::open_in(memory.clone());
            profile.add(Count::Games, 1);
            memory.refuse(Some(refused));
            assert_eq!(store.save(profile.clone()), Err(Trouble::Unwritable));
            memory.refuse(None);
            store.save(profile).unwrap();
            assert_eq!(stored_games(&memory), 1);
        }
    }

    #[test]
    fn a_damaged_save_is_copied_and_the_backup_takes_its_place() {
        let memory = Memory::default();
        let (mut store, mut profile, _) = Store::open_in(memory.clone());
        profile.add(Count::Games, 3);
        store.save(profile.clone()).unwrap();
        memory.write(SAVE, b"{\"vers").unwrap();

        let (_, restored, trouble) = Store::open_in(memory.clone());
        assert_eq!(restored, profile);
        assert_eq!(trouble, Some(Trouble::Restored));
        assert_eq!(memory.read(SAVE).unwrap(), memory.read(BACKUP).unwrap());
        let copy = &memory.names()[1];
        assert!(copy.starts_with("save.damaged-"), "{copy}");
        assert_eq!(memory.read(copy).unwrap().unwrap(), b"{\"vers");
    }
}
