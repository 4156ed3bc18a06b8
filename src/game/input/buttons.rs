//! The keyboard and gamepads.

use bevy::{input::keyboard::Key, prelude::*, window::WindowEvent};

use super::Intent;
use crate::{
    game::{platform::Wakefulness, save::Setting, ui::Order},
    rules::Direction,
};

const STICK_THRESHOLD: f32 = 0.55;
/// Seconds before a held direction repeats, and between repeats.
const REPEAT: (f32, f32) = (0.35, 0.12);

pub fn read_keys(mut events: MessageReader<WindowEvent>, mut intents: MessageWriter<Intent>) {
    for event in events.read() {
        let WindowEvent::KeyboardInput(key) = event else { continue };
        let intent = match key.key_code {
            _ if !key.state.is_pressed() => continue,
            KeyCode::ArrowUp | KeyCode::KeyW => Intent::Step(Direction::Up),
            KeyCode::ArrowDown | KeyCode::KeyS => Intent::Step(Direction::Down),
            KeyCode::ArrowLeft | KeyCode::KeyA => Intent::Step(Direction::Left),
            KeyCode::ArrowRight | KeyCode::KeyD => Intent::Step(Direction::Right),
            _ if key.repeat => continue,
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Intent::Confirm,
            KeyCode::Tab => Intent::Cycle,
            KeyCode::Escape => Intent::Shortcut(Order::Back),
            // Android's back button.
            _ if key.logical_key == Key::BrowserBack => Intent::Shortcut(Order::Back),
            KeyCode::KeyH => Intent::Shortcut(Order::Hint),
            KeyCode::KeyU => Intent::Shortcut(Order::Undo),
            KeyCode::F11 => Intent::Shortcut(Order::Change(Setting::FullScreen)),
            _ => continue,
        };
        intents.write(intent);
    }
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
        (GamepadButton::East, Intent::Shortcut(Order::Back)),
        (GamepadButton::Start, Intent::Shortcut(Order::Back)),
        (GamepadButton::North, Intent::Shortcut(Order::Hint)),
        (GamepadButton::West, Intent::Shortcut(Order::Undo)),
        (GamepadButton::RightTrigger, Intent::Cycle),
    ];
    intents.write_batch(
        bindings
            .into_iter()
            .filter(|&(button, _)| gamepads.iter().any(|gamepad| gamepad.just_pressed(button)))
            .map(|(_, intent)| intent),
    );

    let push: Vec2 = gamepads.iter().map(|gamepad| gamepad.dpad() + gamepad.left_stick()).sum();
    let direction = match (push.x.abs() > push.y.abs(), push.x > 0.0, push.y > 0.0) {
        _ if push.length() < STICK_THRESHOLD => return *held = None,
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Up,
        (false, _, false) => Direction::Down,
    };
    wakefulness.stay_awake();
    let due = held.filter(|&(way, _)| way == direction).map(|(_, due)| due - time.delta_secs());
    if due.is_none_or(|due| due <= 0.0) {
        intents.write(Intent::Step(direction));
    }
    *held = Some((direction, due.map_or(REPEAT.0, |due| if due <= 0.0 { REPEAT.1 } else { due })));
}
