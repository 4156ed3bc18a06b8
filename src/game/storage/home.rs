//! Where the save folders are.

use std::{
    env,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use directories::ProjectDirs;

use super::{folder::Folder, names::unique_name, packs};
use crate::level::Library;

/// Where release 0.1.0 kept the progress of every folder of levels together.
const SHARED_HOME: &str = "workshop";

/// The save folder; with `None`, nothing is stored.
#[derive(Resource)]
pub struct Home(pub Option<PathBuf>);

/// `SUGARFALL_HOME`, or else the platform's folder for the game's data.
pub fn default_home() -> Option<PathBuf> {
    if let Some(home) = env::var_os("SUGARFALL_HOME")
        && !home.is_empty()
    {
        return Some(home.into());
    }
    let folders = ProjectDirs::from("", "", "Sugarfall")?;
    Some(folders.data_dir().into())
}

/// The save folder for this folder of levels. The first time, it gets the player's settings and its
/// share of the shared save.
pub fn pack_home(home: &Path, folder: &Path, library: &Library) -> PathBuf {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let readable = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = unique_name(&readable, folder.as_os_str().as_encoded_bytes());
    let own_home = home.join("packs").join(name);
    packs::give_first_save(
        Folder::new(&own_home),
        library,
        &Folder::new(home),
        &Folder::new(&home.join(SHARED_HOME)),
    );
    own_home
}
