//! Where the save folder is.

use std::path::PathBuf;

use bevy::prelude::*;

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
