//! The tray under a board, with the things on it that never move: belts, portals and exits.

use resvg::tiny_skia::{
    BlendMode, FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Point, Stroke, Transform,
};

use super::{Drawing, Icon, Palette, Rgb, blank};
use crate::rules::{Cell, Color, Direction, Setup};

/// How far the picture reaches past the board on each side, in cells.
pub const TRAY_MARGIN: f32 = 0.3;
const PORTAL_COLORS: [Color; 6] = [
    Color::Cyan,
    Color::Orange,
    Color::Magenta,
    Color::Green,
    Color::Yellow,
    Color::Purple,
];

type Corner = (i32, i32);

/// `cell` is the side of a cell in pixels.
pub fn tray(setup: &Setup, palette: &Palette, cell: u32) -> Pixmap {
    let scale = cell as f32;
    let [width, height] = [setup.width, setup.height]
        .map(|side| ((f32::from(side) + 2.0 * TRAY_MARGIN) * scale).round() as u32);
    let mut pixmap = blank(width, height);
    let to_pixels = Transform::from_scale(scale, scale).pre_translate(TRAY_MARGIN, TRAY_MARGIN);
    let paint = |color: Rgb, alpha, blend_mode| {
        let mut paint = Paint {
            blend_mode,
            ..Paint::default()
        };
        paint.set_color(color.with_alpha(alpha));
        paint
    };
    let Some(outline) = rounded(&outlines(setup), 0.16) else {
        return pixmap;
    };
    let inside = paint(palette.tray, 0.94, BlendMode::Source);
    let rims = [
        (0.40, 0.07, paint(palette.tray, 0.25, BlendMode::SourceOver)),
        (
            0.36,
            0.03,
            paint(palette.accent, 1.0, BlendMode::SourceOver),
        ),
        (0.29, 0.0, paint(palette.rim, 1.0, BlendMode::SourceOver)),
        (0.11, 0.0, inside.clone()),
    ];
    for (width, drop, paint) in rims {
        pixmap.stroke_path(
            &outline,
            &paint,
            &Stroke {
                width,
                line_join: LineJoin::Round,
                ..Stroke::default()
            },
            to_pixels.pre_translate(0.0, drop),
            None,
        );
    }
    pixmap.fill_path(&outline, &inside, FillRule::Winding, to_pixels, None);

    let at = |cell: Cell| {
        to_pixels.pre_translate(f32::from(cell.column) + 0.5, f32::from(cell.row) + 0.5)
    };
    if let Some(square) = rounded(&[vec![(-1, -1), (1, -1), (1, 1), (-1, 1)]], 0.3) {
        for (cell, _) in setup.cells() {
            let alpha = if (cell.column + cell.row) % 2 == 0 {
                0.14
            } else {
                0.06
            };
            pixmap.fill_path(
                &square,
                &paint(Rgb::hex(0xffffff), alpha, BlendMode::SourceOver),
                FillRule::Winding,
                at(cell).pre_scale(0.485, 0.485),
                None,
            );
        }
    }
    let mut stamp = |picture: &Pixmap, place: Transform| {
        let paint = PixmapPaint {
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        pixmap.draw_pixmap(
            0,
            0,
            picture.as_ref(),
            &paint,
            place
                .pre_translate(-0.5, -0.5)
                .pre_scale(1.0 / scale, 1.0 / scale),
            None,
        );
    };
    let draw = |icon: Icon| Drawing::from(icon).rasterise(cell);
    let belt = std::cell::LazyCell::new(|| draw(Icon::Conveyor));
    for (cell, way) in setup
        .cells()
        .filter_map(|(cell, plot)| Some((cell, plot.conveyor?)))
    {
        stamp(&belt, at(cell).pre_rotate(way.angle().to_degrees()));
    }
    for (portal, color) in setup.portals.iter().zip(PORTAL_COLORS.iter().cycle()) {
        stamp(
            &tinted(draw(Icon::PortalIn), Rgb::of(*color)),
            at(portal.entrance).pre_translate(0.0, 0.14),
        );
        stamp(
            &tinted(draw(Icon::PortalOut), Rgb::of(*color)),
            at(portal.outlet).pre_translate(0.0, -0.14),
        );
    }
    if setup.has_cherries() {
        let exit = draw(Icon::Exit);
        setup.exits().into_iter().for_each(|cell| {
            stamp(
                &exit,
                at(cell).pre_translate(0.0, 0.56).pre_scale(0.48, 0.48),
            )
        });
    }
    pixmap
}

fn tinted(mut pixmap: Pixmap, Rgb(tint): Rgb) -> Pixmap {
    for pixel in pixmap.data_mut().chunks_exact_mut(4) {
        pixel.iter_mut().zip(tint).for_each(|(channel, tint)| {
            *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8
        });
    }
    pixmap
}

/// The corners of each edge of the board, clockwise round cells and so anticlockwise round holes.
fn outlines(setup: &Setup) -> Vec<Vec<Corner>> {
    let mut edges: Vec<(Corner, Corner)> = Vec::new();
    for (cell, _) in setup.cells() {
        let (x, y) = (i32::from(cell.column), i32::from(cell.row));
        let sides = [
            (Direction::Up, (x, y), (1, 0)),
            (Direction::Right, (x + 1, y), (0, 1)),
            (Direction::Down, (x + 1, y + 1), (-1, 0)),
            (Direction::Left, (x, y + 1), (0, -1)),
        ];
        let open = sides.into_iter().filter(|&(side, ..)| {
            cell.neighbor(side)
                .and_then(|next| setup.plot(next))
                .is_none()
        });
        edges.extend(open.map(|(_, start, way)| (start, way)));
    }
    let mut loops = Vec::new();
    while let Some((mut at, mut way)) = edges.pop() {
        let mut corners = vec![at];
        loop {
            at = (at.0 + way.0, at.1 + way.1);
            let turns = [(-way.1, way.0), way, (way.1, -way.0)];
            let Some(index) = turns
                .iter()
                .find_map(|&turn| edges.iter().position(|&edge| edge == (at, turn)))
            else {
                break;
            };
            way = edges.swap_remove(index).1;
            corners.push(at);
        }
        loops.push(corners);
    }
    loops
}

fn rounded(loops: &[Vec<Corner>], radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for corners in loops {
        let corner = |index: usize| {
            Point::from_xy(
                corners[index % corners.len()].0 as f32,
                corners[index % corners.len()].1 as f32,
            )
        };
        for index in 0..corners.len() {
            let here = corner(index + 1);
            let [from, to] = [corner(index), corner(index + 2)].map(|other| {
                let mut step = other - here;
                step.set_length(radius);
                here + step
            });
            if index == 0 {
                path.move_to(from.x, from.y)
            } else {
                path.line_to(from.x, from.y)
            }
            path.quad_to(here.x, here.y, to.x, to.y);
        }
        path.close();
    }
    path.finish()
}
