//! Turns the vector drawings into pixels, for the game's atlas and for `render`, and chooses the
//! font that draws a character.
//!
//! Every picture is read through an [`AssetSource`], and one that is missing or broken gives an
//! [`AssetError`] that names it. [`Embedded`] is the source that the program carries.

mod assets;
mod atlas;
mod drawing;
mod fonts;
mod lettering;
mod outline;
mod palette;
mod pixels;
mod review;
mod sheet;
mod svg;
mod tray;

pub use assets::{AssetError, AssetFault, AssetSource, Embedded, asset, asset_names, asset_text};
pub use atlas::Atlas;
pub use drawing::{Drawing, Icon, Look, piece_scale};
pub use fonts::{BorrowedFonts, OwnFont, Typeface, typeface_for};
pub use palette::{Palette, Rgb};
pub use pixels::straight_rgba;
pub use review::{review_campaign, review_level};
pub use sheet::{Card, draw_contact_sheet};
pub use svg::draw_svg;
pub use tray::{TRAY_MARGIN, draw_tray};
