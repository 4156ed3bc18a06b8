//! The audio device, on a thread of its own.
//!
//! Bevy's own audio opens its device once, so a phone call or unplugged headphones would silence it for good.

use std::{
    collections::VecDeque,
    io::Cursor,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    time::{Duration, Instant},
};

use bevy::prelude::Resource;
use rodio::{Decoder, Player, Source, mixer::Mixer};
use strum::Display;

use super::device::{Device, SystemHost};
use crate::{art::asset, game::messages::Sound};

const VOICES: usize = 10;
const CHECK_DEVICE_EVERY: Duration = Duration::from_secs(1);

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

pub enum Request {
    Open,
    Close,
    Effect { sound: Sound, speed: f32, gain: f32 },
    Music(Option<Music>),
}

#[derive(Resource)]
pub struct Speaker(Sender<Request>);

impl Speaker {
    pub fn start() -> Self {
        let (requests, inbox) = channel();
        std::thread::spawn(move || serve(inbox));
        Self(requests)
    }

    pub fn ask(&self, request: Request) {
        self.0
            .send(request)
            .expect("the speaker's thread lives as long as the game");
    }
}

fn serve(inbox: Receiver<Request>) {
    let mut device = Device::new(SystemHost);
    let mut band: Option<Band> = None;
    let mut music = None;
    // `None` while the game wants no device.
    let mut next_check: Option<Instant> = None;
    loop {
        match inbox.recv_timeout(next_check.map_or(Duration::MAX, |due| {
            due.saturating_duration_since(Instant::now())
        })) {
            Ok(Request::Open) => next_check = Some(Instant::now()),
            Ok(Request::Close) => {
                device.close();
                next_check = None;
            }
            Ok(Request::Music(wanted)) => music = wanted,
            Ok(Request::Effect { sound, speed, gain }) => {
                if let Some(band) = &mut band {
                    band.play(sound, speed, gain);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if next_check.is_some_and(|due| due <= Instant::now()) {
            band = device.keep_open().map(Band::new).or(band);
            next_check = Some(Instant::now() + CHECK_DEVICE_EVERY);
        }
        band = band.filter(|_| device.is_open());
        if let Some(band) = &mut band {
            band.follow(music);
        }
    }
}

/// What is playing. A player that is dropped falls silent.
struct Band {
    mixer: Mixer,
    voices: VecDeque<Player>,
    music: Option<(Tune, Player)>,
}

impl Band {
    fn new(mixer: Mixer) -> Self {
        Self {
            mixer,
            voices: VecDeque::new(),
            music: None,
        }
    }

    fn start(&self, source: impl Source + Send + 'static, gain: f32) -> Player {
        let (player, output) = Player::new();
        player.set_volume(gain);
        player.append(source);
        self.mixer.add(output);
        player
    }

    fn play(&mut self, sound: Sound, speed: f32, gain: f32) {
        let source = Decoder::new_vorbis(recording(sound)).expect("embedded sounds are Vorbis");
        self.voices.retain(|voice| !voice.empty());
        self.voices.truncate(VOICES - 1);
        self.voices
            .push_front(self.start(source.speed(speed), gain));
    }

    fn follow(&mut self, wanted: Option<Music>) {
        match (wanted, &self.music) {
            (None, _) => self.music = None,
            (Some(Music { tune, gain }), Some((playing, player))) if tune == *playing => {
                player.set_volume(gain)
            }
            (Some(Music { tune, gain }), _) => {
                let source =
                    Decoder::new_looped(recording(tune)).expect("embedded tunes are Vorbis");
                self.music = Some((tune, self.start(source, gain)));
            }
        }
    }
}

fn recording(name: impl std::fmt::Display) -> Cursor<&'static [u8]> {
    Cursor::new(asset(&format!("sound/{name}.ogg")))
}

#[cfg(test)]
mod tests {
    use rodio::{mixer::MixerSource, nz};
    use strum::VariantArray;

    use super::*;

    const RATE: usize = 8000;

    fn band() -> (Band, MixerSource) {
        let (mixer, output) = rodio::mixer::mixer(nz!(1), nz!(8000));
        (Band::new(mixer), output)
    }

    fn peak(output: &mut MixerSource, seconds: usize) -> f32 {
        output
            .take(seconds * RATE)
            .map(f32::abs)
            .fold(0.0, f32::max)
    }

    #[test]
    fn every_sound_is_heard_and_none_clips() {
        for &sound in Sound::VARIANTS {
            let (mut band, mut output) = band();
            band.play(sound, 1.0, 1.0);
            let peak = peak(&mut output, 1);
            assert!((0.005..0.9).contains(&peak), "{sound} peaks at {peak}");
        }
    }

    #[test]
    fn music_plays_on_past_its_end_until_it_is_stopped() {
        let decoder = Decoder::new_vorbis(recording(Tune::Menu)).unwrap();
        let samples_a_second =
            decoder.sample_rate().get() as usize * usize::from(decoder.channels().get());
        let (mut band, mut output) = band();
        band.follow(Some(Music {
            tune: Tune::Menu,
            gain: 1.0,
        }));
        peak(&mut output, decoder.count() / samples_a_second + 2);
        assert!(peak(&mut output, 1) > 0.01);
        band.follow(None);
        peak(&mut output, 1);
        assert_eq!(peak(&mut output, 1), 0.0);
    }
}
