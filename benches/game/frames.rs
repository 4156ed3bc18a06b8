//! Playing frames by hand, and timing them.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use sugarfall::{
    game::{Screen, Turn, messages::Attempt, session::Start},
    level::Level,
    rules::Assist,
};

const FRAME: Duration = Duration::from_micros(16_667);
/// What an event sets going is built within this many frames.
const FRAMES_TO_BUILD: usize = 5;

/// Which frames wait for a display. One that does starts with cold caches, and gives other
/// threads their time.
#[derive(Clone, Copy, PartialEq)]
pub enum Paced {
    Never,
    AtFirst,
    Throughout,
}

/// Once it has its drawings.
pub fn loaded(mut app: App) -> App {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    while *app.world().resource::<State<Screen>>() == Screen::Loading {
        paced_frame(&mut app);
    }
    app
}

fn frame(app: &mut App) -> f64 {
    let began = Instant::now();
    app.update();
    began.elapsed().as_secs_f64() * 1000.0
}

pub fn paced_frame(app: &mut App) -> f64 {
    sleep(FRAME);
    frame(app)
}

/// The milliseconds of each frame from a message until the board is still.
pub fn frames_after(app: &mut App, message: impl Message, paced: Paced) -> Vec<f64> {
    app.world_mut().write_message(message);
    let first_frame = if paced == Paced::Never {
        frame
    } else {
        paced_frame
    };
    let mut times: Vec<_> = (0..FRAMES_TO_BUILD).map(|_| first_frame(app)).collect();
    let is_busy = |world: &World| {
        let turn = world.get_resource::<State<Turn>>();
        turn.is_some_and(|turn| turn.is_under_way())
    };
    while is_busy(app.world()) {
        times.push(if paced == Paced::Throughout {
            paced_frame(app)
        } else {
            frame(app)
        });
    }
    times
}

/// Every frame of ten such cascades.
pub fn two_rainbows(app: &mut App, side: usize, paced: Paced) -> Vec<f64> {
    let mut rows = vec![".".repeat(side); side];
    rows[0].replace_range(..2, "**");
    let level = Level::parse(
        "two.ron",
        &format!("(moves: 9, board: {rows:?}, legend: {{'*': [Rainbow]}})"),
    )
    .unwrap();
    let cascade = |seed| {
        frames_after(
            app,
            Start::Trial {
                level: level.clone().into(),
                seed: Some(seed),
                assist: Assist::OFF,
            },
            Paced::AtFirst,
        );
        frames_after(app, Attempt("a1-b1".parse().unwrap()), paced)
    };
    (0..10).flat_map(cascade).collect()
}
