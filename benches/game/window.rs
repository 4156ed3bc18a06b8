//! The game beside an empty Bevy window, at 540×960. It needs Linux and a display: `xvfb-run` will
//! do.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::{diagnostic::FrameCount, prelude::*, window::PresentMode};
use sugarfall::{
    bots::hint,
    game::{
        Launch, Screen, SugarfallPlugin, Turn,
        messages::Attempt,
        player::Profile,
        session::{Session, Start},
        windowed_app,
    },
    level::Level,
    rules::Assist,
};

use crate::resident_megabytes;

const SUBJECTS: [&str; 2] = ["empty-window", "game"];
const LAUNCHES: usize = 15;
const TIMED_FRAMES: u32 = 400;
/// The renderer runs behind, so a screen is on show this many frames after it was built.
const FRAMES_TO_SHOW: u32 = 3;
/// Long enough for the last cascade, the wait for a hint, and the hint.
const UNTIL_HINTED: Duration = Duration::from_secs(15);
const IDLE: Duration = Duration::from_secs(10);

/// Runs in a process of its own. It prints a line when it is on show, and another for every frame.
pub fn be(subject: &str) {
    let mut app = if subject == "game" {
        let mut app = windowed_app(SugarfallPlugin {
            launch: Launch::built_in().unwrap(),
            home: None,
            events: None,
        })
        .unwrap();
        app.world_mut().resource_mut::<Profile>().settings.music = 0;
        app
    } else {
        assert_eq!(subject, "empty-window", "no such part");
        let mut app = App::new();
        app.add_plugins(DefaultPlugins)
            .world_mut()
            .spawn((Camera2d, Msaa::Off));
        app
    };
    let world = app.world_mut();
    let mut window = world.query::<&mut Window>().single_mut(world).unwrap();
    window.resolution = (540, 960).into();
    window.present_mode = PresentMode::AutoNoVsync;
    app.add_systems(First, drive).run();
}

fn drive(world: &mut World, mut shown_from: Local<Option<u32>>) {
    if world
        .get_resource::<State<Screen>>()
        .is_some_and(|screen| *screen == Screen::Loading)
    {
        return;
    }
    let now = world.resource::<FrameCount>().0;
    let Some(frame) = now.checked_sub(*shown_from.get_or_insert(now) + FRAMES_TO_SHOW) else {
        return;
    };
    println!("{frame}");
    if frame == 0 && world.contains_resource::<Profile>() {
        // It is like Endless, but gets a hint without asking.
        let level = Level::parse("plain.ron", "(size: (8, 8))").unwrap();
        world.write_message(Start::Trial {
            level: level.into(),
            seed: None,
            assist: Assist::OFF,
        });
    }
    if frame < TIMED_FRAMES
        && world
            .get_resource::<State<Turn>>()
            .is_some_and(|turn| *turn == Turn::Waiting)
    {
        world.write_message_batch(hint(&world.resource::<Session>().shown).map(Attempt));
    }
}

/// The process, when each of its frames came, and how long the first took to come.
fn launch(name: &str) -> (Child, Receiver<Instant>, Duration) {
    let began = Instant::now();
    let mut child = Command::new(env::current_exe().unwrap())
        .arg(name)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (stdout, (sender, frames)) = (BufReader::new(child.stdout.take().unwrap()), channel());
    let numbers = stdout
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.parse::<u32>().is_ok());
    std::thread::spawn(move || {
        numbers
            .map(|_| Instant::now())
            .try_for_each(|now| sender.send(now))
    });
    let wait = frames.recv().unwrap() - began;
    (child, frames, wait)
}

fn end(mut child: Child) {
    child.kill().and_then(|()| child.wait()).unwrap();
    // An X server with no other client starts afresh, and refuses connections meanwhile.
    sleep(Duration::from_secs(1));
}

/// In turns, since the machine's speed wanders.
fn launches() {
    let wait = |name| {
        let (child, _, wait) = launch(name);
        end(child);
        wait
    };
    let turns = [(); LAUNCHES].map(|()| SUBJECTS.map(wait));
    for (index, name) in SUBJECTS.into_iter().enumerate() {
        let mut waits = turns.map(|turn| turn[index]);
        waits.sort();
        println!("| {name} | on show after {:.2?} |", waits[LAUNCHES / 2]);
    }
}

fn watch(name: &str) {
    let (child, frames, _) = launch(name);
    let times: Vec<_> = frames.iter().take(TIMED_FRAMES as usize).collect();
    let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort();
    let megabytes = resident_megabytes(&child.id().to_string()).unwrap();
    print!(
        "| {name} | median frame {:.1?}, {megabytes} MB",
        gaps[gaps.len() / 2]
    );
    if name == "game" {
        let stat = || fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let ticks = || {
            stat()
                .split(' ')
                .skip(13)
                .take(2)
                .map(|ticks| ticks.parse::<u64>().unwrap())
                .sum::<u64>()
        };
        sleep(UNTIL_HINTED);
        let (before, until_hinted) = (ticks(), frames.try_iter().collect::<Vec<_>>());
        let longest_rest = until_hinted
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .max()
            .unwrap_or_default();
        print!("; rests {longest_rest:.1?} before the hint");
        sleep(IDLE);
        // A tick is a hundredth of a second.
        print!(
            "; left alone, {} frames and {:.1}% of a core",
            frames.try_iter().count(),
            (ticks() - before) as f32 / IDLE.as_secs_f32()
        );
    }
    println!(" |");
    end(child);
}

pub fn measure() {
    if cfg!(target_os = "linux") && env::var_os("DISPLAY").is_some() {
        launches();
        for subject in SUBJECTS {
            watch(subject);
        }
    } else {
        println!("The window's figures need Linux and a display.")
    }
}
