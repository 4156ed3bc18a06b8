//! Mouse, touch, keyboard and gamepad all become the same few intents.

mod buttons;
mod pointer;

use bevy::prelude::*;

use super::{
    messages::Action,
    schedule::{Step, Stepped},
};
use crate::rules::Direction;

/// Points are in the window's logical pixels.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Press(Vec2),
    /// The pointer moved, pressed or not.
    Point(Vec2),
    Release(Vec2),
    /// The press came to nothing.
    Cancel,
    Scroll(f32),
    Step(Direction),
    /// Focus on the next button.
    Cycle,
    Confirm,
    Shortcut(Action),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>().add_step(
        Step::ReadDevices,
        (pointer::read, buttons::read_keys, buttons::read_gamepads),
    );
}
