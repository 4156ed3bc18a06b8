//! Draws the tray under a board, with the things on it that never move: belts, portals and exits.
//!
//! Lengths are in cells unless they say otherwise.

use resvg::tiny_skia::{
    BlendMode, FillRule, FilterQuality, LineJoin, Paint, Path, Pixmap, PixmapPaint, Stroke,
    Transform,
};

use super::{
    assets::{AssetError, AssetSource},
    drawing::{Drawing, Icon},
    outline::{board_outline, rounded_square},
    palette::{Palette, Rgb},
    pixels::{blank, tinted},
};
use crate::rules::{Cell, Color, Setup};

/// How far the picture reaches past the board on each side, in cells.
pub const TRAY_MARGIN: f32 = 0.3;

const CORNER_RADIUS: f32 = 0.16;
const BASE_OPACITY: f32 = 0.94;
const SHADOW_OPACITY: f32 = 0.25;
/// The bands round the board, from the outermost in.
const SHADOW: Band = Band {
    width: 0.40,
    lowered: 0.07,
};
const ACCENT: Band = Band {
    width: 0.36,
    lowered: 0.03,
};
const RIM: Band = Band {
    width: 0.29,
    lowered: 0.0,
};
const INNER_EDGE: Band = Band {
    width: 0.11,
    lowered: 0.0,
};

/// Half the side of the pale square in each cell.
const SQUARE_REACH: f32 = 0.485;
/// As a share of [`SQUARE_REACH`].
const SQUARE_RADIUS: f32 = 0.3;
const LIGHT_SQUARE_OPACITY: f32 = 0.14;
const DARK_SQUARE_OPACITY: f32 = 0.06;

/// How far an entrance is drawn below the middle of its cell, and an outlet above it.
const PORTAL_OFFSET: f32 = 0.14;
/// The two ends of a portal share a colour.
const PORTAL_COLORS: [Color; 6] = [
    Color::Cyan,
    Color::Orange,
    Color::Magenta,
    Color::Green,
    Color::Yellow,
    Color::Purple,
];
/// How far an exit's arrow is drawn below the middle of its cell.
const EXIT_OFFSET: f32 = 0.56;
const EXIT_SIZE: f32 = 0.48;

/// A stroke along the board's outline.
struct Band {
    width: f32,
    lowered: f32,
}

/// The tray of a board whose cells are `cell_size` pixels square. The picture is larger than the
/// board by [`TRAY_MARGIN`] on each side.
///
/// # Errors
///
/// If the board has a belt, a portal or an exit whose drawing cannot be drawn.
pub fn draw_tray(
    source: &dyn AssetSource,
    setup: &Setup,
    palette: &Palette,
    cell_size: u32,
) -> Result<Pixmap, AssetError> {
    let mut tray = Tray::bare(setup, palette, cell_size);
    tray.draw_belts(source)?;
    tray.draw_portals(source)?;
    tray.draw_exits(source)?;
    Ok(tray.pixmap)
}

/// A tray that is being drawn.
struct Tray<'a> {
    setup: &'a Setup,
    pixmap: Pixmap,
    /// In pixels.
    cell_size: u32,
    /// From cells, counted from the board's top left corner.
    to_pixels: Transform,
}

impl<'a> Tray<'a> {
    /// The rim, the base and the squares, which need no assets.
    fn bare(setup: &'a Setup, palette: &Palette, cell_size: u32) -> Self {
        let scale = cell_size as f32;
        let pixels = |cells: u8| ((f32::from(cells) + 2.0 * TRAY_MARGIN) * scale).round() as u32;
        let mut tray = Self {
            setup,
            pixmap: blank(pixels(setup.width), pixels(setup.height)),
            cell_size,
            to_pixels: Transform::from_scale(scale, scale).pre_translate(TRAY_MARGIN, TRAY_MARGIN),
        };
        if let Some(outline) = board_outline(setup, CORNER_RADIUS) {
            tray.draw_base(&outline, palette);
        }
        if let Some(square) = rounded_square(SQUARE_RADIUS) {
            tray.draw_squares(&square);
        }
        tray
    }

