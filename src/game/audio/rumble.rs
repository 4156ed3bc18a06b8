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

pub fn rumble(
    mut cues: MessageReader<Cue>,
    profile: Res<Profile>,
    gamepads: Query<Entity, With<Gamepad>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let strength = |cue: &Cue| match cue.sound {
        Sound::Wrapped | Sound::Combo | Sound::Rainbow | Sound::Hammer => Some(0.8),
        Sound::Stripe | Sound::MatchBig | Sound::PopBig | Sound::Miss => Some(0.35),
        _ => None,
    };
    if let Some(strength) = cues
        .read()
        .filter_map(strength)
        .reduce(f32::max)
        .filter(|_| profile.settings.vibration)
    {
        let (intensity, duration) = (
            GamepadRumbleIntensity::weak_motor(strength),
            Duration::from_millis(120),
        );
        requests.write_batch(gamepads.iter().map(|gamepad| GamepadRumbleRequest::Add {
            gamepad,
            intensity,
            duration,
        }));
        #[cfg(not(desktop))]
        ask_launcher(if strength > 0.5 {
            LauncherRequest::HeavyTap
        } else {
            LauncherRequest::LightTap
        });
    }
}
