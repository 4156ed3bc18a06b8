//! A thread for the disk, so that no frame waits for it.

use std::{
    fs::File,
    io::Write,
    path::PathBuf,
    sync::{
        Mutex,
        mpsc::{Receiver, Sender, channel},
    },
};

use bevy::prelude::Resource;

use super::{Profile, Store, Trouble};
use crate::{
    game::{
        platform::{Waker, give_way},
        session::Happened,
    },
    level::Replay,
};

enum Errand {
    Save(Box<Profile>),
    Replay(Box<Replay>, Option<String>),
    Log(Happened),
    /// Dropped when everything before it is done.
    Flush(Sender<()>),
}

#[derive(Resource)]
pub struct Writer {
    errands: Sender<Errand>,
    troubles: Mutex<Receiver<Trouble>>,
}

impl Writer {
    pub(super) fn new(
        mut store: Option<Store>,
        events: Option<PathBuf>,
        at_launch: Option<Trouble>,
        waker: Waker,
    ) -> Self {
        let ((errands, inbox), (complaints, troubles)) = (channel(), channel());
        let mut told = Vec::new();
        let mut complain = move |trouble| {
            if !told.contains(&trouble) && complaints.send(trouble).is_ok() {
                told.push(trouble);
                waker.wake();
            }
        };
        at_launch.into_iter().for_each(&mut complain);
        std::thread::spawn(move || {
            give_way();
            while let Ok(first) = inbox.recv() {
                let batch: Vec<_> = [first].into_iter().chain(inbox.try_iter()).collect();
                let last_save = batch.iter().rposition(|errand| matches!(errand, Errand::Save(_)));
                let mut waiting = Vec::new();
                for (index, errand) in batch.into_iter().enumerate() {
                    let result = match (errand, &mut store, &events) {
                        (Errand::Save(profile), Some(store), _) if Some(index) == last_save => store.save(*profile),
                        (Errand::Replay(replay, record), Some(store), _) => {
                            store.save_replay(&replay, record.as_deref()).map_err(|_| Trouble::Unwritable)
                        }
                        (Errand::Log(event), _, Some(file)) => {
                            append(file, &event).map_err(|_| Trouble::EventsUnwritable)
                        }
                        (Errand::Flush(waiter), ..) => {
                            waiting.push(waiter);
                            Ok(())
                        }
                        _ => Ok(()),
                    };
                    result.unwrap_or_else(&mut complain);
                }
            }
        });
        Self { errands, troubles: troubles.into() }
    }

    fn send(&self, errand: Errand) {
        self.errands.send(errand).expect("the writer's thread lives as long as the game");
    }

    pub(super) fn save(&self, profile: Profile) {
        self.send(Errand::Save(profile.into()));
    }

    /// `record` names the best score that this game now holds.
    pub fn save_replay(&self, replay: &Replay, record: Option<String>) {
        self.send(Errand::Replay(replay.clone().into(), record));
    }

    pub(super) fn log(&self, event: &Happened) {
        self.send(Errand::Log(event.clone()));
    }

    /// Waits until all that was sent is written.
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

fn append(file: &PathBuf, event: &Happened) -> std::io::Result<()> {
    File::options().append(true).create(true).open(file)?.write_all((serde_json::to_string(event)? + "\n").as_bytes())
}
