//! Keeps the profile, replays, drafts and the event log.
//!
//! [`Storage`] is all that a platform must supply: `folder` uses files, and `local` a browser's
//! storage. Above it, [`Store`] reads and merges the save, the outbox holds what is still to be
//! written, and the clerk empties the outbox. The game speaks only to the [`Writer`].

mod backend;
mod clerk;
mod event_log;
#[cfg(not(web))]
mod folder;
mod format;
#[cfg(not(web))]
mod home;
#[cfg(web)]
mod in_frame;
mod linked_game;
#[cfg(web)]
mod local;
#[cfg(test)]
mod memory;
mod migration;
mod names;
#[cfg(not(web))]
mod on_thread;
mod outbox;
#[cfg(not(web))]
mod packs;
mod replays;
mod salvage;
mod store;
mod writer;

use std::path::PathBuf;

pub use backend::Storage;
use bevy::prelude::*;
#[cfg(not(web))]
pub use folder::Folder;
pub use format::{Contents, read as read_save, write as write_save};
#[cfg(not(web))]
pub use home::{Home, default_home, pack_home};
pub use linked_game::LinkedGame;
pub use names::unique_name;
pub use replays::Record;
pub use store::Store;
pub use writer::Writer;

use self::{event_log::EventLog, outbox::Outbox};
use super::{
    messages::{Happened, Notice},
    player::Profile,
    runtime::{Lifecycle, Waker},
    schedule::{Screen, Step, Stepped},
};

pub(super) fn plugin(app: &mut App, home: Option<PathBuf>, events: Option<PathBuf>) {
    let (store, profile, trouble) = match &home {
        Some(home) => {
            let (store, profile, trouble) = Store::open(home);
            (Some(store), profile, trouble)
        }
        None => (None, Profile::default(), None),
    };
    let linked_game = store
        .as_ref()
        .map(|store| LinkedGame::read(store.storage()));
    let outbox = Outbox::new(store, events.map(EventLog::new));
    let waker = Waker::from_world(app.world_mut());
    #[cfg(not(web))]
    app.insert_resource(Home(home));
    app.insert_resource(linked_game.unwrap_or_default());
    app.insert_resource(profile);
    app.insert_resource(Writer::start(outbox, trouble, waker));
    app.add_step(
        Step::ReportToAndFromStorage,
        (
            log_events,
            report_trouble.run_if(not(in_state(Screen::Loading))),
        ),
    );
    app.add_systems(Last, save_changes);
}

fn log_events(mut events: MessageReader<Happened>, writer: Res<Writer>) {
    for event in events.read() {
        writer.log(event);
    }
}

fn report_trouble(writer: Res<Writer>, mut notices: MessageWriter<Notice>) {
    if let Some(trouble) = writer.next_trouble() {
        notices.write(Notice::Trouble(trouble));
    }
}

fn save_changes(
    profile: Res<Profile>,
    lifecycle: Res<Lifecycle>,
    mut exits: MessageReader<AppExit>,
    writer: Res<Writer>,
) {
    if profile.is_changed() && !profile.is_added() {
        writer.save(profile.clone());
    }
    // No frame may follow a suspend or an exit, so those wait until all is written.
    let is_exiting = !exits.is_empty();
    exits.clear();
    if is_exiting || (lifecycle.suspended && lifecycle.is_changed()) {
        writer.flush();
    }
}
