//! The interface's own colours, which are the same in every world.

use bevy::prelude::*;

/// The dark purple of text and shadows.
pub const INK: Color = Color::srgb(0.27, 0.1, 0.4);
pub const VIOLET: Color = Color::srgb(0.5, 0.27, 0.85);
pub const CREAM: Color = Color::srgb(1.0, 0.97, 0.9);
pub const GREEN: Color = Color::srgb(0.25, 0.75, 0.15);
pub const PINK: Color = Color::srgb(0.95, 0.25, 0.58);
pub const BLUE: Color = Color::srgb(0.13, 0.56, 0.95);
pub const GOLD: Color = Color::srgb(1.0, 0.78, 0.1);

/// Colours darken towards this purple, since black would muddy them.
const DARKEST: Srgba = Srgba::rgb(0.12, 0.02, 0.2);

pub fn lighter(color: Color, amount: f32) -> Color {
    color.to_srgba().mix(&Srgba::WHITE, amount).into()
}

pub fn darker(color: Color, amount: f32) -> Color {
    color.to_srgba().mix(&DARKEST, amount).into()
}
