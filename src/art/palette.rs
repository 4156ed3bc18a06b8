//! The colours of each world's theme, which `assets/worlds.ron` gives, and of the candies.

use std::{collections::BTreeMap, num::ParseIntError, sync::LazyLock};

use resvg::tiny_skia;
use serde::Deserialize;

use super::assets::asset_text;
use crate::rules::Color;

const DEFAULT_THEME: &str = "meadow";

/// Red, green and blue in sRGB. A file spells it `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

/// The colours of one theme.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Palette {
    /// The theme's name, which its backdrop's files start with.
    #[serde(skip)]
    pub name: &'static str,
    /// The top of the background's gradient.
    pub top: Rgb,
    /// The bottom of the background's gradient.
    pub bottom: Rgb,
    /// The base of the tray under the board.
    pub tray: Rgb,
    /// The tray's rim.
    pub rim: Rgb,
    /// The theme's strong colour, as on the line round the rim.
    pub accent: Rgb,
}

static PALETTES: LazyLock<BTreeMap<&str, Palette>> = LazyLock::new(|| {
    let mut palettes: BTreeMap<&str, Palette> =
        ron::from_str(asset_text("worlds.ron")).expect("worlds.ron is valid");
    for (name, palette) in &mut palettes {
        palette.name = name;
    }
    palettes
});

impl Palette {
    /// A theme's colours, or the meadow's if there is no such theme.
    pub fn named(theme: &str) -> &'static Self {
        PALETTES.get(theme).unwrap_or(&PALETTES[DEFAULT_THEME])
    }

    /// Every theme, in the order of their names.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        PALETTES.values()
    }
}

impl Rgb {
    /// The colour `0xrrggbb`.
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The main colour of a candy's drawing.
    pub const fn of(color: Color) -> Self {
        Self::hex(match color {
            Color::Red => 0xf5182b,
            Color::Orange => 0xff8a0d,
            Color::Yellow => 0xffd814,
            Color::Green => 0x35c422,
            Color::Blue => 0x1677ff,
            Color::Purple => 0xa030f2,
            Color::Cyan => 0x1fdfe6,
            Color::Magenta => 0xff4db5,
            Color::White => 0xf6f1ff,
            Color::Toffee => 0xb9712f,
        })
    }

    /// `alpha` runs from 0 for clear to 1 for opaque.
    pub(super) fn with_alpha(self, alpha: f32) -> tiny_skia::Color {
        let Self([red, green, blue]) = self;
        tiny_skia::Color::from_rgba8(red, green, blue, (alpha * 255.0) as u8)
    }
}

impl TryFrom<String> for Rgb {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u32::from_str_radix(text.trim_start_matches('#'), 16).map(Self::hex)
    }
}
