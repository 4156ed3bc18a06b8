//! The vector drawings → pixels, for the game's atlas and for `render`.

mod atlas;
mod drawing;
mod fonts;
mod palette;
mod review;
mod sheet;
mod tray;

pub use atlas::{Atlas, straight_rgba};
pub use drawing::{Drawing, Icon, Look, piece_scale};
pub use fonts::{BorrowedFonts, OwnFont, Typeface, needs_system_font, typeface_for};
use include_dir::{Dir, include_dir};
pub use palette::{Palette, Rgb};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Resolvers, Tree},
};
pub use review::{review_campaign, review_level};
pub use sheet::{Card, contact_sheet};
pub use tray::{TRAY_MARGIN, tray};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// An embedded file. Paths are the program's own, so a missing one is a bug.
pub fn asset(path: &str) -> &'static [u8] {
    ASSETS
        .get_file(path)
        .unwrap_or_else(|| panic!("no asset `{path}`"))
        .contents()
}

/// The names of the embedded files in a folder.
pub fn asset_names(folder: &str) -> Vec<&'static str> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    files
        .filter_map(|file| file.path().file_name()?.to_str())
        .collect()
}

pub fn asset_text(path: &str) -> &'static str {
    str::from_utf8(asset(path)).expect("text assets are UTF-8")
}

fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("pictures are of a modest size")
}

/// An embedded drawing, this many pixels high.
pub fn rasterise(path: &str, height: u32) -> Pixmap {
    let tree = Tree::from_data(asset(path), &Options::default(), &Resolvers::default())
        .expect("embedded drawings are valid SVG");
    let scale = height as f32 / tree.size().height();
    let mut pixmap = blank((tree.size().width() * scale).round() as u32, height);
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    pixmap
}
