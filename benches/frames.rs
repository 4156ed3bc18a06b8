//! The time of the main schedule, with no window.

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use sugarfall::{
    game::{
        Launch, Screen, SugarfallPlugin, Turn, headless_app,
        session::{Attempt, Start},
        ui::Order,
    },
    level::Level,
    rules::Assist,
};

fn frame(app: &mut App) -> f64 {
    let began = Instant::now();
    app.update();
    began.elapsed().as_secs_f64() * 1000.0
}

/// The milliseconds of each frame until the board is still.
fn frames_until_still(app: &mut App) -> Vec<f64> {
    let mut times: Vec<_> = (0..4).map(|_| frame(app)).collect();
    while matches!(app.world().resource::<State<Turn>>().get(), Turn::Animating | Turn::Resolving) {
        times.push(frame(app));
    }
    times
}

fn report(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!("| {what} | median {:.2} ms, 99th percentile {:.2} ms, worst {:.2} ms |", at(50), at(99), at(100));
}

fn resident_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split("VmRSS:").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let app = &mut headless_app(
        SugarfallPlugin { launch: Launch::built_in().unwrap(), home: Some(home.path().into()), events: None },
        540,
        960,
    );
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_micros(16_667)));
    while *app.world().resource::<State<Screen>>() == Screen::Loading {
        app.update();
    }
    for side in [9, 26] {
        let mut rows = vec![".".repeat(side); side];
        rows[0].replace_range(..2, "**");
        let level =
            Level::parse("rainbows.ron", &format!("(moves: 9, board: {rows:?}, legend: {{'*': [Rainbow]}})")).unwrap();
        let cascade = |seed| {
            app.world_mut().write_message(Start::Trial {
                level: level.clone().into(),
                seed: Some(seed),
                assist: Assist::OFF,
            });
            frames_until_still(app);
            app.world_mut().write_message(Attempt("a1-b1".parse().unwrap()));
            frames_until_still(app)
        };
        report(&format!("Rainbow + Rainbow on {side}×{side}"), (0..10).flat_map(cascade).collect());
    }
    let (mut loading, mut playing, mut memory) = (Vec::new(), Vec::new(), Vec::new());
    for level in 0..220 {
        app.world_mut().write_message(Start::Campaign(level % 180, Vec::new()));
        loading.push(frames_until_still(app).into_iter().fold(0.0, f64::max));
        app.world_mut().write_message(Order::SkipTutorial);
        app.world_mut().write_message(Order::Hint);
        playing.extend(frames_until_still(app));
        let mv = app.world().resource::<sugarfall::game::session::Session>().game.legal_moves()[0];
        app.world_mut().write_message(Attempt(mv));
        playing.extend(frames_until_still(app));
        memory.extend(resident_megabytes().filter(|_| level % 100 == 19));
    }
    report("the longest frame of loading each level", loading);
    report("a hint, a move and its save", playing);
    println!("| memory after 20, 120 and 220 levels | {memory:?} MB |");
}
