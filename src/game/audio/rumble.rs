//! Heavy sounds are also felt, on a gamepad or a phone.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

#[cfg(phone)]
use crate::game::runtime::{LauncherRequest, ask_launcher};
use crate::game::{
    messages::{Cue, Sound},
    player::Profile,
};

const RUMBLE_TIME: Duration = Duration::from_millis(120);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Light,
    Heavy,
}

impl Strength {
    fn of(sound: Sound) -> Option<Self> {
        match sound {
            Sound::Wrapped | Sound::Combo | Sound::Rainbow | Sound::Hammer => Some(Self::Heavy),
            Sound::Stripe | Sound::MatchBig | Sound::PopBig | Sound::Miss => Some(Self::Light),
            _ => None,
        }
    }

    /// From 0 to 1.
    fn intensity(self) -> f32 {
        match self {
            Self::Light => 0.35,
            Self::Heavy => 0.8,
        }
    }

    #[cfg(phone)]
    fn on_phone(self) -> LauncherRequest {
        match self {
            Self::Light => LauncherRequest::LightTap,
            Self::Heavy => LauncherRequest::HeavyTap,
        }
    }
}

pub fn rumble(
    mut cues: MessageReader<Cue>,
    profile: Res<Profile>,
    gamepads: Query<Entity, With<Gamepad>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let Some(strength) = cues.read().filter_map(|cue| Strength::of(cue.sound)).max() else {
        return;
    };
    if !profile.settings.vibration {
        return;
    }
    for gamepad in &gamepads {
        requests.write(GamepadRumbleRequest::Add {
            gamepad,
            intensity: GamepadRumbleIntensity::weak_motor(strength.intensity()),
            duration: RUMBLE_TIME,
        });
    }
    #[cfg(phone)]
    ask_launcher(strength.on_phone());
    #[cfg(web)]
    crate::game::runtime::page::vibrate(strength.intensity());
}
