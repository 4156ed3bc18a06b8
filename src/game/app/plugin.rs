//! The whole game as one plugin.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::game::{
    audio, board, exchange, input, launch::Launch, locale, look, messages, runtime, schedule,
    screens, session, storage, ui,
};
#[cfg(desktop)]
use crate::game::{editor, workshop};

/// The game. Add it after Bevy's `DefaultPlugins`. It sends [`session::Happened`] messages.
///
/// It brings its own 2D camera and audio output, and fills the primary window. It leaves the
/// window's settings, the update mode, the clock, the clear colour and `UiScale` as the app has
/// them.
#[derive(Clone, Debug)]
pub struct SugarfallPlugin {
    /// What the game opens on.
    pub launch: Launch,
    /// Where saves and replays go; with `None`, nothing is stored.
    pub home: Option<PathBuf>,
    /// A file that gets a JSON line for each [`session::Happened`].
    pub events: Option<PathBuf>,
}

impl Plugin for SugarfallPlugin {
    /// A feature may read the resources of those before it. Its systems' order is in `schedule`.
    fn build(&self, app: &mut App) {
        app.insert_resource(self.launch.clone());
        app.insert_resource(self.launch.levels());
        app.add_plugins((schedule::plugin, runtime::plugin, messages::plugin));
        storage::plugin(app, self.home.clone(), self.events.clone());
        app.add_plugins((
            locale::plugin,
            look::plugin,
            input::plugin,
            audio::plugin,
            session::plugin,
            exchange::plugin,
            ui::plugin,
            board::plugin,
            screens::plugin,
        ));
        #[cfg(desktop)]
        app.add_plugins((workshop::plugin, editor::plugin));
    }
}
