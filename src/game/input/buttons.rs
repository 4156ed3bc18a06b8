//! The keyboard and gamepads.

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
        runtime::Wakefulness,
    },
    rules::Direction,
};

const STICK_THRESHOLD: f32 = 0.55;
/// Seconds before a held direction repeats, and between repeats.
const REPEAT: (f32, f32) = (0.35, 0.12);

pub fn read_keys(mut events: MessageReader<WindowEvent>, mut intents: MessageWriter<Intent>) {
    for event in events.read() {
        let WindowEvent::KeyboardInput(key) = event else {
            continue;
        };
        if key.state.is_pressed() {
            let intent = by_label(&key.logical_key).or_else(|| by_place(key));
            intents.write_batch(
                intent.filter(|intent| !key.repeat || matches!(intent, Intent::Step(_))),
            );
        }
    }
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
        // The second is Android's back button.
        Key::Escape | Key::BrowserBack => Intent::Shortcut(Navigation::Back.into()),
        Key::F11 => Intent::Shortcut(Navigation::Change(Setting::FullScreen).into()),
        Key::Character(letter) if letter.eq_ignore_ascii_case("h") => {
            Intent::Shortcut(LevelCommand::Hint.into())
        }
        Key::Character(letter) if letter.eq_ignore_ascii_case("u") => {
            Intent::Shortcut(LevelCommand::Undo.into())
        }
        _ => return None,
    })
}

/// What a key means by where it is: W, A, S and D make a shape, and so do the keypad's arrows.
fn by_place(key: &KeyboardInput) -> Option<Intent> {
    // A layout with no Latin letters, such as Russian, has H and U printed where a US keyboard does.
    let is_other_alphabet =
        matches!(&key.logical_key, Key::Character(letter) if !letter.is_ascii());
    Some(match key.key_code {
        KeyCode::KeyW | KeyCode::Numpad8 => Intent::Step(Direction::Up),
        KeyCode::KeyS | KeyCode::Numpad2 => Intent::Step(Direction::Down),
        KeyCode::KeyA | KeyCode::Numpad4 => Intent::Step(Direction::Left),
        KeyCode::KeyD | KeyCode::Numpad6 => Intent::Step(Direction::Right),
        KeyCode::KeyH if is_other_alphabet => Intent::Shortcut(LevelCommand::Hint.into()),
        KeyCode::KeyU if is_other_alphabet => Intent::Shortcut(LevelCommand::Undo.into()),
        _ => return None,
    })
}

pub fn read_gamepads(
    gamepads: Query<&Gamepad>,
    time: Res<Time>,
    mut intents: MessageWriter<Intent>,
    mut wakefulness: ResMut<Wakefulness>,
    mut held: Local<Option<(Direction, f32)>>,
) {
    let bindings = [
        (GamepadButton::South, Intent::Confirm),
        (
            GamepadButton::East,
            Intent::Shortcut(Navigation::Back.into()),
        ),
        (
            GamepadButton::Start,
            Intent::Shortcut(Navigation::Back.into()),
        ),
        (
            GamepadButton::North,
            Intent::Shortcut(LevelCommand::Hint.into()),
        ),
        (
            GamepadButton::West,
            Intent::Shortcut(LevelCommand::Undo.into()),
        ),
        (GamepadButton::RightTrigger, Intent::Cycle),
    ];
    intents.write_batch(
        bindings
            .into_iter()
            .filter(|&(button, _)| gamepads.iter().any(|gamepad| gamepad.just_pressed(button)))
            .map(|(_, intent)| intent),
    );

    let push: Vec2 = gamepads
        .iter()
        .map(|gamepad| gamepad.dpad() + gamepad.left_stick())
        .sum();
    let direction = match (push.x.abs() > push.y.abs(), push.x > 0.0, push.y > 0.0) {
        _ if push.length() < STICK_THRESHOLD => return *held = None,
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Up,
        (false, _, false) => Direction::Down,
    };
    wakefulness.stay_awake();
    let due = held
        .filter(|&(way, _)| way == direction)
        .map(|(_, due)| due - time.delta_secs());
    if due.is_none_or(|due| due <= 0.0) {
        intents.write(Intent::Step(direction));
    }
    *held = Some((
        direction,
        due.map_or(REPEAT.0, |due| if due <= 0.0 { REPEAT.1 } else { due }),
    ));
}
