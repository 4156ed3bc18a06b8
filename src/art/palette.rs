//! Each world's colours.

use std::{collections::BTreeMap, sync::LazyLock};

use resvg::tiny_skia;
use serde::Deserialize;

use crate::rules::Color;

/// Written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Palette {
    /// The theme's name, which its backdrop's files start with.
    #[serde(skip)]
    pub name: &'static str,
    pub top: Rgb,
    pub bottom: Rgb,
    pub tray: Rgb,
    pub rim: Rgb,
    pub accent: Rgb,
}

static PALETTES: LazyLock<BTreeMap<&str, Palette>> = LazyLock::new(|| {
    let palettes: BTreeMap<_, _> =
        ron::from_str(super::asset_text("worlds.ron")).expect("worlds.ron is valid");
    palettes
        .into_iter()
        .map(|(name, palette)| (name, Palette { name, ..palette }))
        .collect()
});

impl Palette {
    /// The meadow's, for a theme that does not exist.
    pub fn named(theme: &str) -> &'static Self {
        PALETTES.get(theme).unwrap_or(&PALETTES["meadow"])
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        PALETTES.values()
    }
}

impl Rgb {
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The main colour of a candy's drawing.
    pub const fn of(color: Color) -> Self {
        Self::hex(
            [
                0xf5182b, 0xff8a0d, 0xffd814, 0x35c422, 0x1677ff, 0xa030f2, 0x1fdfe6, 0xff4db5,
                0xf6f1ff, 0xb9712f,
            ][color as usize],
        )
    }

    pub(super) fn with_alpha(self, alpha: f32) -> tiny_skia::Color {
        tiny_skia::Color::from_rgba8(self.0[0], self.0[1], self.0[2], (alpha * 255.0) as u8)
    }
}

impl TryFrom<String> for Rgb {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u32::from_str_radix(text.trim_start_matches('#'), 16).map(Self::hex)
    }
}
