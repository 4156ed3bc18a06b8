//! What the player can set.

use serde::{Deserialize, Serialize};

use super::Language;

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
    /// Switches to the other language.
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
            Setting::Music(by) => {
                (self.music, self.muted) = (self.music.saturating_add_signed(by).min(10), false)
            }
            Setting::Effects(by) => {
                (self.effects, self.muted) = (self.effects.saturating_add_signed(by).min(10), false)
            }
            Setting::Speed(by) => {
                self.speed_percent = self
                    .speed_percent
                    .saturating_add_signed(25 * by)
                    .clamp(50, 200)
            }
            Setting::Mute => self.muted ^= true,
            Setting::Language => {
                self.language = Some(if language_in_use == Language::English {
                    Language::Chinese
                } else {
                    Language::English
                })
            }
            Setting::FullScreen => self.full_screen ^= true,
            Setting::ReducedMotion => self.reduced_motion ^= true,
            Setting::Vibration => self.vibration ^= true,
            Setting::Hints => self.hints ^= true,
            Setting::Assist => self.assist ^= true,
        }
    }

    pub fn speed(&self) -> f32 {
        f32::from(self.speed_percent.clamp(50, 200)) / 100.0
    }

    /// The loudness of a volume in tenths.
    pub fn gain(&self, tenths: u8) -> f32 {
        if self.muted {
            0.0
        } else {
            (f32::from(tenths.min(10)) / 10.0).powi(2)
        }
    }
}
