//! Heavy sounds are also felt, on a gamepad or a phone.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

#[cfg(not(desktop))]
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

    fn on_gamepad(self) -> GamepadRumbleIntensity {
        GamepadRumbleIntensity::weak_motor(match self {
            Self::Light => 0.35,
            Self::Heavy => 0.8,
        })
    }

    #[cfg(not(desktop))]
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
            intensity: strength.on_gamepad(),
            duration: RUMBLE_TIME,
        });
    }
    #[cfg(not(desktop))]
    ask_launcher(strength.on_phone());
}
