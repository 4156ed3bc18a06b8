//! The audio output of a browser. The page decodes and mixes, away from the game's thread.

use super::output::{AudioOutput, Effect, Music};
use crate::game::runtime::page;

pub struct BrowserOutput;

/// The page opens and closes the device by itself: a browser allows sound only from within a tap's
/// own handler, and gives a hidden tab no frame in which to stop it.
impl AudioOutput for BrowserOutput {
    fn open(&self) {}

    fn close(&self) {}

    fn play(&self, effect: Effect) {
        page::play_effect(&effect.sound.to_string(), effect.speed, effect.gain);
    }

    fn set_music(&self, music: Option<Music>) {
        match music {
            Some(Music { tune, gain }) => page::set_music(Some(tune.to_string()), gain),
            None => page::set_music(None, 0.0),
        }
    }
}
