//! What a gamepad's buttons and stick mean. All connected gamepads count as one.

use bevy::prelude::*;

use super::Intent;
use crate::{
    game::{
        messages::{LevelCommand, Navigation},
        runtime::Wakefulness,
    },
    rules::Direction,
};

/// How far the stick must lean to count, where 1 is all the way.
const STICK_THRESHOLD: f32 = 0.55;
/// Seconds before a held direction first repeats.
const REPEAT_DELAY: f32 = 0.35;
/// Seconds between its later repeats.
const REPEAT_INTERVAL: f32 = 0.12;

pub struct HeldDirection {
    direction: Direction,
    seconds_to_repeat: f32,
}

pub fn read(
    gamepads: Query<&Gamepad>,
    time: Res<Time>,
    mut intents: MessageWriter<Intent>,
    mut wakefulness: ResMut<Wakefulness>,
    mut held: Local<Option<HeldDirection>>,
) {
    for (button, intent) in bindings() {
        if gamepads.iter().any(|gamepad| gamepad.just_pressed(button)) {
            intents.write(intent);
        }
    }

    let push = gamepads
        .iter()
        .map(|gamepad| gamepad.dpad() + gamepad.left_stick())
        .sum();
    let Some(direction) = direction_of(push) else {
        *held = None;
        return;
    };
    wakefulness.stay_awake();
    match &mut *held {
        Some(held) if held.direction == direction => {
            held.seconds_to_repeat -= time.delta_secs();
            if held.seconds_to_repeat <= 0.0 {
                held.seconds_to_repeat = REPEAT_INTERVAL;
                intents.write(Intent::Step(direction));
            }
        }
        _ => {
            *held = Some(HeldDirection {
                direction,
                seconds_to_repeat: REPEAT_DELAY,
            });
            intents.write(Intent::Step(direction));
        }
    }
}

fn bindings() -> [(GamepadButton, Intent); 6] {
    [
        (GamepadButton::South, Intent::Confirm),
        (GamepadButton::East, Intent::shortcut(Navigation::Back)),
        (GamepadButton::Start, Intent::shortcut(Navigation::Back)),
        (GamepadButton::North, Intent::shortcut(LevelCommand::Hint)),
        (GamepadButton::West, Intent::shortcut(LevelCommand::Undo)),
        (GamepadButton::RightTrigger, Intent::Cycle),
    ]
}

/// The direction nearest to a push, whose `y` points up. `None` if the push is too slight.
fn direction_of(push: Vec2) -> Option<Direction> {
    if push.length() < STICK_THRESHOLD {
        return None;
    }
    let is_sideways = push.x.abs() > push.y.abs();
    Some(match is_sideways {
        true if push.x > 0.0 => Direction::Right,
        true => Direction::Left,
        false if push.y > 0.0 => Direction::Up,
        false => Direction::Down,
    })
}
