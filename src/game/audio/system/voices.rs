//! Decodes recordings, and plays them into an open device's mixer.

use std::{borrow::Cow, collections::VecDeque, fmt::Display, io::Cursor};

use anyhow::Result;
use bevy::log::error;
use rodio::{Decoder, Player, Source, decoder::DecoderError, mixer::Mixer};

use crate::{
    art::{AssetSource, Embedded},
    game::audio::output::{Effect, Music, Tune},
};

/// One more than this cuts off the oldest.
const MOST_EFFECTS: usize = 10;

type Recording = Cursor<Cow<'static, [u8]>>;

/// What is playing. A player that is dropped falls silent.
pub struct Voices {
    mixer: Mixer,
    /// Finds the bytes of an asset.
    load: fn(&str) -> Result<Cow<'static, [u8]>>,
    /// The newest first.
    effects: VecDeque<Player>,
    /// The tune that was last asked for. It is kept even if it failed, so that it fails only once.
    tune: Option<Tune>,
    music: Option<Player>,
}

impl Voices {
    pub fn new(mixer: Mixer) -> Self {
        Self {
            mixer,
            load: |path| Ok(Embedded.bytes(path)?),
            effects: VecDeque::new(),
            tune: None,
            music: None,
        }
    }

    pub fn play(&mut self, effect: Effect) {
        let Some(source) = self.decode(effect.sound, Decoder::new_vorbis) else {
            return;
        };
        self.effects.retain(|player| !player.empty());
        self.effects.truncate(MOST_EFFECTS - 1);
        let player = self.start(source.speed(effect.speed), effect.gain);
        self.effects.push_front(player);
    }

    pub fn set_music(&mut self, music: Option<Music>) {
        let Some(Music { tune, gain }) = music else {
            self.tune = None;
            self.music = None;
            return;
        };
        if self.tune != Some(tune) {
            self.tune = Some(tune);
            let source = self.decode(tune, Decoder::new_looped);
            self.music = source.map(|source| self.start(source, gain));
        } else if let Some(player) = &self.music {
            player.set_volume(gain);
        }
    }

    /// A recording that cannot be loaded or decoded is logged, and is `None`.
    fn decode<S>(
        &self,
        name: impl Display,
        decoder: fn(Recording) -> Result<S, DecoderError>,
    ) -> Option<S> {
        let path = format!("sound/{name}.ogg");
        let source = (self.load)(&path).and_then(|bytes| Ok(decoder(Cursor::new(bytes))?));
        if let Err(reason) = &source {
            error!("`{path}` cannot be played: {reason}");
        }
        source.ok()
    }

    fn start(&self, source: impl Source + Send + 'static, gain: f32) -> Player {
        let (player, output) = Player::new();
        player.set_volume(gain);
        player.append(source);
        self.mixer.add(output);
        player
    }
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;
    use rodio::{mixer::MixerSource, nz};
    use strum::VariantArray;

    use super::*;
    use crate::game::messages::Sound;

    const SAMPLES_A_SECOND: usize = 8000;
    const MENU: Music = Music {
        tune: Tune::Menu,
        gain: 1.0,
    };

    fn voices() -> (Voices, MixerSource) {
        let (mixer, output) = rodio::mixer::mixer(nz!(1), nz!(8000));
        (Voices::new(mixer), output)
    }

    fn as_recorded(sound: Sound) -> Effect {
        Effect {
            sound,
            speed: 1.0,
            gain: 1.0,
        }
    }

    /// Plays on for this long, and returns the loudest sample.
    fn peak(output: &mut MixerSource, seconds: usize) -> f32 {
        let samples = output.take(seconds * SAMPLES_A_SECOND);
        samples.map(f32::abs).fold(0.0, f32::max)
    }

    #[test]
    fn every_sound_is_heard_and_none_clips() {
        for &sound in Sound::VARIANTS {
            let (mut voices, mut output) = voices();
            voices.play(as_recorded(sound));
            let peak = peak(&mut output, 1);
            assert!((0.005..0.9).contains(&peak), "{sound} peaks at {peak}");
        }
    }

    #[test]
    fn music_plays_on_past_its_end_until_it_is_stopped() {
        let (mut voices, mut output) = voices();
        let once = voices.decode(MENU.tune, Decoder::new_vorbis).unwrap();
        let rate = once.sample_rate().get() as usize * usize::from(once.channels().get());
        let seconds = once.count() / rate;

        voices.set_music(Some(MENU));
        peak(&mut output, seconds + 2);
        assert!(peak(&mut output, 1) > 0.01);
        voices.set_music(None);
        peak(&mut output, 1);
        assert_eq!(peak(&mut output, 1), 0.0);
    }

    #[test]
    fn a_recording_that_is_missing_or_damaged_is_silence() {
        let missing = |_: &str| Err(anyhow!("there is no such asset"));
        let damaged = |_: &str| Ok(b"OggS, and no more".into());
        for load in [missing, damaged] {
            let (mut voices, mut output) = voices();
            voices.load = load;
            voices.play(as_recorded(Sound::Combo));
            voices.set_music(Some(MENU));
            assert_eq!(peak(&mut output, 1), 0.0);
        }
    }
}
