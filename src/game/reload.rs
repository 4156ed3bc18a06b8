//! A designer's files, read again whenever they are saved, and the corner that shows how hard the level is.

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

use super::{
    Launch, Levels,
    look::Theme,
    platform::{Job, Waker},
    schedule::{Screen, Stage, Staged},
    session::{Session, Start, Way},
    ui::{INK, Kit, column, row},
};
use crate::{
    bots::{Playtest, WinRate},
    level::{Level, Library, Report, read_text},
};

/// An editor's save is often several writes and a rename.
const QUIET: Duration = Duration::from_millis(50);
const MOST_PATIENT: usize = 5;
const ERROR_LINES: usize = 12;

/// Everything that the watched files now hold.
struct Reading {
    level: Option<Arc<Level>>,
    library: Option<Library>,
    theme: Option<Theme>,
    errors: Vec<Report>,
}

#[derive(Resource)]
struct Watch(Mutex<Receiver<Reading>>);

/// What the corner shows.
#[derive(Resource, Default)]
pub struct Verdict {
    pub error: Option<String>,
    pub win_rate: Option<WinRate>,
}

#[derive(Component)]
struct Corner;

pub fn plugin(app: &mut App) {
    let (folder, file) = match app.world().resource::<Launch>() {
        Launch::Campaign { folder: Some(folder), .. } => (folder.clone(), None),
        Launch::Level { file: Some(file), .. } => {
            (std::fs::canonicalize(file).unwrap_or(file.clone()).with_file_name(""), Some(file.clone()))
        }
        _ => return,
    };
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
    app.insert_resource(Watch(readings.into())).init_resource::<Verdict>();
    app.add_to(Stage::Input, apply).add_to(Stage::Feedback, (measure.run_if(resource_exists::<Session>), show));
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

fn measure(
    session: Res<Session>,
    waker: Res<Waker>,
    mut verdict: ResMut<Verdict>,
    mut job: Local<Job<WinRate>>,
    mut measured: Local<Arc<str>>,
) {
    if !Arc::ptr_eq(&measured, &session.level.source) {
        let level = session.level.clone();
        (*measured, verdict.win_rate, *job) = (level.source.clone(), None, Job::default());
        if !level.setup().goals.is_empty() {
            job.start(&waker, move || Playtest::at_a_glance(&level));
        }
    }
    if let Some(rate) = job.take() {
        verdict.win_rate = Some(rate);
    }
}

fn show(
    (kit, verdict): (Kit, Res<Verdict>),
    (session, screen): (Option<Res<Session>>, Res<State<Screen>>),
    old: Query<Entity, With<Corner>>,
    mut commands: Commands,
    mut last_seed: Local<Option<u64>>,
) {
    let seed = session.filter(|_| *screen == Screen::Level).map(|session| session.replay.seed);
    if std::mem::replace(&mut *last_seed, seed) == seed
        && !verdict.is_changed()
        && !kit.viewport.is_changed()
        && !kit.locale.is_changed()
    {
        return;
    }
    old.iter().for_each(|corner| commands.entity(corner).despawn());
    let note = |text: String, color: Color| {
        row(0.0, [kit.text(text, 13.0, Color::WHITE).with(TextLayout::default())])
            .filled(color, 8.0)
            .padded(8.0, 3.0)
            .style(|node| node.max_width = percent(100))
    };
    let rate = verdict.win_rate.map(|rate| kit.locale.say_with("bots-win", format!("{:.0}%", 100.0 * rate.share())));
    let facts = seed.map(|seed| {
        note(
            rate.into_iter().chain([kit.locale.say_with("seed", seed.to_string())]).collect::<Vec<_>>().join("\n"),
            INK.with_alpha(0.85),
        )
    });
    // The underline of an error only lines up in a terminal.
    let lines = |error: &String| {
        error
            .lines()
            .filter(|line| !line.trim_matches([' ', '|', '^']).is_empty())
            .take(ERROR_LINES)
            .collect::<Vec<_>>()
            .join("\n")
    };
    let error = verdict.error.as_ref().map(|error| note(lines(error), Color::srgba(0.7, 0.05, 0.15, 0.95)));
    let corner = kit
        .page(column(4.0, facts.into_iter().chain(error)))
        .style(|node| (node.align_items, node.justify_content) = (AlignItems::Start, JustifyContent::Start));
    corner.with((Corner, GlobalZIndex(35))).spawn(&mut commands);
}
