//! The sounds that a feature can ask for.

use bevy::prelude::*;
use strum::{Display, VariantArray};

/// Each is a file of `assets/sound`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Sound {
    Button,
    Focus,
    Back,
    Select,
    Swap,
    Refuse,
    Match,
    MatchBig,
    Land,
    SpecialMade,
    Stripe,
    Wrapped,
    Rainbow,
    Bee,
    Combo,
    Ice,
    Lock,
    Frosting,
    Chocolate,
    ChocolateGrow,
    Jelly,
    Swirl,
    Cherry,
    Portal,
    Conveyor,
    Fuse,
    Pop,
    PopBig,
    Cross,
    Miss,
    Tick,
    Shuffle,
    Hammer,
    Booster,
    Undo,
    Hint,
    Goal,
    GoalDone,
    Cheer,
    Start,
    Win,
    Lose,
    Achievement,
    #[strum(serialize = "star-1")]
    FirstStar,
    #[strum(serialize = "star-2")]
    SecondStar,
    #[strum(serialize = "star-3")]
    ThirdStar,
}

/// Asks for a sound.
#[derive(Message, Clone, Copy, Debug)]
pub struct Cue {
    pub sound: Sound,
    /// Seconds until it plays.
    pub delay: f32,
    /// Steps up the major scale.
    pub step: u32,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self {
            sound,
            delay: 0.0,
            step: 0,
        }
    }
}
