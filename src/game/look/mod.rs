//! What every screen is drawn with: the camera, the atlas, fonts, the backdrop and the theme.

mod backdrop;
mod fonts;
mod glyphs;
mod images;
mod pictures;
mod theme;
mod viewport;

pub use backdrop::Scenery;
use bevy::prelude::*;
pub use fonts::{Fonts, TextSize};
pub use images::{Pixels, color};
pub use pictures::{CELLS_ACROSS, Pictures, PicturesJob};
pub use theme::Theme;
pub use viewport::{InterfaceRoot, Viewport};

pub fn plugin(app: &mut App) {
    app.init_resource::<Theme>().add_plugins((
        viewport::plugin,
        pictures::plugin,
        fonts::plugin,
        glyphs::plugin,
        backdrop::plugin,
    ));
}
