//! The two fonts, and the few sizes that they are set in.

use bevy::prelude::*;
use strum::VariantArray;

use crate::art::{asset, needs_chinese_font};

/// There are few, since Bevy keeps a megabyte of glyphs for each, and another on the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum TextSize {
    Caption = 13,
    Body = 16,
    Label = 20,
    Heading = 26,
    Figure = 34,
    Banner = 48,
}

impl TextSize {
    /// For text that is then scaled with the board.
    pub const ON_BOARD: Self = Self::Banner;

    pub const fn units(self) -> f32 {
        self as u8 as f32
    }
}

#[derive(Resource)]
pub struct Fonts {
    latin: Handle<Font>,
    chinese: Handle<Font>,
}

impl Fonts {
    pub fn font(&self, text: &str, size: TextSize) -> TextFont {
        // Hanzi have more strokes, and blur at sizes where Latin letters still read.
        let (font, size) =
            if needs_chinese_font(text) { (&self.chinese, size.max(TextSize::Body)) } else { (&self.latin, size) };
        TextFont { font: font.clone().into(), font_size: FontSize::Px(size.units()), ..default() }
    }
}

pub fn plugin(app: &mut App) {
    let [latin, chinese] = ["fonts/latin.ttf", "fonts/chinese.ttf"]
        .map(|path| app.world_mut().add_asset(Font::from_bytes(asset(path).to_vec())));
    app.insert_resource(Fonts { latin, chinese });
}
