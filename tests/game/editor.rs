//! The editor through its real interface, with input that begins and ends in one frame.

use std::{fs, path::PathBuf};

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};
use sugarfall::{game::Launch, level::Level};

use crate::harness::Harness;

const LEVEL: &str = "(moves: 9, size: (5, 5))";
/// Places in a window of 1280×720.
pub const NAME_FIELD: Vec2 = Vec2::new(1150.0, 63.0);
pub const ID_FIELD: Vec2 = Vec2::new(1150.0, 523.0);
const GOALS_FIELD: Vec2 = Vec2::new(1150.0, 183.0);
const HOLE_BRUSH: Vec2 = Vec2::new(109.0, 92.0);
const MIDDLE_CELL: Vec2 = Vec2::new(524.0, 335.0);
const CELL_SIDE: f32 = 80.0;

struct Desk {
    folder: tempfile::TempDir,
    file: PathBuf,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("level.ron");
        fs::write(&file, LEVEL).unwrap();
        Self { folder, file }
    }

    fn open(&self) -> Harness {
        let launch = Launch::Editor {
            file: self.file.clone(),
            text: Some(self.text()),
        };
        let mut harness = Harness::new(launch, Some(&self.folder.path().join("home")));
        harness.resize(1280.0, 720.0);
        harness.frames(5);
        harness
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }

    /// Presses Ctrl+S, and returns the file.
    fn save(&self, harness: &mut Harness) -> String {
        harness.labelled_key(KeyCode::ControlLeft, Key::Control, ButtonState::Pressed);
        write(harness, "s");
        harness.labelled_key(KeyCode::ControlLeft, Key::Control, ButtonState::Released);
        harness.frames(30);
        self.text()
    }
}

fn click(harness: &mut Harness, at: Vec2) {
    harness.mouse(at, Some(ButtonState::Pressed));
    harness.mouse(at, Some(ButtonState::Released));
}

fn write(harness: &mut Harness, text: &str) {
    for character in text.chars() {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            harness.labelled_key(
                KeyCode::KeyQ,
                Key::Character(character.to_string().into()),
                state,
            );
        }
    }
}

#[test]
fn taps_typing_and_a_shortcut_all_in_one_frame_each_count() {
    let desk = Desk::new();
    let mut harness = desk.open();
    for at in [
        HOLE_BRUSH,
        MIDDLE_CELL - Vec2::X * CELL_SIDE,
        MIDDLE_CELL + Vec2::X * CELL_SIDE,
        NAME_FIELD,
    ] {
        click(&mut harness, at);
    }
    write(&mut harness, "Rum Run");
    let saved = desk.save(&mut harness);
    assert!(saved.contains("\". _ . _ .\""), "{saved}");
    assert_eq!(
        Level::parse("level.ron", &saved).unwrap().name.get("en"),
        "Rum Run"
    );
}

#[test]
fn unsaved_work_and_unfinished_fields_outlast_any_exit() {
    let desk = Desk::new();
    let mut harness = desk.open();
    for at in [HOLE_BRUSH, MIDDLE_CELL, GOALS_FIELD] {
        click(&mut harness, at);
    }
    write(&mut harness, "[Collect(Red, 4");
    harness.frames(30);
    drop(harness);
    assert_eq!(desk.text(), LEVEL);

    let mut harness = desk.open();
    click(&mut harness, GOALS_FIELD);
    write(&mut harness, ")]");
    let saved = desk.save(&mut harness);
    assert!(
        saved.contains("\". . _ . .\"") && saved.contains("goals: [Collect(Red, 4)]"),
        "{saved}"
    );
    harness.flush();
    assert_eq!(
        fs::read_dir(desk.folder.path().join("home/drafts"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn another_programs_change_is_loaded_while_nothing_is_unsaved() {
    let desk = Desk::new();
    let mut harness = desk.open();
    let draft_folder = desk.folder.path().join("home/drafts");
    fs::write(&desk.file, LEVEL.replace('9', "21")).unwrap();
    // Undo leads away from the file, and so leaves a draft, only once the change has been loaded.
    harness.await_threads(|harness| {
        harness.labelled_key(KeyCode::ControlLeft, Key::Control, ButtonState::Pressed);
        write(harness, "z");
        harness.frames(3);
        draft_folder.exists()
    });
    write(&mut harness, "y");
    harness.labelled_key(KeyCode::ControlLeft, Key::Control, ButtonState::Released);
    click(&mut harness, NAME_FIELD);
    write(&mut harness, "Tuned");
    assert_eq!(
        desk.save(&mut harness),
        "(name: \"Tuned\", moves: 21, size: (5, 5))"
    );
}
