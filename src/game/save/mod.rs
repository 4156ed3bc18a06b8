//! What the player keeps: progress, settings, the level in play, and replays.

mod achievement;
mod format;
mod names;
mod packs;
mod profile;
mod settings;
mod store;
mod writer;

use std::path::PathBuf;

pub use achievement::Achievement;
use bevy::prelude::*;
pub use format::{Contents, read as read_save};
pub use names::unique_name;
pub use packs::pack_home;
pub use profile::{Accounts, Booster, Count, LevelRecord, Profile, SavedGame};
pub use settings::{Setting, Settings};
pub use store::{Record, Store, Trouble};
pub use writer::Writer;

use super::{
    Screen, SugarfallPlugin,
    platform::{Lifecycle, Waker},
    schedule::{Stage, Staged},
    session::Happened,
    ui::Notice,
};

/// The save folder; with `None`, nothing is stored.
#[derive(Resource)]
pub struct Home(pub Option<PathBuf>);

/// `SUGARFALL_HOME`, or else the platform's folder for the game's data.
pub fn default_home() -> Option<PathBuf> {
    let chosen = std::env::var_os("SUGARFALL_HOME")
        .filter(|home| !home.is_empty())
        .map(PathBuf::from);
    chosen.or_else(|| {
        Some(
            directories::ProjectDirs::from("", "", "Sugarfall")?
                .data_dir()
                .into(),
        )
    })
}

pub(super) fn plugin(app: &mut App, game: &SugarfallPlugin) {
    let (store, profile, trouble) = game
        .home
        .as_deref()
        .map(Store::open)
        .map_or_else(default, |(store, profile, trouble)| {
            (Some(store), profile, trouble)
        });
    let waker = Waker::from_world(app.world_mut());
    app.insert_resource(Home(game.home.clone()));
    app.insert_resource(profile).insert_resource(Writer::new(
        store,
        game.events.clone(),
        trouble,
        waker,
    ));
}

pub(super) fn autosave(app: &mut App) {
    app.add_to(
        Stage::Feedback,
        (
            log_events,
            report_trouble.run_if(not(in_state(Screen::Loading))),
        ),
    )
    .add_systems(Last, save_changes);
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
