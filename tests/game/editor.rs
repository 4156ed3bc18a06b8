//! The editor through its real interface, with input that begins and ends in one frame.

use std::{fs, path::PathBuf};

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};
use sugarfall::{game::Launch, level::Level};

use crate::harness::Harness;

const LEVEL: &str = "(moves: 9, size: (5, 5))";

// These are places in a window of 1280×720.
pub const NAME_FIELD: Vec2 = Vec2::new(1150.0, 63.0);
pub const ID_FIELD: Vec2 = Vec2::new(1150.0, 523.0);
const GOALS_FIELD: Vec2 = Vec2::new(1150.0, 183.0);
const HOLE_BRUSH: Vec2 = Vec2::new(109.0, 92.0);
const MIDDLE_CELL: Vec2 = Vec2::new(524.0, 335.0);
const CELL_SIDE: f32 = 80.0;

/// A folder with a level's file in it, and the save folder that keeps its draft.
struct LevelFolder {
    folder: tempfile::TempDir,
    file: PathBuf,
}

impl LevelFolder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("level.ron");
        fs::write(&file, LEVEL).unwrap();
        Self { folder, file }
    }

    fn open_editor(&self) -> Harness {
        let launch = Launch::Editor {
            file: self.file.clone(),
            text: Some(self.text()),
        };
        let mut harness = Harness::new(launch, Some(&self.folder.path().join("home")));
        harness.resize(1280.0, 720.0);
        harness.frames(5);
        harness
    }

    fn drafts(&self) -> PathBuf {
        self.folder.path().join("home/drafts")
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }

    /// Presses Ctrl+S, and returns the file.
    fn save(&self, harness: &mut Harness) -> String {
        control_key(harness, ButtonState::Pressed);
        type_text(harness, "s");
        control_key(harness, ButtonState::Released);
        harness.frames(30);
        self.text()
    }
}

fn click(harness: &mut Harness, point: Vec2) {
    harness.mouse(point, Some(ButtonState::Pressed));
    harness.mouse(point, Some(ButtonState::Released));
}

fn control_key(harness: &mut Harness, state: ButtonState) {
    harness.labelled_key(KeyCode::ControlLeft, Key::Control, state);
}

fn type_text(harness: &mut Harness, text: &str) {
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
    let level = LevelFolder::new();
    let mut harness = level.open_editor();
    for point in [
        HOLE_BRUSH,
        MIDDLE_CELL - Vec2::X * CELL_SIDE,
        MIDDLE_CELL + Vec2::X * CELL_SIDE,
        NAME_FIELD,
    ] {
        click(&mut harness, point);
    }
    type_text(&mut harness, "Rum Run");
    let saved = level.save(&mut harness);
    assert!(saved.contains("\". _ . _ .\""), "{saved}");
    assert_eq!(
        Level::parse("level.ron", &saved).unwrap().name.get("en"),
        "Rum Run"
    );
}

#[test]
fn an_arrow_key_straight_after_a_click_stays_in_the_field() {
    let level = LevelFolder::new();
    let mut harness = level.open_editor();
    click(&mut harness, NAME_FIELD);
    harness.key(KeyCode::ArrowLeft);
    harness.frames(10);
    type_text(&mut harness, "Pond");
    let saved = level.save(&mut harness);
    assert!(saved.contains("name: \"Pond\""), "{saved}");
}

#[test]
fn news_that_wakes_the_editor_gets_frames_enough_to_be_drawn() {
    let level = LevelFolder::new();
    let mut harness = level.open_editor();
    harness.app.insert_resource(WinitSettings::continuous());
    let is_awake = |harness: &mut Harness| {
        harness.get::<WinitSettings>().focused_mode == UpdateMode::Continuous
    };
    harness.frames(100);
    harness.play_until(|harness| !is_awake(harness));
    fs::write(&level.file, LEVEL.replace('9', "21")).unwrap();
    harness.await_threads(is_awake);
}

#[test]
fn unsaved_work_and_unfinished_fields_outlast_any_exit() {
    let level = LevelFolder::new();
    let mut harness = level.open_editor();
    for point in [HOLE_BRUSH, MIDDLE_CELL, GOALS_FIELD] {
        click(&mut harness, point);
    }
    type_text(&mut harness, "[Collect(Red, 4");
    harness.frames(30);
    drop(harness);
    assert_eq!(level.text(), LEVEL);

    let mut harness = level.open_editor();
    click(&mut harness, GOALS_FIELD);
    type_text(&mut harness, ")]");
    let saved = level.save(&mut harness);
    assert!(saved.contains("\". . _ . .\""), "{saved}");
    assert!(saved.contains("goals: [Collect(Red, 4)]"), "{saved}");
    harness.flush();
    assert_eq!(fs::read_dir(level.drafts()).unwrap().count(), 0);
}

#[test]
fn another_programs_change_is_loaded_while_nothing_is_unsaved() {
    let level = LevelFolder::new();
    let mut harness = level.open_editor();
    fs::write(&level.file, LEVEL.replace('9', "21")).unwrap();
    // Once the change is loaded, Undo goes back to the old text. That is unsaved work, so a draft
    // appears.
    harness.await_threads(|harness| {
        control_key(harness, ButtonState::Pressed);
        type_text(harness, "z");
        harness.frames(3);
        level.drafts().exists()
    });
    type_text(&mut harness, "y");
    control_key(&mut harness, ButtonState::Released);
    click(&mut harness, NAME_FIELD);
    type_text(&mut harness, "Tuned");
    assert_eq!(
        level.save(&mut harness),
        "(name: \"Tuned\", moves: 21, size: (5, 5))"
    );
}
