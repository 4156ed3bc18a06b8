//! The time of the main schedule, with no window.

use std::{fs, path::Path, sync::Arc, time::Instant};

use bevy::prelude::*;
use sugarfall::{
    game::{
        Dialog, Launch, SugarfallPlugin, headless_app,
        messages::{Attempt, LevelCommand, Navigation},
        session::{Session, Start},
    },
    level::{Level, Library},
    rules::Assist,
};

use crate::{
    frames::{Paced, frames_after, loaded, paced_frame, two_rainbows},
    report, resident_megabytes,
};

fn open(launch: Launch, home: &Path) -> App {
    loaded(headless_app(
        SugarfallPlugin {
            launch,
            home: Some(home.into()),
            events: None,
        },
        540,
        960,
    ))
}

fn frames(app: &mut App, message: impl Message) -> Vec<f64> {
    frames_after(app, message, Paced::AtFirst)
}

fn longest(times: Vec<f64>) -> f64 {
    times.into_iter().fold(0.0, f64::max)
}

fn campaign(app: &mut App) {
    let mut loading = Vec::new();
    let mut playing = Vec::new();
    let mut memory = Vec::new();
    for level in 0..420 {
        // A level follows another on a restart, and otherwise its card on the map.
        if level % 3 > 0 {
            frames(app, Navigation::Open(Dialog::Card(level % 180)));
        }
        loading.push(longest(frames(
            app,
            Start::Campaign(level % 180, Vec::new()),
        )));
        app.world_mut().write_message(LevelCommand::SkipTutorial);
        playing.extend(frames(app, LevelCommand::Hint));
        let mv = app.world().resource::<Session>().shown.legal_moves()[0];
        playing.extend(frames(app, Attempt(mv)));
        memory.extend(resident_megabytes("self").filter(|_| level % 100 == 19));
    }
    report("the longest frame of loading each level", loading);
    report("a hint, a move and its save", playing);
    println!("| memory after 20 levels, and each 100 more | {memory:?} MB |");
}

fn largest_level(app: &mut App) {
    let level = Arc::new(
        Level::parse(
            "large.ron",
            "(size: (26, 26), moves: 30, goals: [Collect(Red, 300)])",
        )
        .unwrap(),
    );
    let load = |seed| {
        longest(frames(
            app,
            Start::Trial {
                level: level.clone(),
                seed: Some(seed),
                assist: Assist::OFF,
            },
        ))
    };
    report(
        "the longest frame of loading a 26×26 level",
        (0..20).map(load).collect(),
    );
}

fn screens(app: &mut App, levels: &str) {
    let dialogs = [
        Dialog::Ways,
        Dialog::Settings,
        Dialog::Records,
        Dialog::Credits,
        Dialog::Card(1),
        Dialog::None,
    ];
    let navigations = dialogs.map(Navigation::Open).into_iter().chain([
        Navigation::MapPage(1),
        Navigation::Play(1),
        Navigation::Back,
        Navigation::Home,
    ]);
    let times: Vec<_> = navigations
        .map(|step| format!("{step:?} {:.1}", longest(frames(app, step))))
        .collect();
    println!(
        "| the longest frame of opening each screen, with {levels} | {} ms |",
        times.join(", ")
    );
}

/// The bots that play a level after each save are also the editor's.
fn reloads(home: &Path) {
    let file = home.join("level.ron");
    let write = |moves| {
        fs::write(
            &file,
            format!("(size: (9, 9), moves: {moves}, goals: [Collect(Red, 80)])"),
        )
        .unwrap()
    };
    write(20);
    let level = Level::load(&file).unwrap().into();
    let app = &mut open(
        Launch::Level {
            level,
            file: Some(file.clone()),
            seed: None,
            assist: Assist::OFF,
        },
        home,
    );
    let mut waits = Vec::new();
    let mut frames = Vec::new();
    for moves in 21..41 {
        let began = Instant::now();
        write(moves);
        while app.world().resource::<Session>().level.setup().moves != Some(moves) {
            frames.push(paced_frame(app));
        }
        waits.push(began.elapsed().as_secs_f64() * 1000.0);
        frames.extend((0..60).map(|_| paced_frame(app)));
    }
    report("from saving a level to its new board", waits);
    report("frames while the bots play it", frames);
}

pub fn measure() {
    let home = tempfile::tempdir().unwrap();
    let mut app = open(Launch::built_in().unwrap(), home.path());
    screens(&mut app, "the campaign");
    for side in [9, 26] {
        report(
            &format!("Rainbow + Rainbow on {side}×{side}"),
            two_rainbows(&mut app, side, Paced::Never),
        );
        report(
            "the same, with every frame paced",
            two_rainbows(&mut app, side, Paced::Throughout),
        );
    }
    largest_level(&mut app);
    campaign(&mut app);
    reloads(home.path());

    let folder = tempfile::tempdir().unwrap();
    for number in 0..1500 {
        let file = folder.path().join(format!("{number}.ron"));
        fs::write(file, "(size: (9, 9))").unwrap();
    }
    let launch = Launch::Campaign {
        library: Library::open(folder.path()).unwrap().into(),
        folder: None,
    };
    screens(
        &mut open(launch, &home.path().join("many")),
        "a folder of 1,500 levels",
    );
}
