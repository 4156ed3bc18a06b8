//! The real program, in a real window under Xvfb, with real input.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use sugarfall::{
    bots::hint,
    level::Level,
    rules::{Assist, Journal},
};

use crate::{
    editor::{ID_FIELD, NAME_FIELD},
    harness::{Harness, one_level},
};

const LEVEL: &str = "(size: (6, 6), seed: 1, moves: 4, colors: [Red, Green, Blue, Yellow], goals: [Collect(Red, 7)])";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// A screen of its own, and a folder that holds `level.ron` and the save.
struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped());
        let mut server = Running(server.spawn().expect("Xvfb, which `make test` installs"));
        let display = format!(
            ":{}",
            BufReader::new(server.0.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        );
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("level.ron"), LEVEL).unwrap();
        Self {
            _server: server,
            display,
            folder,
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn launch(&self, arguments: &str, scale: &str) -> Running {
        // Tests that run in the background of a shell inherit a deaf ear for Ctrl-C.
        let mut program = Command::new("env");
        program.args(["--default-signal=INT", env!("CARGO_BIN_EXE_sugarfall")]);
        program
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .stderr(Stdio::null());
        program
            .env("DISPLAY", &self.display)
            .env("SUGARFALL_HOME", self.folder.path())
            .env("WINIT_X11_SCALE_FACTOR", scale);
        Running(program.spawn().unwrap())
    }

    /// Gives xdotool these commands for the game's window, and returns what it prints.
    fn xdotool(&self, commands: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        xdotool
            .args(["search", "--name", "Sugarfall"])
            .args(commands.split_whitespace())
            .env("DISPLAY", &self.display);
        String::from_utf8(
            xdotool
                .output()
                .expect("xdotool, which `make test` installs")
                .stdout,
        )
        .unwrap()
    }

    fn window_width(&self) -> Option<u32> {
        self.xdotool("getwindowgeometry --shell")
            .lines()
            .find_map(|line| line.strip_prefix("WIDTH=")?.parse().ok())
    }

    fn events(&self) -> Vec<String> {
        fs::read_to_string(self.file("events.jsonl"))
            .unwrap_or_default()
            .lines()
            .map(Into::into)
            .collect()
    }
}

fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..300 {
        if has_happened() {
            return;
        }
        sleep(Duration::from_millis(500));
    }
    panic!("{what} never happened");
}

#[test]
fn a_level_is_won_with_the_mouse() {
    let desktop = Desktop::new();
    let _game = desktop.launch("play level.ron --events events.jsonl", "1");

    // A headless twin of the same size says where the cells are.
    let level = Level::parse("level.ron", LEVEL).unwrap();
    let (mut game, mut twin) = (
        level.start(1, Assist::OFF),
        Harness::new(one_level(level, 1), None),
    );
    twin.resize(1280.0, 720.0);
    twin.frames(4);
    while let Some(mv) = hint(&game) {
        game.play(mv, &mut Journal::default()).unwrap();
        let points = twin.points(mv);
        let (from, to) = (points[0].round(), points[points.len() - 1].round());
        let gesture = format!(
            "mousemove --window %1 {} {} mousedown 1 sleep 0.1 mousemove --window %1 {} {} sleep 0.1 mouseup 1 sleep 0.5",
            from.x, from.y, to.x, to.y
        );
        // Input is ignored until the board is still, so the gesture is repeated until it counts.
        let is_heard = || desktop.events().len() > game.standing().tally.turns as usize;
        eventually(&mv.to_string(), || {
            if !is_heard() {
                desktop.xdotool(&gesture);
            }
            is_heard()
        });
    }
    let end: serde_json::Value = serde_json::from_str(desktop.events().last().unwrap()).unwrap();
    assert!(
        end["event"] == "end" && end["status"] == "won" && end["score"] == game.standing().score,
        "{end}"
    );
}

#[test]
fn the_window_fits_its_screen_and_the_gpu_and_ctrl_c_ends_an_idle_game() {
    let desktop = Desktop::new();
    let mut game = desktop.launch("", "1.5");
    eventually("fitting the screen", || {
        desktop.window_width().is_some_and(|width| width <= 1280)
    });
    desktop.xdotool("windowsize --sync 17000 480");
    eventually("narrowing", || {
        desktop.window_width().is_some_and(|width| width < 17_000)
    });
    desktop.xdotool("windowsize --sync 640 480");

    // The main thread sleeps once it is switched to no more.
    let switches = || fs::read_to_string(format!("/proc/{}/schedstat", game.0.id())).unwrap();
    eventually("sleep", || {
        let before = switches();
        sleep(Duration::from_secs(1));
        switches() == before
    });
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", game.0.id())])
            .status()
            .unwrap()
            .success()
    );
    eventually("the exit", || game.0.try_wait().unwrap().is_some());
    assert_eq!(game.0.wait().unwrap().code(), Some(130));
}

#[test]
fn the_editor_cuts_and_pastes() {
    let desktop = Desktop::new();
    fs::write(desktop.file("level.ron"), "(name: \"pond\", size: (5, 5))").unwrap();
    let _editor = desktop.launch("edit level.ron", "1");
    let click = |at: bevy::math::Vec2| {
        format!(
            "windowfocus mousemove --window %1 {} {} click 1",
            at.x, at.y
        )
    };
    let press = |keys: &str| {
        let mut xdotool = Command::new("xdotool");
        assert!(
            xdotool
                .arg("key")
                .args(keys.split(' '))
                .env("DISPLAY", &desktop.display)
                .status()
                .unwrap()
                .success()
        );
    };
    let saved = || fs::read_to_string(desktop.file("level.ron")).unwrap();
    eventually("the cut", || {
        desktop.xdotool(&click(NAME_FIELD));
        press("ctrl+a ctrl+x ctrl+s");
        sleep(Duration::from_secs(1));
        saved() == "( size: (5, 5))"
    });
    desktop.xdotool(&click(ID_FIELD));
    press("ctrl+v ctrl+s");
    eventually("the paste", || saved().contains("id: \"pond\""));
}
