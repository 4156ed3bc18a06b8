//! All that the game needs of a platform's audio.

use bevy::prelude::*;
use strum::Display;

use crate::game::messages::Sound;

/// One playing of a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub sound: Sound,
    /// 1 is as it was recorded, and 2 is an octave higher.
    pub speed: f32,
    pub gain: f32,
}

/// It displays as the name of its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Tune {
    #[strum(to_string = "music-menu")]
    Menu,
    #[strum(to_string = "music-play")]
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Music {
    pub tune: Tune,
    pub gain: f32,
}

/// Plays sound. Every call returns at once, and none fails: what cannot be played is silence.
pub trait AudioOutput: Send + Sync {
    /// Takes the audio device, as soon as there is one. An output begins closed.
    fn open(&self);

    /// Gives the device back to the system.
    fn close(&self);

    fn play(&self, effect: Effect);

    /// Loops this music whenever the output is open. A change of gain does not start it again.
    fn set_music(&self, music: Option<Music>);
}

/// The output that is in use.
#[derive(Resource, Deref)]
pub struct Speaker(pub Box<dyn AudioOutput>);
