//! Playing a designer's own files.

mod corner;
mod reload;

use std::path::PathBuf;

use bevy::prelude::*;

use super::{launch::Launch, runtime::Watched};
use crate::bots::WinRate;

/// What the corner shows.
#[derive(Resource, Default)]
struct Verdict {
    error: Option<String>,
    win_rate: Option<WinRate>,
}

pub fn plugin(app: &mut App) {
    let whole = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
    let watched = match app.world().resource::<Launch>() {
        Launch::Campaign {
            folder: Some(folder),
            ..
        } => Watched::Folder(whole(folder)),
        Launch::Level {
            file: Some(file), ..
        } => Watched::File(whole(file)),
        _ => return,
    };
    app.init_resource::<Verdict>().add_plugins(corner::plugin);
    reload::follow(app, watched);
}
