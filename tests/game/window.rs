//! The real program, in a real window under Xvfb, with real pointer input.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use sugarfall::{
    bots::hint,
    level::Level,
    rules::{Assist, Journal},
};

use crate::harness::{Harness, one_level};

const LEVEL: &str = "(size: (6, 6), seed: 1, moves: 4, colors: [Red, Green, Blue, Yellow], goals: [Collect(Red, 7)])";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn lines(file: &Path) -> Vec<String> {
    fs::read_to_string(file).unwrap_or_default().lines().map(Into::into).collect()
}

#[test]
fn a_level_is_won_with_the_mouse() {
    let mut server = Running(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb, which `make test` installs"),
    );
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let (file, events) = (folder.path().join("level.ron"), folder.path().join("events.jsonl"));
    fs::write(&file, LEVEL).unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_sugarfall"));
    let _game = Running(
        program
            .arg("play")
            .arg(&file)
            .arg("--events")
            .arg(&events)
            .env("DISPLAY", &display)
            .env("SUGARFALL_HOME", folder.path())
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );

    // A headless twin of the same size says where the cells are.
    let level = Level::load(&file).unwrap();
    let (mut game, mut twin) = (level.start(1, Assist::OFF), Harness::new(one_level(level, 1), None));
    twin.resize(1280.0, 720.0);
    twin.frames(4);
    while let Some(mv) = hint(&game) {
        game.play(mv, &mut Journal::default()).unwrap();
        let points = twin.points(mv);
        let (from, to) = (points[0].round(), points[points.len() - 1].round());
        let gesture = format!(
            "search --name Sugarfall mousemove --window %1 {} {} mousedown 1 sleep 0.1 mousemove --window %1 {} {} sleep 0.1 mouseup 1",
            from.x, from.y, to.x, to.y
        );
        // Input is ignored until the board is still, so the gesture is repeated until it counts.
        let heard = (0..300).any(|_| {
            Command::new("xdotool")
                .args(gesture.split(' '))
                .env("DISPLAY", &display)
                .status()
                .expect("xdotool, which `make test` installs");
            sleep(Duration::from_millis(500));
            lines(&events).len() > game.standing().tally.turns as usize
        });
        assert!(heard, "the game never took {mv}");
    }
    let end: serde_json::Value = serde_json::from_str(lines(&events).last().unwrap()).unwrap();
    assert!(end["event"] == "end" && end["status"] == "won" && end["score"] == game.standing().score, "{end}");
}
