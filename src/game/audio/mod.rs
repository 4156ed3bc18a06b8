//! Effects, music and rumble. With no audio device, all of it passes in silence.

mod device;
mod mixing;
mod rumble;
mod speaker;

use bevy::{prelude::*, winit::WinitPlugin};
use strum::{Display, VariantArray};

use self::speaker::Speaker;
use super::schedule::{Stage, Staged};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Sound {
    Button, Focus, Back, Select, Swap, Refuse, Match, MatchBig, Land, SpecialMade, Stripe, Wrapped, Rainbow, Bee, Combo,
    Ice, Lock, Frosting, Chocolate, ChocolateGrow, Jelly, Swirl, Cherry, Portal, Conveyor, Fuse, Pop, PopBig, Cross, Miss,
    Tick, Shuffle, Hammer, Booster, Undo, Hint, Goal, GoalDone, Cheer, Start, Win, Lose, Achievement,
    #[strum(serialize = "star-1")] FirstStar,
    #[strum(serialize = "star-2")] SecondStar,
    #[strum(serialize = "star-3")] ThirdStar,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct Cue {
    pub sound: Sound,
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

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>();
    // A game with no window is a test or a benchmark, and keeps quiet.
    if app.is_plugin_added::<WinitPlugin>() {
        app.insert_resource(Speaker::start());
        app.add_to(
            Stage::Feedback,
            (
                mixing::follow_lifecycle,
                mixing::play_effects,
                mixing::play_music,
                rumble::rumble,
            ),
        );
    }
}
