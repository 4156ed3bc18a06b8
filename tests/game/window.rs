//! The real program, in a real window under Xvfb, with real input.

use std::{
    collections::HashSet,
    fs,
    io::{self, BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use bevy::math::Vec2;
use sugarfall::{
    bots::hint,
    level::Level,
    rules::{Assist, Journal},
};

use crate::{
    editor::{ID_FIELD, NAME_FIELD},
    harness::{Harness, one_level},
};

const LEVEL: &str = "(size: (6, 6), seed: 1, moves: 4, colors: [Red, Green, Blue, Yellow], \
                     goals: [Collect(Red, 7)])";
const PLAY: &str = "play level.ron --events events.jsonl";

/// A process that is ended with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// A screen of its own, and a folder that holds `level.ron` and the save.
struct Desktop {
    /// Weston, if the game is to run on Wayland. It shows the game in one window of the X server.
    compositor: Option<Running>,
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped());
        let mut server = Running(server.spawn().expect("Xvfb, which `make test` installs"));
        // The server prints the number of its display once it is ready.
        let mut printed = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display = format!(":{}", printed.next().unwrap().unwrap());
        fs::write(folder.path().join("level.ron"), LEVEL).unwrap();
        Self {
            compositor: None,
            _server: server,
            display,
            folder,
        }
    }

    fn with_wayland() -> Self {
        let mut desktop = Self::new();
        let compositor = Command::new("weston")
            .args(["--backend=x11-backend.so", "--use-pixman", "--no-config"])
            .args(["--shell=kiosk-shell.so", "--width=1280", "--height=720"])
            .args(["--socket=wayland", "--idle-time=0"])
            .env("DISPLAY", &desktop.display)
            .env("XDG_RUNTIME_DIR", desktop.folder.path())
            .stderr(Stdio::null())
            .spawn()
            .expect("weston, which `make test` installs");
        desktop.compositor = Some(Running(compositor));
        eventually("the compositor", || desktop.file("wayland").exists());
        desktop
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn program(&self, arguments: &str) -> Command {
        // A test that runs in the background of a shell would pass on an order to ignore Ctrl-C.
        let mut program = Command::new("env");
        program
            .args(["--default-signal=INT", env!("CARGO_BIN_EXE_sugarfall")])
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env("DISPLAY", &self.display)
            // With no compositor this is a dead display, and the game must fall back to X11.
            .env("WAYLAND_DISPLAY", self.file("wayland"))
            .env("SUGARFALL_HOME", self.folder.path());
        if self.compositor.is_some() {
            program.env_remove("DISPLAY");
        }
        program
    }

    fn program_without_vulkan(&self, arguments: &str) -> Command {
        let mut program = self.program(arguments);
        program.env("VK_DRIVER_FILES", self.file("no-driver.json"));
        program
    }

    fn launch(&self, arguments: &str, scale: &str) -> Running {
        let mut program = self.program(arguments);
        program
            .env("WINIT_X11_SCALE_FACTOR", scale)
            .stderr(Stdio::null());
        Running(program.spawn().unwrap())
    }

    /// Gives xdotool these commands for the game's window, and returns what it prints.
    fn xdotool(&self, commands: &str) -> String {
        let output = Command::new("xdotool")
            .args(["search", "--class", "sugarfall|weston"])
            .args(commands.split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool, which `make test` installs");
        String::from_utf8(output.stdout).unwrap()
    }

    fn click(&self, Vec2 { x, y }: Vec2) {
        self.xdotool(&format!(
            "windowfocus mousemove --window %1 {x} {y} click 1"
        ));
    }

    fn drag(&self, from: Vec2, to: Vec2) {
        self.xdotool(&format!(
            "mousemove --window %1 {} {} mousedown 1 sleep 0.1 \
             mousemove --window %1 {} {} sleep 0.1 mouseup 1 sleep 0.5",
            from.x, from.y, to.x, to.y
        ));
    }

    /// Presses keys, one after another, in the window that has the focus.
    fn press(&self, keys: &str) {
        let status = Command::new("xdotool")
            .arg("key")
            .args(keys.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.unwrap().success());
    }

    fn window_width(&self) -> Option<u32> {
        self.xdotool("getwindowgeometry --shell")
            .lines()
            .find_map(|line| line.strip_prefix("WIDTH=")?.parse().ok())
    }

    fn colors_on_screen(&self) -> usize {
        let pixels = fs::read(self.file("Xvfb_screen0")).unwrap();
        pixels.chunks(4).collect::<HashSet<_>>().len()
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
fn a_level_is_won_with_the_mouse_and_opengl_is_not_loaded() {
    let desktop = Desktop::new();
    let game = desktop.launch(PLAY, "1");
    win_with_the_mouse(&desktop);
    let loaded = fs::read_to_string(format!("/proc/{}/maps", game.0.id())).unwrap();
    assert!(loaded.contains("libvulkan") && !loaded.contains("libEGL"));
}

#[test]
fn a_level_is_won_on_wayland() {
    let desktop = Desktop::with_wayland();
    let _game = desktop.launch(PLAY, "1");
    win_with_the_mouse(&desktop);
}

#[test]
fn a_level_is_won_without_vulkan() {
    for new_desktop in [Desktop::new, Desktop::with_wayland] {
        let desktop = new_desktop();
        let mut program = desktop.program_without_vulkan(PLAY);
        program.env("WINIT_X11_SCALE_FACTOR", "1");
        let _game = Running(program.stderr(Stdio::null()).spawn().unwrap());
        win_with_the_mouse(&desktop);
    }
}

/// Plays the level that the desktop's game has open, and checks that it was drawn.
fn win_with_the_mouse(desktop: &Desktop) {
    // A headless twin of the same size says where the cells are.
    let level = Level::parse("level.ron", LEVEL).unwrap();
    let mut game = level.start(1, Assist::OFF);
    let mut twin = Harness::new(one_level(level, 1), None);
    twin.resize(1280.0, 720.0);
    twin.frames(4);
    while let Some(mv) = hint(&game) {
        game.play(mv, &mut Journal::default()).unwrap();
        let points = twin.points(mv);
        let from = points[0].round();
        let to = points[points.len() - 1].round();
        // Input is ignored until the board is still, so the gesture is repeated until it counts.
        let is_heard = || {
            let events = desktop.events();
            let moves = events.iter().filter(|line| line.contains("moves_left"));
            moves.count() == game.standing().tally.turns as usize
        };
        eventually(&mv.to_string(), || {
            if !is_heard() {
                desktop.drag(from, to);
            }
            is_heard()
        });
    }
    let end: serde_json::Value = serde_json::from_str(desktop.events().last().unwrap()).unwrap();
    assert_eq!(end["event"], "end");
    assert_eq!(end["status"], "won");
    assert_eq!(end["score"], game.standing().score);
    eventually("the picture", || desktop.colors_on_screen() > 10_000);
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

    // The main thread is asleep once the system no longer switches to it.
    let switches = || fs::read_to_string(format!("/proc/{}/schedstat", game.0.id())).unwrap();
    eventually("sleep", || {
        let before = switches();
        sleep(Duration::from_secs(1));
        switches() == before
    });
    let interrupt = format!("kill -INT {}", game.0.id());
    let status = Command::new("sh").args(["-c", &interrupt]).status();
    assert!(status.unwrap().success());
    eventually("the exit", || game.0.try_wait().unwrap().is_some());
    assert_eq!(game.0.wait().unwrap().code(), Some(130));
}

#[test]
fn the_editor_cuts_and_pastes() {
    let desktop = Desktop::new();
    fs::write(desktop.file("level.ron"), "(name: \"pond\", size: (5, 5))").unwrap();
    let _editor = desktop.launch("edit level.ron", "1");
    let saved = || fs::read_to_string(desktop.file("level.ron")).unwrap();
    eventually("the cut", || {
        desktop.click(NAME_FIELD);
        desktop.press("ctrl+a ctrl+x ctrl+s");
        sleep(Duration::from_secs(1));
        saved() == "( size: (5, 5))"
    });
    desktop.click(ID_FIELD);
    desktop.press("ctrl+v ctrl+s");
    eventually("the paste", || saved().contains("id: \"pond\""));
}

/// Checks that the program ends with status 1, and returns what it said.
fn complaint_of(program: &mut Command) -> String {
    let mut game = Running(program.stderr(Stdio::piped()).spawn().unwrap());
    eventually("the exit", || game.0.try_wait().unwrap().is_some());
    let said = io::read_to_string(game.0.stderr.take().unwrap()).unwrap();
    assert_eq!(game.0.wait().unwrap().code(), Some(1), "{said}");
    said
}

#[test]
fn a_display_that_cannot_be_opened_is_said_in_a_sentence() {
    let desktop = Desktop::new();
    assert_eq!(
        complaint_of(desktop.program("").env("DISPLAY", "not a display")),
        "error: there is no display to open a window on; `check`, `show`, `playtest` and `render` \
         work without one\n"
    );
}

#[test]
fn no_gpu_is_said_in_a_sentence() {
    let desktop = Desktop::new();
    let mut program = desktop.program_without_vulkan("");
    program.env(
        "__EGL_VENDOR_LIBRARY_FILENAMES",
        desktop.file("no-driver.json"),
    );
    assert_eq!(
        complaint_of(&mut program),
        "error: no usable GPU was found; install a Vulkan or OpenGL driver (on Debian, \
         mesa-vulkan-drivers)\n"
    );
}
