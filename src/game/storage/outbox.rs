//! What is still to be written. What storage refuses stays here, to be tried again.

use std::collections::{BTreeMap, VecDeque};

use super::{
    event_log::EventLog,
    replays::{self, MOST_RECENT_REPLAYS, Record},
    store::{Store, unwritable},
};
use crate::{
    game::{
        messages::{Happened, Trouble},
        player::Profile,
    },
    level::Replay,
};

/// One thing to write.
pub enum Change {
    Profile(Box<Profile>),
    RecentReplay(Box<Replay>),
    BestReplay(Record, Box<Replay>),
    /// Any other entry's name, and its new contents. `None` removes it.
    Entry(String, Option<String>),
    Event(Happened),
}

/// Of each entry, it keeps only the latest contents.
#[derive(Default)]
pub struct Outbox {
    store: Option<Store>,
    event_log: Option<EventLog>,
    profile: Option<Profile>,
    recent_replays: VecDeque<Replay>,
    best_replays: BTreeMap<Record, Replay>,
    entries: BTreeMap<String, Option<String>>,
}

impl Outbox {
    /// What is meant for a store or a log that is `None` is never written.
    pub fn new(store: Option<Store>, event_log: Option<EventLog>) -> Self {
        Self {
            store,
            event_log,
            ..Self::default()
        }
    }

    pub fn add(&mut self, change: Change) {
        match change {
            Change::Profile(profile) => self.profile = Some(*profile),
            Change::RecentReplay(replay) => {
                self.recent_replays.push_back(*replay);
                if self.recent_replays.len() > MOST_RECENT_REPLAYS {
                    self.recent_replays.pop_front();
                }
            }
            Change::BestReplay(record, replay) => {
                self.best_replays.insert(record, *replay);
            }
            Change::Entry(name, contents) => {
                self.entries.insert(name, contents);
            }
            Change::Event(event) => {
                if let Some(log) = &mut self.event_log {
                    log.add(&event);
                }
            }
        }
    }

    /// Stops at the first failure, and keeps all that is not written.
    pub fn write_to_store(&mut self) -> Result<(), Trouble> {
        let Some(store) = &mut self.store else {
            return Ok(());
        };
        while let Some(entry) = self.entries.first_entry() {
            let written = match entry.get() {
                Some(contents) => store.storage().write(entry.key(), contents.as_bytes()),
                None => store.storage().remove(entry.key()),
            };
            written.map_err(unwritable)?;
            entry.remove();
        }
        if let Some(profile) = self.profile.take()
            && let Err(trouble) = store.save(profile.clone())
        {
            // A newer release's save is never replaced, so there is no use in trying again.
            if trouble != Trouble::Newer {
                self.profile = Some(profile);
            }
            return Err(trouble);
        }
        while let Some(best) = self.best_replays.first_entry() {
            replays::write_best(store.storage(), best.key(), best.get()).map_err(unwritable)?;
            best.remove();
        }
        while let Some(replay) = self.recent_replays.front() {
            replays::write_recent(store.storage(), replay).map_err(unwritable)?;
            self.recent_replays.pop_front();
        }
        Ok(())
    }

    pub fn write_to_event_log(&mut self) -> Result<(), Trouble> {
        match &mut self.event_log {
            Some(log) => log.write(),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::storage::{backend::Storage, memory::Memory};

    const DRAFT: &str = "drafts/pond.json";

    #[test]
    fn what_was_refused_is_written_later_as_it_last_stood() {
        let memory = Memory::default();
        let (store, profile, _) = Store::open_in(memory.clone());
        let mut outbox = Outbox::new(Some(store), None);
        outbox.add(Change::Profile(profile.into()));
        outbox.add(Change::Entry(DRAFT.into(), Some("first".into())));
        memory.refuse(Some(DRAFT));
        assert_eq!(outbox.write_to_store(), Err(Trouble::Unwritable));

        outbox.add(Change::Entry(DRAFT.into(), Some("second".into())));
        memory.refuse(None);
        outbox.write_to_store().unwrap();
        assert_eq!(memory.read(DRAFT).unwrap().unwrap(), b"second");

        outbox.add(Change::Entry(DRAFT.into(), None));
        outbox.write_to_store().unwrap();
        assert_eq!(memory.names(), ["save.backup.json", "save.json"]);
    }
}
