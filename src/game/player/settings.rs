//! What the player can set.

use serde::{Deserialize, Serialize};

use super::Language;

/// Volumes are in tenths.
const LOUDEST: u8 = 10;
/// Speeds are in percent.
const SLOWEST: u8 = 50;
const FASTEST: u8 = 200;
const SPEED_STEP: i8 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// In tenths.
    pub music: u8,
    pub effects: u8,
    pub muted: bool,
    /// `None` follows the system.
    pub language: Option<Language>,
    pub full_screen: bool,
    pub speed_percent: u8,
    pub reduced_motion: bool,
    pub vibration: bool,
    pub hints: bool,
    pub assist: bool,
    pub window: Option<[u32; 2]>,
}

/// One change to the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Music(i8),
    Effects(i8),
    Speed(i8),
    Mute,
    /// Switches to the next language.
    Language,
    FullScreen,
    ReducedMotion,
    Vibration,
    Hints,
    Assist,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 6,
            effects: 8,
            muted: false,
            language: None,
            full_screen: false,
            speed_percent: 100,
            reduced_motion: false,
            vibration: true,
            hints: true,
            assist: true,
            window: None,
        }
    }
}

impl Settings {
    pub fn change(&mut self, setting: Setting, language_in_use: Language) {
        match setting {
            Setting::Music(steps) => {
                self.music = self.music.saturating_add_signed(steps).min(LOUDEST);
                self.muted = false;
            }
            Setting::Effects(steps) => {
                self.effects = self.effects.saturating_add_signed(steps).min(LOUDEST);
                self.muted = false;
            }
            Setting::Speed(steps) => {
                let percent = self.speed_percent.saturating_add_signed(SPEED_STEP * steps);
                self.speed_percent = percent.clamp(SLOWEST, FASTEST);
            }
            Setting::Language => self.language = Some(language_in_use.next()),
            Setting::Mute => self.muted = !self.muted,
            Setting::FullScreen => self.full_screen = !self.full_screen,
            Setting::ReducedMotion => self.reduced_motion = !self.reduced_motion,
            Setting::Vibration => self.vibration = !self.vibration,
            Setting::Hints => self.hints = !self.hints,
            Setting::Assist => self.assist = !self.assist,
        }
    }

    /// How many times faster than usual the board moves.
    pub fn speed(&self) -> f32 {
        f32::from(self.speed_percent.clamp(SLOWEST, FASTEST)) / 100.0
    }

    /// The loudness of a volume in tenths.
    pub fn gain(&self, tenths: u8) -> f32 {
        if self.muted {
            0.0
        } else {
            (f32::from(tenths.min(LOUDEST)) / f32::from(LOUDEST)).powi(2)
        }
    }
}
