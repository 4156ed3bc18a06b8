//! The game's end of storage. Nothing above it knows when or where the writing is done.

use std::sync::{
    Mutex,
    mpsc::{Receiver, channel},
};

use bevy::prelude::Resource;

#[cfg(web)]
use super::in_frame::Desk;
#[cfg(not(web))]
use super::on_thread::Desk;
use super::{
    clerk::Clerk,
    linked_game,
    outbox::{Change, Outbox},
    replays::Record,
};
use crate::{
    game::{
        messages::{Happened, Trouble},
        player::{Profile, SavedGame},
        runtime::Waker,
    },
    level::Replay,
};

/// Takes what is to be stored, and returns at once. What storage refuses is tried again until it
/// is written.
#[derive(Resource)]
pub struct Writer {
    desk: Desk,
    troubles: Mutex<Receiver<Trouble>>,
}

impl Writer {
    pub(super) fn start(outbox: Outbox, trouble_at_launch: Option<Trouble>, waker: Waker) -> Self {
        let (sender, troubles) = channel();
        let mut clerk = Clerk::new(outbox, sender, waker);
        if let Some(trouble) = trouble_at_launch {
            clerk.report(trouble);
        }
        Self {
            desk: Desk::new(clerk),
            troubles: Mutex::new(troubles),
        }
    }

    pub(super) fn save(&self, profile: Profile) {
        self.desk.write(Change::Profile(profile.into()));
    }

    pub fn save_recent_replay(&self, replay: &Replay) {
        self.desk.write(Change::RecentReplay(replay.clone().into()));
    }

    pub fn save_best_replay(&self, record: Record, replay: &Replay) {
        self.desk
            .write(Change::BestReplay(record, replay.clone().into()));
    }

    /// Keeps a link's unfinished game in place of the last, or with `None` drops that.
    pub fn save_linked_game(&self, game: Option<SavedGame>) {
        self.put_entry(linked_game::ENTRY.into(), game.map(linked_game::text_of));
    }

    /// Writes an entry of the storage, or with no contents removes it.
    pub fn put_entry(&self, name: String, contents: Option<String>) {
        self.desk.write(Change::Entry(name, contents));
    }

    pub(super) fn log(&self, event: &Happened) {
        self.desk.write(Change::Event(event.clone()));
    }

    /// Waits until all that was sent, and all that failed before, has been tried.
    pub fn flush(&self) {
        self.desk.flush();
    }

    /// Each kind of trouble comes once.
    pub(super) fn next_trouble(&self) -> Option<Trouble> {
        self.troubles.lock().ok()?.try_recv().ok()
    }
}

/// Some exits run no last frame: the system's own Quit, or a lost GPU.
impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
    }
}
