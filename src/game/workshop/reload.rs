//! Puts a designer's files into the running game whenever they are saved.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    findings::Findings,
    reading::{Reading, read},
};
use crate::{
    game::{
        launch::Levels,
        look::Theme,
        player::WayToPlay,
        runtime::{Waker, Watch, Watched},
        schedule::{Screen, Step, Stepped},
        session::{Session, Start},
    },
    level::{Level, Library, Report},
};

#[derive(Resource, Deref)]
struct Readings(Watch<Reading>);

pub fn follow(app: &mut App, watched: Watched) {
    let waker = Waker::from_world(app.world_mut());
    let watch = Watch::start(watched.clone(), waker, move |watch_error| {
        read(&watched, watch_error)
    });
    app.insert_resource(Readings(watch))
        .add_step(Step::ReloadFiles, apply_reading);
}

/// Takes up the latest reading, and starts the level in play again if its text has changed.
fn apply_reading(
    readings: Res<Readings>,
    mut levels: ResMut<Levels>,
    mut theme: ResMut<Theme>,
    mut findings: ResMut<Findings>,
    session: Option<Res<Session>>,
    screen: Res<State<Screen>>,
    mut starts: MessageWriter<Start>,
) {
    if *screen == Screen::Loading {
        return;
    }
    let Some(reading) = readings.take() else {
        return;
    };
    findings.error = reading.errors.first().map(Report::to_string);
    if let Some(new_theme) = reading.theme {
        *theme = new_theme;
    }
    let old_levels = levels.0.clone();
    if let Some(mut library) = reading.library {
        keep_last_good_levels(&mut library, &old_levels);
        levels.0 = library.into();
    }

    let Some(session) = session else {
        return;
    };
    let plays_a_file = matches!(session.way, WayToPlay::Campaign | WayToPlay::Trial);
    if *screen != Screen::Level || !plays_a_file {
        return;
    }
    let reloaded = reading
        .level
        .or_else(|| new_version(&session.level, &old_levels, &levels));
    if let Some(level) = reloaded
        && level.source != session.level.source
    {
        starts.write(Start::Reloaded(level));
    }
}

/// A broken file leaves its last good level in place.
fn keep_last_good_levels(new: &mut Library, old: &Library) {
    for entry in &mut new.entries {
        if entry.level.is_err()
            && let Some(last_good) = old.level(&entry.key)
        {
            entry.level = Ok(last_good.clone());
        }
    }
}

/// What the file of a level in the old library holds in the new one. It goes by the file, since
/// the level's id may be what has changed.
fn new_version(level: &Level, old: &Library, new: &Library) -> Option<Arc<Level>> {
    let index = old.index_of(&level.id)?;
    new.level(&old.entries[index].key).cloned()
}
