//! Draws glyphs before they are needed, so that new text causes no hitch. The first glyph of a size
//! costs a texture of a megabyte, and each later one uploads that texture again.

use bevy::{
    prelude::*,
    text::{FontAtlasSet, TextLayoutInfo},
};
use strum::VariantArray;

use super::{Fonts, InterfaceRoot, TextSize, Viewport};
use crate::game::{
    locale::Locale,
    schedule::{Step, Stepped},
};

const FIGURES: &str = "0123456789,:+-";

/// Hidden text, which goes once its glyphs are drawn.
#[derive(Component)]
#[require(Visibility::Hidden, InterfaceRoot)]
struct SampleText;

/// The sizes whose glyphs are still to be drawn.
#[derive(Resource, Default)]
struct UndrawnSizes(&'static [TextSize]);

pub fn plugin(app: &mut App) {
    app.init_resource::<UndrawnSizes>()
        .add_step(Step::DrawGlyphs, (drop_stale_glyphs, draw_next_size));
}

/// Bevy never drops the glyphs of a size, and dragging the window's edge makes new sizes in every
/// frame.
fn drop_stale_glyphs(
    viewport: Res<Viewport>,
    locale: Res<Locale>,
    mut glyphs: ResMut<FontAtlasSet>,
    mut undrawn: ResMut<UndrawnSizes>,
    mut texts: Query<&mut TextFont>,
    mut last_scaling: Local<(f32, f32)>,
) {
    let scaling = (viewport.scale, viewport.density);
    if scaling == *last_scaling && !locale.is_changed() {
        return;
    }
    *last_scaling = scaling;
    glyphs.clear();
    for mut text in &mut texts {
        text.set_changed();
    }
    undrawn.0 = TextSize::VARIANTS;
}

/// It takes one size to a frame, since all of them at once would be a hitch of their own.
fn draw_next_size(
    mut commands: Commands,
    fonts: Res<Fonts>,
    locale: Res<Locale>,
    mut undrawn: ResMut<UndrawnSizes>,
    samples: Query<(Entity, &TextLayoutInfo), With<SampleText>>,
) {
    for (sample, layout) in &samples {
        if !layout.glyphs.is_empty() {
            commands.entity(sample).despawn();
        }
    }
    let Some(&size) = undrawn.0.split_off_first() else {
        return;
    };
    // Large text has few words, and a whole alphabet would not fit in its megabyte.
    let latin = if size <= TextSize::Heading {
        (' '..='~').collect()
    } else {
        FIGURES.into()
    };
    // The player's language may have a font of its own, which any word of it brings in.
    for text in [latin, locale.say("score")] {
        commands.spawn((SampleText, fonts.font(&text, size), Text(text)));
    }
    if size == TextSize::ON_BOARD {
        commands.spawn((SampleText, fonts.font(FIGURES, size), Text2d::new(FIGURES)));
    }
}
