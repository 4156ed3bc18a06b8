//! Mouse, touch, keyboard and gamepad all become the same few intents.

mod gamepad;
mod intent;
mod keyboard;
mod pointer;

use bevy::prelude::*;
pub use intent::Intent;

use super::schedule::{Step, Stepped};

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>();
    app.add_step(
        Step::ReadDevices,
        (pointer::read, keyboard::read, gamepad::read),
    );
}
