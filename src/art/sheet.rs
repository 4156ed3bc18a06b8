//! Pictures of levels, with no GPU.

use std::{collections::HashMap, sync::Mutex};

use rayon::prelude::*;
use resvg::{
    tiny_skia::{
        GradientStop, LinearGradient, Paint, Pixmap, PixmapPaint, Point, Rect, SpreadMode,
        Transform,
    },
    usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree},
};

use super::{
    Drawing, Icon, OwnFont, Palette, Rgb, TRAY_MARGIN, Typeface, blank, piece_scale, tray,
    typeface_for,
};
use crate::rules::{Game, Mode, Piece, Style};

/// One level of a contact sheet.
pub struct Card {
    pub game: Game,
    pub title: String,
    pub palette: &'static Palette,
}

/// Draws each drawing once for each size.
#[derive(Default)]
struct Stamps(HashMap<(Drawing, u32), Pixmap>);

impl Stamps {
    fn stamp(&mut self, onto: &mut Pixmap, drawing: Drawing, size: u32, x: f32, y: f32) {
        paste(
            onto,
            self.0
                .entry((drawing, size))
                .or_insert_with(|| drawing.rasterise(size)),
            x,
            y,
        );
    }
}

fn paste(onto: &mut Pixmap, picture: &Pixmap, x: f32, y: f32) {
    onto.draw_pixmap(
        x.round() as i32,
        y.round() as i32,
        picture.as_ref(),
        &PixmapPaint::default(),
        Transform::identity(),
        None,
    );
}

/// The fonts of one text, each known by its place in the list: the text's own, and then those that it falls back on.
struct Fonts(Mutex<Vec<Typeface>>);

impl FontResolver for Fonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, character: char, _: &Font, tried: &[FontKey]) -> Option<FontKey> {
        let wanted = typeface_for(character)?;
        let mut known = self.0.lock().ok()?;
        if !known.contains(&wanted) {
            known.push(wanted.clone());
        }
        let key = FontKey(known.iter().position(|typeface| *typeface == wanted)? as u64);
        (!tried.contains(&key)).then_some(key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let typeface = self.0.lock().ok()?.get(key.0 as usize)?.clone();
        Some(FontData::new(typeface.bytes, typeface.index))
    }
}

/// White, outlined, centred on `x` and standing on `y`.
fn write(onto: &mut Pixmap, text: &str, x: f32, y: f32, size: f32) {
    let font = Fonts(vec![OwnFont::for_text(text).typeface()].into());
    let text: String = text
        .chars()
        .filter(|character| !character.is_control())
        .map(|character| format!("&#{};", u32::from(character)))
        .collect();
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text x="{x}" y="{y}" font-size="{size}" text-anchor="middle" fill="#fff" stroke="#35145c" stroke-width="{}" stroke-linejoin="round" paint-order="stroke">{text}</text></svg>"##,
        size / 5.0
    );
    if let Ok(tree) = Tree::from_str(
        &svg,
        &Options::default(),
        &Resolvers {
            font: &font,
            ..Resolvers::default()
        },
    ) {
        resvg::render(&tree, Transform::identity(), &mut onto.as_mut());
    }
}

fn draw_board(game: &Game, palette: &Palette, side: u32, stamps: &mut Stamps) -> Pixmap {
    let setup = game.setup();
    let scale = piece_scale(setup);
    let mut pixmap = tray(setup, palette, side);
    for (cell, tile) in game.tiles() {
        let [x, y] = [cell.column, cell.row].map(|at| (f32::from(at) + TRAY_MARGIN) * side as f32);
        for drawing in Drawing::layers(&tile, setup.mode) {
            let size = if matches!(drawing, Drawing::Colored(..)) {
                side as f32 * scale
            } else {
                side as f32
            };
            let inset = (side as f32 - size) / 2.0;
            stamps.stamp(
                &mut pixmap,
                drawing,
                (size as u32).max(1),
                x + inset,
                y + inset,
            );
        }
        if let Some(Piece::Candy(_, Style::Fuse(turns))) = tile.piece {
            write(
                &mut pixmap,
                &turns.to_string(),
                x + 0.72 * side as f32,
                y + 0.83 * side as f32,
                0.3 * side as f32,
            );
        }
    }
    pixmap
}

