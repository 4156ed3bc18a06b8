//! Effects, music and rumble. With no audio device, all of it passes in silence.

mod device;
mod mixing;
mod rumble;
mod speaker;

use bevy::{prelude::*, winit::WinitPlugin};

use self::speaker::Speaker;
use super::schedule::{Step, Stepped};

pub fn plugin(app: &mut App) {
    // A game with no window is a test or a benchmark, and keeps quiet.
    if app.is_plugin_added::<WinitPlugin>() {
        app.insert_resource(Speaker::start());
        app.add_step(
            Step::PlaySound,
            (
                mixing::follow_lifecycle,
                mixing::play_effects,
                mixing::play_music,
                rumble::rumble,
            ),
        );
    }
}