    fn draw_base(&mut self, outline: &Path, palette: &Palette) {
        // The base replaces the inner halves of the bands, which would otherwise show through it.
        let base = Paint {
            blend_mode: BlendMode::Source,
            ..paint(palette.tray, BASE_OPACITY)
        };
        self.draw_band(outline, SHADOW, &paint(palette.tray, SHADOW_OPACITY));
        self.draw_band(outline, ACCENT, &paint(palette.accent, 1.0));
        self.draw_band(outline, RIM, &paint(palette.rim, 1.0));
        self.draw_band(outline, INNER_EDGE, &base);
        self.fill(outline, &base, self.to_pixels);
    }

    fn draw_band(&mut self, outline: &Path, band: Band, paint: &Paint) {
        let stroke = Stroke {
            width: band.width,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let place = self.to_pixels.pre_translate(0.0, band.lowered);
        self.pixmap
            .stroke_path(outline, paint, &stroke, place, None);
    }

    /// A chequer of pale squares.
    fn draw_squares(&mut self, square: &Path) {
        for (cell, _) in self.setup.cells() {
            let opacity = if (cell.column + cell.row) % 2 == 0 {
                LIGHT_SQUARE_OPACITY
            } else {
                DARK_SQUARE_OPACITY
            };
            let place = self.middle_of(cell).pre_scale(SQUARE_REACH, SQUARE_REACH);
            self.fill(square, &paint(Rgb::hex(0xffffff), opacity), place);
        }
    }

    fn draw_belts(&mut self, source: &dyn AssetSource) -> Result<(), AssetError> {
        if self.setup.cells().all(|(_, plot)| plot.conveyor.is_none()) {
            return Ok(());
        }
        let belt = self.icon(source, Icon::Conveyor)?;
        for (cell, plot) in self.setup.cells() {
            if let Some(direction) = plot.conveyor {
                let degrees = direction.angle().to_degrees();
                self.stamp(&belt, self.middle_of(cell).pre_rotate(degrees));
            }
        }
        Ok(())
    }

    fn draw_portals(&mut self, source: &dyn AssetSource) -> Result<(), AssetError> {
        for (portal, &color) in self.setup.portals.iter().zip(PORTAL_COLORS.iter().cycle()) {
            let Rgb(tint) = Rgb::of(color);
            let ends = [
                (Icon::PortalIn, portal.entrance, PORTAL_OFFSET),
                (Icon::PortalOut, portal.outlet, -PORTAL_OFFSET),
            ];
            for (icon, cell, offset) in ends {
                let picture = tinted(self.icon(source, icon)?, tint);
                self.stamp(&picture, self.middle_of(cell).pre_translate(0.0, offset));
            }
        }
        Ok(())
    }

    fn draw_exits(&mut self, source: &dyn AssetSource) -> Result<(), AssetError> {
        if !self.setup.has_cherries() {
            return Ok(());
        }
        let arrow = self.icon(source, Icon::Exit)?;
        for cell in self.setup.exits() {
            let place = self.middle_of(cell).pre_translate(0.0, EXIT_OFFSET);
            self.stamp(&arrow, place.pre_scale(EXIT_SIZE, EXIT_SIZE));
        }
        Ok(())
    }

    fn icon(&self, source: &dyn AssetSource, icon: Icon) -> Result<Pixmap, AssetError> {
        Drawing::from(icon).draw(source, self.cell_size)
    }

    /// The transform to pixels whose origin is the middle of this cell.
    fn middle_of(&self, cell: Cell) -> Transform {
        let x = f32::from(cell.column) + 0.5;
        let y = f32::from(cell.row) + 0.5;
        self.to_pixels.pre_translate(x, y)
    }

    fn fill(&mut self, path: &Path, paint: &Paint, place: Transform) {
        self.pixmap
            .fill_path(path, paint, FillRule::Winding, place, None);
    }

    /// Draws a picture of one cell's size, centred on the origin of `place`.
    fn stamp(&mut self, picture: &Pixmap, place: Transform) {
        let paint = PixmapPaint {
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        let to_cells = 1.0 / self.cell_size as f32;
        let place = place
            .pre_translate(-0.5, -0.5)
            .pre_scale(to_cells, to_cells);
        self.pixmap
            .draw_pixmap(0, 0, picture.as_ref(), &paint, place, None);
    }
}

fn paint(color: Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color.with_alpha(opacity));
    paint
}
