//! The commands that open a window.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::Deal;
use crate::{
    game::{
        self, Launch, SugarfallPlugin,
        storage::{default_home, pack_home},
    },
    level::{Level, Library, Output, OutputKind, Replay, read_text},
};

#[derive(Args)]
pub struct Events {
    /// Append a JSON line for each start, move, match, special and end
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

#[derive(Args)]
pub struct Campaign {
    /// Play a folder of levels, reloaded whenever one is saved
    #[arg(long, value_name = "DIR")]
    levels: Option<PathBuf>,
    #[command(flatten)]
    events: Events,
}

/// Play one level in a window, reloaded whenever it is saved
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall play my-level.ron --seed 7")]
pub struct Play {
    #[command(flatten)]
    deal: Deal,
    #[command(flatten)]
    events: Events,
}

/// Paint a level in the visual editor
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall edit my-level.ron")]
pub struct Edit {
    /// A level file, which need not exist yet
    level: PathBuf,
}

/// Watch a recorded game
#[derive(Args)]
#[command(
    after_help = "Example:\n  sugarfall playtest my-level.ron --save-losses lost\n  \
                  sugarfall replay lost/my-level-1234.json"
)]
pub struct Watch {
    /// A replay, from the save folder or from `playtest --save-losses`
    file: PathBuf,
}

fn open(launch: Launch, events: Option<PathBuf>) -> Result<()> {
    if let Some(file) = &events {
        Output::new(file, OutputKind::Events)?;
    }
    let home = default_home().map(|home| match &launch {
        Launch::Campaign {
            library,
            folder: Some(folder),
        } => pack_home(&home, folder, library),
        _ => home,
    });
    #[cfg(windows)]
    super::windows_console::close_if_unshared();
    #[cfg(target_os = "linux")]
    // SAFETY: the game has started no thread yet, and those that read its levels are done.
    unsafe {
        game::forget_dead_wayland_display();
    }
    game::run(SugarfallPlugin {
        launch,
        home,
        events,
    })
}

impl Campaign {
    pub fn run(self) -> Result<()> {
        let launch = match self.levels {
            Some(folder) => Launch::Campaign {
                library: Library::open(&folder)?.into(),
                folder: Some(folder),
            },
            None => Launch::built_in()?,
        };
        open(launch, self.events.events)
    }
}

impl Play {
    pub fn run(self) -> Result<()> {
        let Deal {
            level: file,
            seed,
            assist,
        } = self.deal;
        open(
            Launch::Level {
                level: Level::load(&file)?.into(),
                file: Some(file),
                seed,
                assist,
            },
            self.events.events,
        )
    }
}

impl Edit {
    pub fn run(self) -> Result<()> {
        let text = self
            .level
            .exists()
            .then(|| read_text(&self.level))
            .transpose()?;
        open(
            Launch::Editor {
                file: self.level,
                text,
            },
            None,
        )
    }
}

impl Watch {
    pub fn run(self) -> Result<()> {
        open(Launch::Replay(Replay::load(&self.file)?.into()), None)
    }
}