fn draw_card(
    Card {
        game,
        title,
        palette,
    }: &Card,
    width: u32,
    stamps: &mut Stamps,
) -> Pixmap {
    let (setup, unit) = (game.setup(), width as f32 / 100.0);
    let mut card = blank(width, width * 6 / 5);
    let stops = [(0.0, palette.top), (1.0, palette.bottom)]
        .map(|(at, color)| GradientStop::new(at, color.with_alpha(1.0)));
    let sky = LinearGradient::new(
        Point::zero(),
        Point::from_xy(0.0, 120.0 * unit),
        stops.into(),
        SpreadMode::Pad,
        Transform::identity(),
    );
    if let Some((shader, all)) = sky.zip(Rect::from_xywh(
        0.5 * unit,
        0.5 * unit,
        99.0 * unit,
        119.0 * unit,
    )) {
        card.fill_rect(
            all,
            &Paint {
                shader,
                ..Paint::default()
            },
            Transform::identity(),
            None,
        );
    }
    // Hanzi, kana and emoji are about twice as wide as letters.
    let letters: usize = title
        .chars()
        .map(|character| if character >= '\u{2E80}' { 2 } else { 1 })
        .sum();
    write(
        &mut card,
        title,
        50.0 * unit,
        8.5 * unit,
        (170.0 / letters.max(1) as f32).min(7.0) * unit,
    );

    let limits = [
        (Icon::BoosterMoves, setup.moves),
        (Icon::Clock, setup.seconds),
    ];
    let limits = limits
        .into_iter()
        .filter_map(|(icon, limit)| Some((icon.into(), i64::from(limit?))));
    let facts: Vec<_> = limits
        .chain(
            game.progress()
                .into_iter()
                .map(|progress| (Drawing::goal(progress.goal, setup.mode), progress.missing)),
        )
        .take(6)
        .collect();
    // In hundredths of the card's width: an icon, a digit, and the gap after a figure.
    let [icon_width, digit_width, gap] = [9.5, 3.2, 4.0];
    let width_of = |figure: i64| digit_width * figure.to_string().len() as f32;
    let whole_width = facts
        .iter()
        .map(|&(_, figure)| icon_width + width_of(figure) + gap)
        .sum::<f32>()
        - gap;
    let scale = unit * (94.0 / whole_width.max(1.0)).min(1.0);
    let mut x = 50.0 * unit - whole_width * scale / 2.0;
    for &(drawing, figure) in &facts {
        stamps.stamp(
            &mut card,
            drawing,
            ((9.0 * scale) as u32).max(1),
            x,
            15.5 * unit - 4.5 * scale,
        );
        let middle = x + (icon_width + width_of(figure) / 2.0) * scale;
        write(
            &mut card,
            &figure.to_string(),
            middle,
            15.5 * unit + 2.2 * scale,
            5.5 * scale,
        );
        x += (icon_width + width_of(figure) + gap) * scale;
    }
    let least_cells = if setup.mode == Mode::Swap { 8 } else { 6 };
    let side = (96.0 * unit
        / (f32::from(setup.width.max(setup.height).max(least_cells)) + 2.0 * TRAY_MARGIN))
        as u32;
    let board = draw_board(game, palette, side.max(1), stamps);
    paste(
        &mut card,
        &board,
        (width - board.width()) as f32 / 2.0,
        70.0 * unit - board.height() as f32 / 2.0,
    );
    card
}

/// One card large, or many in a grid. `done` hears of each finished card.
pub fn contact_sheet(cards: &[Card], done: &(dyn Fn() + Sync)) -> Pixmap {
    let columns = if cards.len() > 60 {
        20.max(cards.len().isqrt())
    } else {
        (cards.len().isqrt() + 1).min(cards.len()).max(1)
    } as u32;
    let width = (5000 / columns).min(if cards.len() == 1 { 800 } else { 400 });
    let pictures: Vec<_> = cards
        .par_iter()
        .map_init(Stamps::default, |stamps, card| {
            draw_card(card, width, stamps)
        })
        .inspect(|_| done())
        .collect();
    let mut sheet = blank(
        columns * width,
        (cards.len() as u32).div_ceil(columns) * (width * 6 / 5),
    );
    sheet.fill(Rgb::hex(0x241046).with_alpha(1.0));
    for (index, picture) in (0..).zip(&pictures) {
        paste(
            &mut sheet,
            picture,
            (index % columns * width) as f32,
            (index / columns * picture.height()) as f32,
        );
    }
    sheet
}
