//! Effects, music and rumble. With no audio device, all of it passes in silence.
//!
//! `mixing` decides what is heard, and tells an `AudioOutput`. Only those know how sound is played:
//! `system` on desktops and phones, and `browser`.

#[cfg(web)]
mod browser;
mod mixing;
mod output;
mod rumble;
#[cfg(not(web))]
mod system;

use bevy::{prelude::*, winit::WinitPlugin};

use self::output::Speaker;
use super::schedule::{Step, Stepped};

pub fn plugin(app: &mut App) {
    // A game with no window is a test or a benchmark, and keeps quiet.
    if !app.is_plugin_added::<WinitPlugin>() {
        return;
    }
    #[cfg(web)]
    let output = browser::BrowserOutput;
    #[cfg(not(web))]
    let output = system::SystemOutput::start();
    app.insert_resource(Speaker(Box::new(output)));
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
