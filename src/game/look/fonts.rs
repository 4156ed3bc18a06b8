//! The two fonts, and the few sizes that they are set in.

use bevy::{prelude::*, text::FontAtlasSet};

use super::Viewport;
use crate::{
    art::{asset, needs_chinese_font},
    game::schedule::{Stage, Staged},
};

/// There are few, since Bevy keeps a megabyte of glyphs for each, and another on the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextSize {
    Caption = 13,
    Body = 16,
    Label = 20,
    Heading = 26,
    Figure = 34,
    Banner = 48,
}

impl TextSize {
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
    app.insert_resource(Fonts { latin, chinese }).add_to(Stage::Spawn, forget_glyphs);
}

/// Bevy never drops the glyphs of a size, and dragging the window's edge makes new sizes in every frame.
fn forget_glyphs(
    viewport: Res<Viewport>,
    mut glyphs: ResMut<FontAtlasSet>,
    mut texts: Query<&mut TextFont>,
    mut drawn_at: Local<(f32, f32)>,
) {
    if std::mem::replace(&mut *drawn_at, (viewport.scale, viewport.density)) != *drawn_at {
        glyphs.clear();
        texts.iter_mut().for_each(|mut text| text.set_changed());
    }
}
