//! What each key means.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};

use super::Intent;
use crate::{
    game::{
        messages::{LevelCommand, Navigation},
        player::Setting,
    },
    rules::Direction,
};

pub fn read(mut events: MessageReader<WindowEvent>, mut intents: MessageWriter<Intent>) {
    for event in events.read() {
        if let WindowEvent::KeyboardInput(key) = event
            && let Some(intent) = intent_of(key)
        {
            intents.write(intent);
        }
    }
}

fn intent_of(key: &KeyboardInput) -> Option<Intent> {
    if !key.state.is_pressed() {
        return None;
    }
    let intent = by_label(&key.logical_key).or_else(|| by_position(key))?;
    // Only a direction repeats while its key is held.
    if key.repeat && !matches!(intent, Intent::Step(_)) {
        return None;
    }
    Some(intent)
}

/// What a key means by what the layout makes of it: H is for hint wherever H is.
fn by_label(key: &Key) -> Option<Intent> {
    Some(match key {
        Key::ArrowUp => Intent::Step(Direction::Up),
        Key::ArrowDown => Intent::Step(Direction::Down),
        Key::ArrowLeft => Intent::Step(Direction::Left),
        Key::ArrowRight => Intent::Step(Direction::Right),
        Key::Enter | Key::Space => Intent::Confirm,
        Key::Tab => Intent::Cycle,
        // Android's back button arrives as `BrowserBack`.
        Key::Escape | Key::BrowserBack => Intent::shortcut(Navigation::Back),
        Key::F11 => Intent::shortcut(Navigation::Change(Setting::FullScreen)),
        Key::Character(letter) if letter.eq_ignore_ascii_case("h") => {
            Intent::shortcut(LevelCommand::Hint)
        }
        Key::Character(letter) if letter.eq_ignore_ascii_case("u") => {
            Intent::shortcut(LevelCommand::Undo)
        }
        _ => return None,
    })
}

/// What a key means by where it is: W, A, S and D make a shape, and so do the keypad's arrows.
fn by_position(key: &KeyboardInput) -> Option<Intent> {
    // A layout with no Latin letters, such as Russian, has H and U printed where a US one does.
    let is_other_alphabet =
        matches!(&key.logical_key, Key::Character(letter) if !letter.is_ascii());
    Some(match key.key_code {
        KeyCode::KeyW | KeyCode::Numpad8 => Intent::Step(Direction::Up),
        KeyCode::KeyS | KeyCode::Numpad2 => Intent::Step(Direction::Down),
        KeyCode::KeyA | KeyCode::Numpad4 => Intent::Step(Direction::Left),
        KeyCode::KeyD | KeyCode::Numpad6 => Intent::Step(Direction::Right),
        KeyCode::KeyH if is_other_alphabet => Intent::shortcut(LevelCommand::Hint),
        KeyCode::KeyU if is_other_alphabet => Intent::shortcut(LevelCommand::Undo),
        _ => return None,
    })
}
