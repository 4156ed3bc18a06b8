//! What is heard when, and how loud.

use std::ops::Range;

use bevy::prelude::*;

use super::output::{Effect, Music, Speaker, Tune};
use crate::game::{
    messages::{Cue, Sound},
    player::Profile,
    runtime::{Lifecycle, Wakefulness},
    schedule::Screen,
};

/// The steps of the major scale, in semitones.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];
const SEMITONES_IN_OCTAVE: f32 = 12.0;
/// The same sound does not start again within this many seconds, so that a big clear does not roar.
const LEAST_GAP: f32 = 0.07;
/// A sound is softer for each that began within this many seconds.
const RECENT_SECONDS: f32 = 0.25;
/// How much each of those counts against it.
const WEIGHT_OF_RECENT: f32 = 0.5;
/// Room for sounds to overlap without clipping.
const HEADROOM: f32 = 0.7;
/// No two playings are quite alike, so that a run of them does not sound like a machine.
const SPEED_VARIATION: Range<f32> = 0.993..1.007;
const GAIN_VARIATION: Range<f32> = 0.88..1.0;

/// The effects that are about to start, and those that just have.
#[derive(Default)]
pub struct EffectQueue {
    waiting: Vec<Cue>,
    recent: Vec<Started>,
}

struct Started {
    sound: Sound,
    /// In seconds of the game's time.
    at: f32,
}

impl EffectQueue {
    fn pass_time(&mut self, time: &Time) {
        let now = time.elapsed_secs();
        self.recent
            .retain(|started| now - started.at < RECENT_SECONDS);
        for cue in &mut self.waiting {
            cue.delay -= time.delta_secs();
        }
    }

    fn take_due(&mut self) -> Vec<Cue> {
        let due = self.waiting.extract_if(.., |cue| cue.delay <= 0.0);
        due.collect()
    }

    fn has_just_started(&self, sound: Sound, now: f32) -> bool {
        self.recent
            .iter()
            .any(|started| started.sound == sound && now - started.at < LEAST_GAP)
    }

    /// Chooses the pitch and the gain of a cue, and counts it as started.
    fn start(&mut self, cue: Cue, full_gain: f32, now: f32) -> Effect {
        let sound = cue.sound;
        let semitones = SCALE[(cue.step as usize).min(SCALE.len() - 1)];
        let speed = (semitones / SEMITONES_IN_OCTAVE).exp2() * rand::random_range(SPEED_VARIATION);
        let crowding = (1.0 + WEIGHT_OF_RECENT * self.recent.len() as f32).sqrt();
        let gain = full_gain * rand::random_range(GAIN_VARIATION) / crowding;
        self.recent.push(Started { sound, at: now });
        Effect { sound, speed, gain }
    }
}

pub fn play_effects(
    mut cues: MessageReader<Cue>,
    speaker: Res<Speaker>,
    profile: Res<Profile>,
    time: Res<Time>,
    mut wakefulness: ResMut<Wakefulness>,
    mut queue: Local<EffectQueue>,
) {
    let now = time.elapsed_secs();
    let gain = profile.settings.gain(profile.settings.effects) * HEADROOM;
    queue.pass_time(&time);
    if gain > 0.0 {
        queue.waiting.extend(cues.read());
    } else {
        cues.clear();
    }
    for cue in queue.take_due() {
        if !queue.has_just_started(cue.sound, now) {
            speaker.play(queue.start(cue, gain, now));
        }
    }
    if !queue.waiting.is_empty() {
        wakefulness.stay_awake();
    }
}

pub fn play_music(
    speaker: Res<Speaker>,
    profile: Res<Profile>,
    screen: Res<State<Screen>>,
    mut playing: Local<Option<Music>>,
) {
    let gain = profile.settings.gain(profile.settings.music);
    let wanted = match tune_of(*screen.get()) {
        Some(tune) if gain > 0.0 => Some(Music { tune, gain }),
        _ => None,
    };
    if wanted != *playing {
        speaker.set_music(wanted);
        *playing = wanted;
    }
}

fn tune_of(screen: Screen) -> Option<Tune> {
    match screen {
        Screen::Loading | Screen::Editor => None,
        Screen::Welcome | Screen::Map => Some(Tune::Menu),
        Screen::Level => Some(Tune::Play),
    }
}

/// The lifecycle also counts as changed in the first frame, which opens the output at launch.
pub fn follow_lifecycle(speaker: Res<Speaker>, lifecycle: Res<Lifecycle>) {
    if !lifecycle.is_changed() {
        return;
    }
    if lifecycle.suspended {
        speaker.close();
    } else {
        speaker.open();
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::mpsc::{Sender, channel},
        time::Duration,
    };

    use super::*;
    use crate::game::audio::output::AudioOutput;

    /// An output with no device, which passes on the sound of each effect.
    struct Listener(Sender<Sound>);

    impl AudioOutput for Listener {
        fn open(&self) {}

        fn close(&self) {}

        fn play(&self, effect: Effect) {
            self.0.send(effect.sound).unwrap();
        }

        fn set_music(&self, _: Option<Music>) {}
    }

    #[test]
    fn a_sound_waits_for_its_delay_and_does_not_start_twice_at_once() {
        let (sender, heard) = channel();
        let mut app = App::new();
        app.insert_resource(Speaker(Box::new(Listener(sender))))
            .init_resource::<Profile>()
            .init_resource::<Time>()
            .init_resource::<Wakefulness>()
            .add_message::<Cue>()
            .add_systems(Update, play_effects);
        let at_once = Cue::from(Sound::Stripe);
        let later = Cue {
            delay: 0.5,
            ..Sound::Combo.into()
        };
        app.world_mut()
            .write_message_batch([at_once, later, at_once]);
        app.update();
        assert_eq!(Vec::from_iter(heard.try_iter()), [Sound::Stripe]);

        let mut time = app.world_mut().resource_mut::<Time>();
        time.advance_by(Duration::from_secs(1));
        app.update();
        assert_eq!(Vec::from_iter(heard.try_iter()), [Sound::Combo]);
    }
}
