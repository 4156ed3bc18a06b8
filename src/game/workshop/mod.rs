//! Playing a designer's own files.

mod corner;
mod reload;

use bevy::prelude::*;

use super::Launch;
use crate::bots::WinRate;

/// What the corner shows.
#[derive(Resource, Default)]
struct Verdict {
    error: Option<String>,
    win_rate: Option<WinRate>,
}

pub fn plugin(app: &mut App) {
    let (folder, file) = match app.world().resource::<Launch>() {
        Launch::Campaign { folder: Some(folder), .. } => (folder.clone(), None),
        Launch::Level { file: Some(file), .. } => {
            (std::fs::canonicalize(file).unwrap_or(file.clone()).with_file_name(""), Some(file.clone()))
        }
        _ => return,
    };
    app.init_resource::<Verdict>().add_plugins(corner::plugin);
    reload::follow(app, folder, file);
}
