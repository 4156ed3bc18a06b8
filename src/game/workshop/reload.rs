//! A designer's files, read again whenever they are saved.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::Verdict;
use crate::{
    art::review_campaign,
    game::{
        launch::Levels,
        look::Theme,
        player::WayToPlay,
        runtime::{Waker, Watch, Watched},
        schedule::{Screen, Step, Stepped},
        session::{Session, Start},
    },
    level::{Level, Library, Report, Severity, Timings},
};

/// Everything that the watched files now hold.
#[derive(Default)]
struct Reading {
    level: Option<Arc<Level>>,
    library: Option<Library>,
    theme: Option<Theme>,
    errors: Vec<Report>,
}

#[derive(Resource, Deref)]
struct Readings(Watch<Reading>);

pub fn follow(app: &mut App, watched: Watched) {
    let waker = Waker::from_world(app.world_mut());
    let watch = Watch::start(watched.clone(), waker, move |watch_error| {
        read(&watched, watch_error)
    });
    app.insert_resource(Readings(watch))
        .add_step(Step::ReloadFiles, apply);
}

fn read(watched: &Watched, watch_error: Option<String>) -> Reading {
    let mut reading = Reading::default();
    let folder = match watched {
        Watched::File(file) => {
            reading.level = reading.keep_error(Level::load(file)).map(Arc::new);
            file.canonicalize()
                .as_ref()
                .unwrap_or(file)
                .with_file_name("")
        }
        Watched::Folder(folder) => {
            reading.read_library(folder);
            folder.clone()
        }
    };
    reading.theme = reading.keep_error(Timings::of_folder(&folder)).map(Theme);
    reading.errors.extend(
        watch_error.map(|error| Report::about(&folder, format_args!("cannot be watched: {error}"))),
    );
    // The corner is small, and the designer knows the folder.
    for error in &mut reading.errors {
        if let Ok(within) = error.file.strip_prefix(&folder)
            && !within.as_os_str().is_empty()
        {
            error.file = within.into();
        }
    }
    reading
}

impl Reading {
    fn keep_error<T>(&mut self, result: Result<T, Report>) -> Option<T> {
        result.map_err(|report| self.errors.push(report)).ok()
    }

    fn read_library(&mut self, folder: &Path) {
        let Some(library) = self.keep_error(Library::open(folder)) else {
            return;
        };
        self.errors.extend(
            library
                .entries
                .iter()
                .filter_map(|entry| entry.level.clone().err()),
        );
        self.errors
            .extend(review_campaign(&library).filter(|report| report.count(Severity::Error) > 0));
        self.library = Some(library);
    }
}

fn apply(
    readings: Res<Readings>,
    (mut levels, mut theme, mut verdict): (ResMut<Levels>, ResMut<Theme>, ResMut<Verdict>),
    (session, screen): (Option<Res<Session>>, Res<State<Screen>>),
    mut starts: MessageWriter<Start>,
) {
    if *screen == Screen::Loading {
        return;
    }
    let Some(reading) = readings.take() else {
        return;
    };
    verdict.error = reading.errors.first().map(Report::to_string);
    if let Some(new) = reading.theme {
        *theme = new;
    }
    let session = session.filter(|session| {
        *screen == Screen::Level && matches!(session.way, WayToPlay::Campaign | WayToPlay::Trial)
    });
    let key = session
        .as_ref()
        .and_then(|session| levels.index_of(&session.level.id))
        .map(|index| levels.entries[index].key.clone());
    if let Some(mut library) = reading.library {
        // A broken file leaves its last good level in place.
        for entry in library
            .entries
            .iter_mut()
            .filter(|entry| entry.level.is_err())
        {
            levels
                .level(&entry.key)
                .into_iter()
                .for_each(|good| entry.level = Ok(good.clone()));
        }
        levels.0 = library.into();
    }
    let level = reading.level.or_else(|| levels.level(&key?).cloned());
    starts.write_batch(
        level
            .zip(session)
            .filter(|(level, session)| level.source != session.level.source)
            .map(|(level, _)| Start::Reloaded(level)),
    );
}
