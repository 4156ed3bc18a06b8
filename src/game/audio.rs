//! Effects, music and rumble. With no audio device, all of it passes in silence.

use std::time::Duration;

use bevy::{
    audio::{AddAudioSource, AudioPlugin, ChannelCount, Decodable, Sample, SampleRate, Source, Volume},
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};
use strum::{Display, VariantArray};

use super::{
    platform::{Lifecycle, Wakefulness},
    save::Profile,
    schedule::{Screen, Stage, Staged},
};
use crate::art::asset;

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
        Self { sound, delay: 0.0, step: 0 }
    }
}

const VOICES: usize = 10;
const SCALE_SEMITONES: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];
/// The same sound does not start again within this many seconds, so that a big clear does not roar.
const LEAST_GAP: f32 = 0.07;
/// Room for sounds to overlap without clipping.
const HEADROOM: f32 = 0.7;

#[derive(Resource)]
struct Mixer {
    sounds: Vec<Handle<AudioSource>>,
    tunes: [Handle<Tune>; 2],
    voices: [Entity; VOICES],
    music: Entity,
}

/// Music that loops by decoding again. Bevy's own looping would keep it all decoded, in tens of megabytes.
#[derive(Asset, TypePath, Clone)]
struct Tune(AudioSource);

struct Looping(Tune, <AudioSource as Decodable>::Decoder);

impl Decodable for Tune {
    type Decoder = Looping;

    fn decoder(&self) -> Looping {
        Looping(self.clone(), self.0.decoder())
    }
}

impl Iterator for Looping {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.1.next().or_else(|| {
            *self = self.0.decoder();
            self.1.next()
        })
    }
}

impl Source for Looping {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.1.channels()
    }

    fn sample_rate(&self) -> SampleRate {
        self.1.sample_rate()
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>();
    if !app.is_plugin_added::<AudioPlugin>() {
        return;
    }
    let world = app.add_audio_source::<Tune>().world_mut();
    let load = |name: &str| AudioSource { bytes: asset(&format!("sound/{name}.ogg")).into() };
    let mixer = Mixer {
        sounds: Sound::VARIANTS.iter().map(|sound| world.add_asset(load(&sound.to_string()))).collect(),
        tunes: ["music-menu", "music-play"].map(|name| world.add_asset(Tune(load(name)))),
        voices: std::array::from_fn(|_| world.spawn_empty().id()),
        music: world.spawn_empty().id(),
    };
    app.insert_resource(mixer).add_to(Stage::Feedback, (play_effects, rumble, play_music));
}

#[derive(Default)]
struct Queue {
    waiting: Vec<Cue>,
    /// What each voice last played, and when.
    played: [Option<(Sound, f32)>; VOICES],
    next_voice: usize,
}

fn play_effects(
    mut cues: MessageReader<Cue>,
    (mixer, profile, time): (Res<Mixer>, Res<Profile>, Res<Time>),
    mut wakefulness: ResMut<Wakefulness>,
    mut commands: Commands,
    mut queue: Local<Queue>,
) {
    let (Queue { waiting, played, next_voice }, now) = (&mut *queue, time.elapsed_secs());
    let gain = profile.settings.gain(profile.settings.effects) * HEADROOM;
    waiting.iter_mut().for_each(|cue| cue.delay -= time.delta_secs());
    waiting.extend(cues.read().filter(|_| gain > 0.0));
    for cue in waiting.extract_if(.., |cue| cue.delay <= 0.0) {
        if played.iter().flatten().any(|&(sound, at)| sound == cue.sound && now - at < LEAST_GAP) {
            continue;
        }
        let crowd = played.iter().flatten().filter(|&&(_, at)| now - at < 0.25).count();
        let speed = (SCALE_SEMITONES[cue.step.min(7) as usize] / 12.0).exp2() * rand::random_range(0.993..1.007);
        let volume = Volume::Linear(gain * rand::random_range(0.88..1.0) / (1.0 + 0.5 * crowd as f32).sqrt());
        let player = (
            AudioPlayer(mixer.sounds[cue.sound as usize].clone()),
            PlaybackSettings::ONCE.with_speed(speed).with_volume(volume),
        );
        commands.entity(mixer.voices[*next_voice]).remove::<AudioSink>().insert(player);
        played[*next_voice] = Some((cue.sound, now));
        *next_voice = (*next_voice + 1) % VOICES;
    }
    if !waiting.is_empty() {
        wakefulness.stay_awake();
    }
}

fn rumble(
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
    if let Some(strength) = cues.read().filter_map(strength).reduce(f32::max).filter(|_| profile.settings.vibration) {
        let (intensity, duration) = (GamepadRumbleIntensity::weak_motor(strength), Duration::from_millis(120));
        requests.write_batch(gamepads.iter().map(|gamepad| GamepadRumbleRequest::Add { gamepad, intensity, duration }));
        #[cfg(not(desktop))]
        super::platform::ask_launcher(if strength > 0.5 {
            super::platform::Request::HeavyTap
        } else {
            super::platform::Request::LightTap
        });
    }
}

fn play_music(
    (mixer, profile, lifecycle, screen): (Res<Mixer>, Res<Profile>, Res<Lifecycle>, Res<State<Screen>>),
    mut sinks: Query<&mut AudioSink>,
    mut commands: Commands,
    mut playing: Local<Option<usize>>,
) {
    let gain = profile.settings.gain(profile.settings.music);
    let tune = (gain > 0.0 && !matches!(screen.get(), Screen::Editor | Screen::Loading))
        .then_some(usize::from(*screen == Screen::Level));
    if std::mem::replace(&mut *playing, tune) != tune {
        let mut music = commands.entity(mixer.music);
        music.remove::<(AudioSink, AudioPlayer<Tune>)>();
        if let Some(tune) = tune {
            music.insert((
                AudioPlayer(mixer.tunes[tune].clone()),
                PlaybackSettings::ONCE.with_volume(Volume::Linear(gain)),
            ));
        }
    }
    if let Some(mut sink) = sinks.get_mut(mixer.music).ok().filter(|_| profile.is_changed()) {
        sink.set_volume(Volume::Linear(gain));
    }
    if lifecycle.is_changed() {
        sinks.iter().for_each(|sink| if lifecycle.suspended { sink.pause() } else { sink.play() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_decodes_and_is_heard() {
        for sound in Sound::VARIANTS {
            let peak = AudioSource { bytes: asset(&format!("sound/{sound}.ogg")).into() }
                .decoder()
                .map(f32::abs)
                .fold(0.0, f32::max);
            assert!((0.01..0.9).contains(&peak), "{sound} peaks at {peak}");
        }
    }

    #[test]
    fn a_tune_starts_again_at_its_end() {
        let source = AudioSource { bytes: asset("sound/win.ogg").into() };
        let once: Vec<_> = source.decoder().collect();
        assert_eq!(Tune(source).decoder().take(2 * once.len()).collect::<Vec<_>>(), once.repeat(2));
    }
}
