//! Effects, music and rumble. With no audio device, all of it passes in silence.
//!
//! `mixing` decides what is heard, and tells an `AudioOutput`. Only `system`, which is the one for
//! desktops and phones, knows how sound is played.

mod mixing;
mod output;
mod rumble;
mod system;

use bevy::{prelude::*, winit::WinitPlugin};

use self::{output::Speaker, system::SystemOutput};
use super::schedule::{Step, Stepped};

pub fn plugin(app: &mut App) {
    // A game with no window is a test or a benchmark, and keeps quiet.
    if !app.is_plugin_added::<WinitPlugin>() {
        return;
    }
    app.insert_resource(Speaker(Box::new(SystemOutput::start())));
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
