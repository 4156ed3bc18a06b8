//! A thread for the disk, so that no frame waits for it. What the disk refuses is tried again until it is written.

use std::{
    collections::{BTreeMap, VecDeque},
    fs, io,
    path::{Path, PathBuf},
    sync::{
        Mutex,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    time::Duration,
};

use bevy::prelude::Resource;

use super::{Record, Store, store::RECENT_REPLAYS};
use crate::{
    game::{
        messages::{Happened, Trouble},
        player::Profile,
        runtime::{Waker, give_way},
    },
    level::{Output, OutputKind, Replay, write_atomically},
};

const RETRY_AFTER: Duration = Duration::from_secs(2);

enum Errand {
    Save(Box<Profile>),
    RecentReplay(Box<Replay>),
    BestReplay(Record, Box<Replay>),
    /// A file of the save folder, and its new contents; `None` removes it.
    File(PathBuf, Option<String>),
    Log(Happened),
    /// Dropped when everything before it has been tried.
    Flush(Sender<()>),
}

/// What is still to be written. Of each file, only the latest contents are kept.
#[derive(Default)]
struct Unwritten {
    profile: Option<Profile>,
    recent_replays: VecDeque<Replay>,
    best_replays: BTreeMap<Record, Replay>,
    files: BTreeMap<PathBuf, Option<String>>,
}

impl Unwritten {
    /// Stops at the first failure, and keeps all that is not written.
    fn write_to(&mut self, store: &mut Store) -> Result<(), Trouble> {
        while let Some(entry) = self.files.first_entry() {
            put_file(entry.key(), entry.get().as_deref()).map_err(|_| Trouble::Unwritable)?;
            entry.remove();
        }
        if let Some(profile) = self.profile.take()
            && let Err(trouble) = store.save(profile.clone())
        {
            self.profile = (trouble != Trouble::Newer).then_some(profile);
            return Err(trouble);
        }
        while let Some(entry) = self.best_replays.first_entry() {
            store
                .save_best_replay(entry.key(), entry.get())
                .map_err(|_| Trouble::Unwritable)?;
            entry.remove();
        }
        while let Some(replay) = self.recent_replays.front() {
            store
                .save_recent_replay(replay)
                .map_err(|_| Trouble::Unwritable)?;
            self.recent_replays.pop_front();
        }
        Ok(())
    }
}

fn put_file(file: &Path, contents: Option<&str>) -> io::Result<()> {
    match contents {
        Some(contents) => fs::create_dir_all(file.with_file_name(""))
            .and_then(|()| write_atomically(file, contents)),
        None if file.exists() => fs::remove_file(file),
        None => Ok(()),
    }
}

fn serve(
    inbox: &Receiver<Errand>,
    mut store: Option<Store>,
    events: Option<&Path>,
    mut complain: impl FnMut(Trouble),
) {
    let mut unwritten = Unwritten::default();
    let mut patience = Duration::MAX;
    loop {
        let first = match inbox.recv_timeout(patience) {
            Ok(errand) => Some(errand),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let mut waiting = Vec::new();
        let mut log = String::new();
        for errand in first.into_iter().chain(inbox.try_iter()) {
            match errand {
                Errand::Save(profile) => unwritten.profile = Some(*profile),
                Errand::RecentReplay(replay) => {
                    unwritten.recent_replays.push_back(*replay);
                    if unwritten.recent_replays.len() > RECENT_REPLAYS {
                        unwritten.recent_replays.pop_front();
                    }
                }
                Errand::BestReplay(record, replay) => {
                    _ = unwritten.best_replays.insert(record, *replay)
                }
                Errand::File(file, contents) => _ = unwritten.files.insert(file, contents),
                Errand::Log(event) => {
                    log += &(serde_json::to_string(&event).expect("an event is plain data") + "\n")
                }
                Errand::Flush(waiter) => waiting.push(waiter),
            }
        }
        patience = Duration::MAX;
        if let Some(store) = &mut store
            && let Err(trouble) = unwritten.write_to(store)
        {
            complain(trouble);
            patience = RETRY_AFTER;
        }
        if let Some(file) = events.filter(|_| !log.is_empty())
            && Output::new(file, OutputKind::Events)
                .and_then(|output| output.append(&log))
                .is_err()
        {
            complain(Trouble::EventsUnwritable);
        }
    }
}

#[derive(Resource)]
pub struct Writer {
    errands: Sender<Errand>,
    troubles: Mutex<Receiver<Trouble>>,
}

impl Writer {
    pub(super) fn new(
        store: Option<Store>,
        events: Option<PathBuf>,
        at_launch: Option<Trouble>,
        waker: Waker,
    ) -> Self {
        let (errands, inbox) = channel();
        let (complaints, troubles) = channel();
        let mut told = Vec::new();
        let mut complain = move |trouble| {
            if !told.contains(&trouble) && complaints.send(trouble).is_ok() {
                told.push(trouble);
                waker.wake();
            }
        };
        if let Some(trouble) = at_launch {
            complain(trouble);
        }
        std::thread::spawn(move || {
            give_way();
            serve(&inbox, store, events.as_deref(), complain);
        });
        Self {
            errands,
            troubles: troubles.into(),
        }
    }

    fn send(&self, errand: Errand) {
        self.errands
            .send(errand)
            .expect("the writer's thread lives as long as the game");
    }

    pub(super) fn save(&self, profile: Profile) {
        self.send(Errand::Save(profile.into()));
    }

    pub fn save_recent_replay(&self, replay: &Replay) {
        self.send(Errand::RecentReplay(replay.clone().into()));
    }

    pub fn save_best_replay(&self, record: Record, replay: &Replay) {
        self.send(Errand::BestReplay(record, replay.clone().into()));
    }

    /// Writes a file of the save folder, or with no contents removes it.
    pub fn put_file(&self, file: PathBuf, contents: Option<String>) {
        self.send(Errand::File(file, contents));
    }

    pub(super) fn log(&self, event: &Happened) {
        self.send(Errand::Log(event.clone()));
    }

    /// Waits until all that was sent, and all that failed before, has been tried.
    pub fn flush(&self) {
        let (waiter, done) = channel();
        self.send(Errand::Flush(waiter));
        done.iter().count();
    }

    /// Each kind of trouble comes once.
    pub(super) fn trouble(&self) -> Option<Trouble> {
        self.troubles.lock().ok()?.try_recv().ok()
    }
}

/// Some exits run no last frame: the system's own Quit, or a lost GPU.
impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
    }
}
