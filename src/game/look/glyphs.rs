//! Glyphs are drawn before they are needed: the first of a size costs a megabyte, and each later one uploads it again.

use bevy::{
    prelude::*,
    text::{FontAtlasSet, TextLayoutInfo},
};
use strum::VariantArray;

use super::{Fonts, TextSize, Viewport};
use crate::game::{
    locale::Locale,
    schedule::{Step, Stepped},
};

const FIGURES: &str = "0123456789,:+-";

/// Hidden text, which goes once its glyphs are drawn.
#[derive(Component)]
#[require(Visibility::Hidden)]
struct Primer;

#[derive(Resource, Default)]
struct Unprimed(&'static [TextSize]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Unprimed>()
        .add_step(Step::DrawGlyphs, (forget, prime));
}

/// Bevy never drops the glyphs of a size, and dragging the window's edge makes new sizes in every frame.
fn forget(
    (viewport, locale): (Res<Viewport>, Res<Locale>),
    (mut glyphs, mut unprimed): (ResMut<FontAtlasSet>, ResMut<Unprimed>),
    mut texts: Query<&mut TextFont>,
    mut drawn_at: Local<(f32, f32)>,
) {
    if std::mem::replace(&mut *drawn_at, (viewport.scale, viewport.density)) != *drawn_at
        || locale.is_changed()
    {
        glyphs.clear();
        texts.iter_mut().for_each(|mut text| text.set_changed());
        unprimed.0 = TextSize::VARIANTS;
    }
}

/// One size to a frame.
fn prime(
    mut commands: Commands,
    (fonts, locale, mut unprimed): (Res<Fonts>, Res<Locale>, ResMut<Unprimed>),
    primers: Query<(Entity, &TextLayoutInfo), With<Primer>>,
) {
    primers
        .iter()
        .filter(|(_, text)| !text.glyphs.is_empty())
        .for_each(|(done, _)| commands.entity(done).despawn());
    let Some(&size) = unprimed.0.split_off_first() else {
        return;
    };
    // Large text has few words, and a whole alphabet would not fit in its megabyte.
    let latin = if size <= TextSize::Heading {
        (' '..='~').collect()
    } else {
        FIGURES.into()
    };
    for text in [latin, locale.say("score")] {
        commands.spawn((Primer, fonts.font(&text, size), Text(text)));
    }
    if size == TextSize::ON_BOARD {
        commands.spawn((Primer, fonts.font(FIGURES, size), Text2d::new(FIGURES)));
    }
}
