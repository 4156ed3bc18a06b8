//! The time of the main schedule, with no window.

use std::{
    fs,
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use sugarfall::{
    game::{
        Dialog, Launch, Screen, SugarfallPlugin, Turn, headless_app,
        session::{Attempt, Session, Start},
        ui::Order,
    },
    level::{Level, Library},
    rules::Assist,
};

use crate::{report, resident_megabytes};

pub const FRAME: Duration = Duration::from_micros(16_667);
/// The frames after an event come at a display's pace, as the work that it starts on other threads expects.
/// The rest are not waited for.
const PACED_FRAMES: usize = 5;

/// Once it has its drawings.
pub fn loaded(mut app: App) -> App {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    while *app.world().resource::<State<Screen>>() == Screen::Loading {
        paced_frame(&mut app);
    }
    app
}

fn open(launch: Launch, home: &Path) -> App {
    loaded(headless_app(SugarfallPlugin { launch, home: Some(home.into()), events: None }, 540, 960))
}

fn frame(app: &mut App) -> f64 {
    let began = Instant::now();
    app.update();
    began.elapsed().as_secs_f64() * 1000.0
}

fn paced_frame(app: &mut App) -> f64 {
    sleep(FRAME);
    frame(app)
}

/// The milliseconds of each frame from a message until the board is still.
pub fn frames_after(app: &mut App, message: impl Message) -> Vec<f64> {
    app.world_mut().write_message(message);
    let mut times: Vec<_> = (0..PACED_FRAMES).map(|_| paced_frame(app)).collect();
    let is_busy = |world: &World| {
        *world.resource::<State<Screen>>() == Screen::Level
            && matches!(world.resource::<State<Turn>>().get(), Turn::Animating | Turn::Resolving)
    };
    while is_busy(app.world()) {
        times.push(frame(app));
    }
    times
}

fn longest(times: Vec<f64>) -> f64 {
    times.into_iter().fold(0.0, f64::max)
}

/// Every frame of ten such cascades.
pub fn two_rainbows(app: &mut App, side: usize) -> Vec<f64> {
    let mut rows = vec![".".repeat(side); side];
    rows[0].replace_range(..2, "**");
    let level = Level::parse("two.ron", &format!("(moves: 9, board: {rows:?}, legend: {{'*': [Rainbow]}})")).unwrap();
    let cascade = |seed| {
        frames_after(app, Start::Trial { level: level.clone().into(), seed: Some(seed), assist: Assist::OFF });
        frames_after(app, Attempt("a1-b1".parse().unwrap()))
    };
    (0..10).flat_map(cascade).collect()
}

fn campaign(app: &mut App) {
    let (mut loading, mut playing, mut memory) = (Vec::new(), Vec::new(), Vec::new());
    for level in 0..420 {
        loading.push(longest(frames_after(app, Start::Campaign(level % 180, Vec::new()))));
        app.world_mut().write_message(Order::SkipTutorial);
        playing.extend(frames_after(app, Order::Hint));
        let mv = app.world().resource::<Session>().game.legal_moves()[0];
        playing.extend(frames_after(app, Attempt(mv)));
        memory.extend(resident_megabytes("self").filter(|_| level % 100 == 19));
    }
    report("the longest frame of loading each level", loading);
    report("a hint, a move and its save", playing);
    println!("| memory after 20 levels, and each 100 more | {memory:?} MB |");
}

fn screens(app: &mut App, levels: &str) {
    let dialogs = [Dialog::Ways, Dialog::Settings, Dialog::Records, Dialog::Credits, Dialog::Card(1), Dialog::None];
    let orders =
        dialogs.map(Order::Open).into_iter().chain([Order::MapPage(1), Order::Play(1), Order::Back, Order::Home]);
    let times: Vec<_> = orders.map(|order| format!("{order:?} {:.1}", longest(frames_after(app, order)))).collect();
    println!("| the longest frame of opening each screen, with {levels} | {} ms |", times.join(", "));
}

/// The bots that play a level after each save are also the editor's.
fn reloads(home: &Path) {
    let file = home.join("level.ron");
    let write = |moves| fs::write(&file, format!("(size: (9, 9), moves: {moves}, goals: [Collect(Red, 80)])")).unwrap();
    write(20);
    let level = Level::load(&file).unwrap().into();
    let app = &mut open(Launch::Level { level, file: Some(file.clone()), seed: None, assist: Assist::OFF }, home);
    let (mut waits, mut frames) = (Vec::new(), Vec::new());
    for moves in 21..41 {
        let began = Instant::now();
        write(moves);
        while app.world().resource::<Session>().level.setup().moves != Some(moves) {
            frames.push(paced_frame(app));
        }
        waits.push(began.elapsed().as_secs_f64() * 1000.0);
        frames.extend((0..30).map(|_| paced_frame(app)));
    }
    report("from saving a level to its new board", waits);
    report("frames while the bots play it", frames);
}

pub fn measure() {
    let home = tempfile::tempdir().unwrap();
    let mut app = open(Launch::built_in().unwrap(), home.path());
    screens(&mut app, "the campaign");
    for side in [9, 26] {
        report(&format!("Rainbow + Rainbow on {side}×{side}"), two_rainbows(&mut app, side));
    }
    campaign(&mut app);
    reloads(home.path());

    let folder = tempfile::tempdir().unwrap();
    (0..1500).for_each(|number| fs::write(folder.path().join(format!("{number}.ron")), "(size: (9, 9))").unwrap());
    let launch = Launch::Campaign { library: Library::open(folder.path()).unwrap().into(), folder: None };
    screens(&mut open(launch, &home.path().join("many")), "a folder of 1,500 levels");
}
