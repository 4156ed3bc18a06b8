//! What is heard when, and how loud.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::speaker::{Music, Request, Speaker, Tune};
use crate::game::{
    messages::{Cue, Sound},
    player::Profile,
    runtime::{Lifecycle, Wakefulness},
    schedule::Screen,
};

const SCALE_SEMITONES: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];
/// The same sound does not start again within this many seconds, so that a big clear does not roar.
const LEAST_GAP: f32 = 0.07;
/// A sound is softer for each that began within this many seconds.
const CROWDING: f32 = 0.25;
/// Room for sounds to overlap without clipping.
const HEADROOM: f32 = 0.7;

#[derive(Default)]
pub struct Queue {
    waiting: Vec<Cue>,
    /// What has just begun, and when.
    recent: VecDeque<(Sound, f32)>,
}

pub fn play_effects(
    mut cues: MessageReader<Cue>,
    (speaker, profile, time): (Res<Speaker>, Res<Profile>, Res<Time>),
    mut wakefulness: ResMut<Wakefulness>,
    mut queue: Local<Queue>,
) {
    let (Queue { waiting, recent }, now) = (&mut *queue, time.elapsed_secs());
    let gain = profile.settings.gain(profile.settings.effects) * HEADROOM;
    recent.retain(|&(_, at)| now - at < CROWDING);
    waiting
        .iter_mut()
        .for_each(|cue| cue.delay -= time.delta_secs());
    waiting.extend(cues.read().filter(|_| gain > 0.0));
    for Cue { sound, step, .. } in waiting.extract_if(.., |cue| cue.delay <= 0.0) {
        if recent
            .iter()
            .any(|&(other, at)| other == sound && now - at < LEAST_GAP)
        {
            continue;
        }
        let speed = (SCALE_SEMITONES[step.min(7) as usize] / 12.0).exp2()
            * rand::random_range(0.993..1.007);
        let gain = gain * rand::random_range(0.88..1.0) / (1.0 + 0.5 * recent.len() as f32).sqrt();
        speaker.ask(Request::Effect { sound, speed, gain });
        recent.push_back((sound, now));
    }
    if !waiting.is_empty() {
        wakefulness.stay_awake();
    }
}

pub fn play_music(
    (speaker, profile, screen): (Res<Speaker>, Res<Profile>, Res<State<Screen>>),
    mut playing: Local<Option<Music>>,
) {
    let tune = match screen.get() {
        Screen::Loading | Screen::Editor => None,
        Screen::Welcome | Screen::Map => Some(Tune::Menu),
        Screen::Level => Some(Tune::Play),
    };
    let gain = profile.settings.gain(profile.settings.music);
    let music = tune.filter(|_| gain > 0.0).map(|tune| Music { tune, gain });
    if std::mem::replace(&mut *playing, music) != music {
        speaker.ask(Request::Music(music));
    }
}

pub fn follow_lifecycle(speaker: Res<Speaker>, lifecycle: Res<Lifecycle>) {
    if lifecycle.is_changed() {
        speaker.ask(if lifecycle.suspended {
            Request::Close
        } else {
            Request::Open
        });
    }
}
