//! A designer's files, read again whenever they are saved.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, channel},
    },
    time::Duration,
};

use bevy::prelude::*;
use notify::{RecursiveMode, Watcher};

use super::Verdict;
use crate::{
    game::{
        Levels,
        look::Theme,
        platform::Waker,
        schedule::{Screen, Stage, Staged},
        session::{Session, Start, Way},
    },
    level::{Level, Library, Report, read_text},
};

/// An editor's save is often several writes and a rename.
const QUIET: Duration = Duration::from_millis(50);
const MOST_PATIENT: usize = 5;

/// Everything that the watched files now hold.
struct Reading {
    level: Option<Arc<Level>>,
    library: Option<Library>,
    theme: Option<Theme>,
    errors: Vec<Report>,
}

#[derive(Resource)]
struct Watch(Mutex<Receiver<Reading>>);

/// With a `file`, only that level and the theme are read.
pub fn follow(app: &mut App, folder: PathBuf, file: Option<PathBuf>) {
    let (waker, (sender, readings)) = (Waker::from_world(app.world_mut()), channel());
    std::thread::spawn(move || {
        let report = |reading| sender.send(reading).inspect(|()| waker.wake()).is_ok();
        if let Err(error) = watch(&folder, file.as_deref(), report) {
            report(Reading {
                level: None,
                library: None,
                theme: None,
                errors: vec![Report::about(&folder, format_args!("cannot be watched: {error}"))],
            });
        }
    });
    app.insert_resource(Watch(readings.into())).add_to(Stage::Input, apply);
}

/// The folder is watched, not the file, since many editors save by renaming another over it.
fn watch(folder: &Path, file: Option<&Path>, report: impl Fn(Reading) -> bool) -> notify::Result<()> {
    let ((sender, changes), file_name) = (channel(), file.and_then(Path::file_name).map(ToOwned::to_owned));
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_level = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
                || path.is_dir()
                || path.file_name() == file_name.as_deref()
        };
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_level)) {
            // It fails only once the game has closed.
            let _ = sender.send(());
        }
    })?;
    watcher.watch(folder, if file.is_some() { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive })?;
    while report(read(folder, file)) && changes.recv().is_ok() {
        std::iter::from_fn(|| changes.recv_timeout(QUIET).ok().map(|()| changes.try_iter().count()))
            .take(MOST_PATIENT)
            .count();
    }
    Ok(())
}

fn read(folder: &Path, file: Option<&Path>) -> Reading {
    let mut errors = Vec::new();
    let level = file.and_then(|file| Level::load(file).map_err(|report| errors.push(report)).ok()).map(Arc::new);
    let library = file.is_none().then(|| Library::open(folder).map_err(|report| errors.push(report)).ok()).flatten();
    errors.extend(library.iter().flat_map(|library| &library.entries).filter_map(|entry| entry.level.clone().err()));
    let path = folder.join(Library::THEME_FILE);
    let theme =
        if path.exists() { read_text(&path).and_then(|text| Theme::parse(&path, &text)) } else { Ok(Theme::default()) };
    Reading { level, library, theme: theme.map_err(|report| errors.push(report)).ok(), errors }
}

fn apply(
    watch: Res<Watch>,
    (mut levels, mut theme, mut verdict): (ResMut<Levels>, ResMut<Theme>, ResMut<Verdict>),
    (session, screen): (Option<Res<Session>>, Res<State<Screen>>),
    mut starts: MessageWriter<Start>,
) {
    let Some(reading) =
        watch.0.lock().ok().filter(|_| *screen != Screen::Loading).and_then(|readings| readings.try_iter().last())
    else {
        return;
    };
    verdict.error = reading.errors.first().map(Report::to_string);
    if let Some(new) = reading.theme {
        *theme = new;
    }
    let session =
        session.filter(|session| *screen == Screen::Level && matches!(session.way, Way::Campaign | Way::Trial));
    let key = session
        .as_ref()
        .and_then(|session| levels.index_of(&session.level.id))
        .map(|index| levels.entries[index].key.clone());
    if let Some(mut library) = reading.library {
        // A broken file leaves its last good level in place.
        for entry in library.entries.iter_mut().filter(|entry| entry.level.is_err()) {
            levels.level(&entry.key).into_iter().for_each(|good| entry.level = Ok(good.clone()));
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
