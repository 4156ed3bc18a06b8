//! Keeps the profile, replays and the event log on disk.

mod format;
mod home;
mod names;
mod packs;
mod store;
mod writer;

use std::path::PathBuf;

use bevy::prelude::*;
pub use format::{Contents, read as read_save};
pub use home::{Home, default_home};
pub use names::unique_name;
pub use packs::pack_home;
pub use store::{Record, Store};
pub use writer::Writer;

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
    let waker = Waker::from_world(app.world_mut());
    app.insert_resource(Home(home));
    app.insert_resource(profile);
    app.insert_resource(Writer::new(store, events, trouble, waker));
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
    events.read().for_each(|event| writer.log(event));
}

fn report_trouble(writer: Res<Writer>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(writer.trouble().map(Notice::Trouble));
}

/// No frame may follow a suspend or an exit, so those wait for the disk.
fn save_changes(
    profile: Res<Profile>,
    lifecycle: Res<Lifecycle>,
    mut exits: MessageReader<AppExit>,
    writer: Res<Writer>,
) {
    if profile.is_changed() && !profile.is_added() {
        writer.save(profile.clone());
    }
    if exits.read().count() > 0 || (lifecycle.suspended && lifecycle.is_changed()) {
        writer.flush();
    }
}
