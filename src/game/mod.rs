//! The game, as a Bevy plugin: one folder a feature, one `plugin` function a module.

mod audio;
pub mod board;
#[cfg(desktop)]
mod editor;
mod input;
mod locale;
mod look;
mod platform;

pub mod save;
mod schedule;
mod screens;
pub mod session;
mod tween;
pub mod ui;
#[cfg(desktop)]
mod workshop;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
pub use locale::{Language, Locale};
pub use look::Viewport;
pub use platform::{SafeArea, headless_app, run, streamline, windowed_app};
pub use schedule::{Dialog, Screen, Stage, Turn};

use crate::{
    level::{Level, Library, Replay, Report},
    rules::Assist,
};

/// What the game opens on.
#[derive(Resource, Clone, Debug)]
pub enum Launch {
    /// The whole game. With a designer's `folder`, it is reloaded on every save and no level is locked.
    Campaign {
        library: Arc<Library>,
        folder: Option<PathBuf>,
    },
    /// One level. With a `file`, it is reloaded on every save and shows its win rate.
    Level {
        level: Arc<Level>,
        file: Option<PathBuf>,
        seed: Option<u64>,
        assist: Assist,
    },
    Replay(Arc<Replay>),
    #[cfg(desktop)]
    Editor {
        file: PathBuf,
        text: Option<String>,
    },
}

/// Add it after Bevy's `DefaultPlugins`. It sends [`session::Happened`] messages.
#[derive(Clone, Debug)]
pub struct SugarfallPlugin {
    pub launch: Launch,
    /// Where saves and replays go; with `None`, nothing is stored.
    pub home: Option<PathBuf>,
    /// A file that gets a JSON line for each start, move and end.
    pub events: Option<PathBuf>,
}

/// The campaign; empty when the game opens on one level.
#[derive(Resource, Clone, Deref)]
pub struct Levels(pub Arc<Library>);

impl Launch {
    pub fn built_in() -> Result<Self, Report> {
        Ok(Self::Campaign {
            library: Library::built_in()?.into(),
            folder: None,
        })
    }

    /// The screen that leaving a level leads to; with none, leaving quits.
    fn home(&self) -> Option<Screen> {
        match self {
            Self::Campaign { .. } => Some(Screen::Map),
            Self::Level { .. } | Self::Replay(_) => None,
            #[cfg(desktop)]
            Self::Editor { .. } => Some(Screen::Editor),
        }
    }

    fn is_designers_folder(&self) -> bool {
        matches!(
            self,
            Self::Campaign {
                folder: Some(_),
                ..
            }
        )
    }
}

impl Plugin for SugarfallPlugin {
    fn build(&self, app: &mut App) {
        let library = match &self.launch {
            Launch::Campaign { library, .. } => library.clone(),
            _ => Arc::default(),
        };
        app.insert_resource(self.launch.clone())
            .insert_resource(Levels(library));
        app.add_plugins(schedule::plugin);
        save::plugin(app, self);
        // Within a stage, systems run in the order that they are added here.
        app.add_plugins((
            locale::plugin,
            look::plugin,
            input::plugin,
            ui::plugin,
            session::plugin,
            board::plugin,
            screens::plugin,
            audio::plugin,
        ));
        #[cfg(desktop)]
        app.add_plugins((workshop::plugin, editor::plugin));
        app.add_plugins((save::autosave, platform::plugin));
    }
}
