//! What the game was opened on: the campaign, one level, a link, a replay or the editor.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::schedule::Screen;
use crate::{
    level::{Level, Library, Link, Replay, Report},
    rules::Assist,
};

/// What the game opens on.
#[derive(Resource, Clone, Debug)]
pub enum Launch {
    /// The whole game.
    Campaign {
        /// Its worlds and levels.
        library: Arc<Library>,
        /// A designer's folder, which is reloaded on every save, and in which no level is locked.
        folder: Option<PathBuf>,
    },
    /// One level. Leaving it ends the app.
    Level {
        /// The level to play.
        level: Arc<Level>,
        /// A designer's file, which is reloaded on every save, and shows its win rate.
        file: Option<PathBuf>,
        /// The deal. With `None` it is the level's own, or else a new one each game.
        seed: Option<u64>,
        /// How much the refills favour the player.
        assist: Assist,
    },
    /// A level that someone shared. It is resumed if it was left unfinished, and never touches the
    /// player's progress. Leaving it ends the app.
    Link(Link),
    /// A recorded game, to watch.
    Replay(Arc<Replay>),
    /// The level editor.
    #[cfg(desktop)]
    Editor {
        /// Where the level is saved.
        file: PathBuf,
        /// What the file holds; `None` if it does not exist yet.
        text: Option<String>,
    },
}

/// The campaign; empty when the game opens on one level.
#[derive(Resource, Clone, Deref)]
pub struct Levels(pub Arc<Library>);

impl Launch {
    /// The campaign that ships with the game.
    pub fn built_in() -> Result<Self, Report> {
        Ok(Self::Campaign {
            library: Library::built_in()?.into(),
            folder: None,
        })
    }

    pub(super) fn levels(&self) -> Levels {
        match self {
            Self::Campaign { library, .. } => Levels(library.clone()),
            _ => Levels(Arc::default()),
        }
    }

    /// The screen that leaving a level leads to; with none, leaving quits.
    pub(super) fn home(&self) -> Option<Screen> {
        match self {
            Self::Campaign { .. } => Some(Screen::Map),
            Self::Level { .. } | Self::Link(_) | Self::Replay(_) => None,
            #[cfg(desktop)]
            Self::Editor { .. } => Some(Screen::Editor),
        }
    }

    pub(super) fn is_designers_folder(&self) -> bool {
        matches!(
            self,
            Self::Campaign {
                folder: Some(_),
                ..
            }
        )
    }
}
