//! Playing a designer's own files: they are read again when they change, and a corner of the
//! window says how hard the level is and what is wrong with it.

mod corner;
mod findings;
mod measurement;
mod reading;
mod reload;

use std::path::PathBuf;

use bevy::prelude::*;

use self::findings::Findings;
use super::{
    launch::Launch,
    runtime::Watched,
    schedule::{Screen, Step, Stepped},
};

pub fn plugin(app: &mut App) {
    let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
    let watched = match app.world().resource::<Launch>() {
        Launch::Campaign {
            folder: Some(folder),
            ..
        } => Watched::Folder(absolute(folder)),
        Launch::Level {
            file: Some(file), ..
        } => Watched::File(absolute(file)),
        _ => return,
    };
    app.init_resource::<Findings>().add_step(
        Step::ShowDesignersCorner,
        (
            measurement::measure_level.run_if(in_state(Screen::Level)),
            corner::show_corner,
        ),
    );
    reload::follow(app, watched);
}
