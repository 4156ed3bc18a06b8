//! Draws levels as cards on a contact sheet, with no GPU.
//!
//! A card is laid out in units of a hundredth of its width.

use std::collections::{HashMap, hash_map::Entry};

use rayon::prelude::*;
use resvg::tiny_skia::{
    GradientStop, LinearGradient, Paint, Pixmap, Point, Rect, SpreadMode, Transform,
};

use super::{
    assets::{AssetError, AssetSource},
    drawing::{Drawing, Icon, piece_scale},
    fonts::FIRST_WIDE_CHARACTER,
    lettering::write_text,
    palette::{Palette, Rgb},
    pixels::{blank, paste},
    tray::{TRAY_MARGIN, draw_tray},
};
use crate::rules::{Game, Mode, Piece, Style};

const SHEET_COLOR: Rgb = Rgb::hex(0x241046);
/// In pixels.
const WIDEST_SHEET: u32 = 5000;
/// In pixels.
const WIDEST_CARD: u32 = 400;
/// In pixels.
const LONE_CARD_WIDTH: u32 = 800;
/// With more cards than this, a sheet has at least [`CAMPAIGN_COLUMNS`] columns.
const MOST_IN_A_SQUARE: usize = 60;
/// One world of the built-in campaign fills a row.
const CAMPAIGN_COLUMNS: usize = 20;

const CARD_WIDTH: f32 = 100.0;
const CARD_HEIGHT: f32 = 120.0;
const CARD_MIDDLE: f32 = CARD_WIDTH / 2.0;
/// The clear strip round a card, which divides it from the next.
const CARD_BORDER: f32 = 0.5;

const TITLE_BASELINE: f32 = 8.5;
const TITLE_SIZE: f32 = 7.0;
/// The most that a title's size times its number of letters may be, for it to fit the card.
const TITLE_ROOM: f32 = 170.0;

const MOST_FACTS: usize = 6;
const FACTS_WIDTH: f32 = 94.0;
const FACTS_MIDDLE: f32 = 15.5;
const FACT_GAP: f32 = 4.0;
const ICON_SIZE: f32 = 9.0;
/// An icon and the space after it.
const ICON_WIDTH: f32 = 9.5;
const FIGURE_SIZE: f32 = 5.5;
/// How far a figure's baseline is below the middle of its icon.
const FIGURE_DROP: f32 = 2.2;
const DIGIT_WIDTH: f32 = 3.2;

const BOARD_SIDE: f32 = 96.0;
const BOARD_MIDDLE: f32 = 70.0;
/// A small Swap board is drawn with cells no larger than those of a board this wide.
const FEWEST_SWAP_CELLS: u8 = 8;
/// The same for Pop and Cross.
const FEWEST_TAP_CELLS: u8 = 6;

/// The place and the size of a Fuse's number, as shares of a cell.
const FUSE_X: f32 = 0.72;
const FUSE_Y: f32 = 0.83;
const FUSE_SIZE: f32 = 0.3;

/// One level of a contact sheet.
pub struct Card {
    /// The position that is drawn, under its level's limits and goals.
    pub game: Game,
    /// The words at the top.
    pub title: String,
    /// The colours of the background and of the tray.
    pub palette: &'static Palette,
}

/// Draws one card large, or many in a grid. The cards are drawn in parallel, and `on_card_drawn` is
/// called after each.
///
/// # Errors
///
/// If a drawing that a card needs cannot be drawn; see [`Drawing::draw`].
pub fn draw_contact_sheet(
    source: &dyn AssetSource,
    cards: &[Card],
    on_card_drawn: &(dyn Fn() + Sync),
) -> Result<Pixmap, AssetError> {
    let columns = column_count(cards.len()) as u32;
    let rows = (cards.len() as u32).div_ceil(columns);
    let width = if cards.len() == 1 {
        LONE_CARD_WIDTH
    } else {
        WIDEST_CARD.min(WIDEST_SHEET / columns)
    };
    let height = card_height(width);

    let draw_and_report = |cache: &mut DrawingCache, card: &Card| {
        let picture = draw_card(card, width, cache);
        on_card_drawn();
        picture
    };
    let pictures = cards
        .par_iter()
        .map_init(|| DrawingCache::new(source), draw_and_report)
        .collect::<Result<Vec<_>, _>>()?;

    let mut sheet = blank(columns * width, rows * height);
    sheet.fill(SHEET_COLOR.with_alpha(1.0));
    for (index, picture) in (0..).zip(&pictures) {
        let x = index % columns * width;
        let y = index / columns * height;
        paste(&mut sheet, picture, x as f32, y as f32);
    }
    Ok(sheet)
}

fn column_count(cards: usize) -> usize {
    if cards > MOST_IN_A_SQUARE {
        cards.isqrt().max(CAMPAIGN_COLUMNS)
    } else {
        (cards.isqrt() + 1).min(cards).max(1)
    }
}

/// In pixels, as `width` is.
fn card_height(width: u32) -> u32 {
    width * CARD_HEIGHT as u32 / CARD_WIDTH as u32
}

/// Draws each drawing once for each size.
struct DrawingCache<'a> {
    source: &'a dyn AssetSource,
    pictures: HashMap<(Drawing, u32), Pixmap>,
}

impl<'a> DrawingCache<'a> {
    fn new(source: &'a dyn AssetSource) -> Self {
        Self {
            source,
            pictures: HashMap::new(),
        }
    }

    /// `size` is in pixels, and is rounded down.
    fn get(&mut self, drawing: Drawing, size: f32) -> Result<&Pixmap, AssetError> {
        let size = (size as u32).max(1);
        match self.pictures.entry((drawing, size)) {
            Entry::Occupied(drawn) => Ok(drawn.into_mut()),
            Entry::Vacant(slot) => Ok(slot.insert(drawing.draw(self.source, size)?)),
        }
    }
}

fn draw_card(card: &Card, width: u32, cache: &mut DrawingCache) -> Result<Pixmap, AssetError> {
    let unit = width as f32 / CARD_WIDTH;
    let mut canvas = blank(width, card_height(width));
    draw_background(&mut canvas, card.palette, unit);
    draw_title(&mut canvas, &card.title, unit);
    draw_facts(&mut canvas, &facts(&card.game), unit, cache)?;

    let board = draw_board(card, cell_size(&card.game, unit), cache)?;
    let x = (width - board.width()) as f32 / 2.0;
    let y = BOARD_MIDDLE * unit - board.height() as f32 / 2.0;
    paste(&mut canvas, &board, x, y);
    Ok(canvas)
}

fn draw_background(canvas: &mut Pixmap, palette: &Palette, unit: f32) {
    let gradient = LinearGradient::new(
        Point::zero(),
        Point::from_xy(0.0, CARD_HEIGHT * unit),
        vec![
            GradientStop::new(0.0, palette.top.with_alpha(1.0)),
            GradientStop::new(1.0, palette.bottom.with_alpha(1.0)),
        ],
        SpreadMode::Pad,
        Transform::identity(),
    );
    let area = Rect::from_xywh(
        CARD_BORDER * unit,
        CARD_BORDER * unit,
        (CARD_WIDTH - 2.0 * CARD_BORDER) * unit,
        (CARD_HEIGHT - 2.0 * CARD_BORDER) * unit,
    );
    if let Some(shader) = gradient
        && let Some(area) = area
    {
        let paint = Paint {
            shader,
            ..Paint::default()
        };
        canvas.fill_rect(area, &paint, Transform::identity(), None);
    }
}

fn draw_title(canvas: &mut Pixmap, title: &str, unit: f32) {
    let letters: usize = title.chars().map(width_in_letters).sum();
    let size = TITLE_SIZE.min(TITLE_ROOM / letters.max(1) as f32);
    let baseline = TITLE_BASELINE * unit;
    write_text(canvas, title, CARD_MIDDLE * unit, baseline, size * unit);
}

fn width_in_letters(character: char) -> usize {
    if character >= FIRST_WIDE_CHARACTER {
        2
    } else {
        1
    }
}

/// A limit or a goal, shown as an icon and a number.
struct Fact {
    icon: Drawing,
    figure: String,
}

impl Fact {
    fn new(icon: Drawing, figure: i64) -> Self {
        let figure = figure.to_string();
        Self { icon, figure }
    }

    fn figure_width(&self) -> f32 {
        DIGIT_WIDTH * self.figure.len() as f32
    }

    /// With the gap after it.
    fn width(&self) -> f32 {
        ICON_WIDTH + self.figure_width() + FACT_GAP
    }
}

fn facts(game: &Game) -> Vec<Fact> {
    let setup = game.setup();
    let mut facts = Vec::new();
    if let Some(moves) = setup.moves {
        facts.push(Fact::new(Icon::BoosterMoves.into(), moves.into()));
    }
    if let Some(seconds) = setup.seconds {
        facts.push(Fact::new(Icon::Clock.into(), seconds.into()));
    }
    for progress in game.progress() {
        let icon = Drawing::goal(progress.goal, setup.mode);
        facts.push(Fact::new(icon, progress.missing));
    }
    facts.truncate(MOST_FACTS);
    facts
}

/// Draws the facts in one centred row, which shrinks if it would not fit.
fn draw_facts(
    canvas: &mut Pixmap,
    facts: &[Fact],
    unit: f32,
    cache: &mut DrawingCache,
) -> Result<(), AssetError> {
    let row_width = facts.iter().map(Fact::width).sum::<f32>() - FACT_GAP;
    let scale = unit * (FACTS_WIDTH / row_width.max(1.0)).min(1.0);
    let icon_top = FACTS_MIDDLE * unit - ICON_SIZE / 2.0 * scale;
    let baseline = FACTS_MIDDLE * unit + FIGURE_DROP * scale;
    let mut x = CARD_MIDDLE * unit - row_width * scale / 2.0;
    for fact in facts {
        paste(
            canvas,
            cache.get(fact.icon, ICON_SIZE * scale)?,
            x,
            icon_top,
        );
        let middle = x + (ICON_WIDTH + fact.figure_width() / 2.0) * scale;
        write_text(canvas, &fact.figure, middle, baseline, FIGURE_SIZE * scale);
        x += fact.width() * scale;
    }
    Ok(())
}

/// The side of a cell in pixels, at which the board and its tray fill their part of the card.
fn cell_size(game: &Game, unit: f32) -> u32 {
    let setup = game.setup();
    let fewest_cells = match setup.mode {
        Mode::Swap => FEWEST_SWAP_CELLS,
        Mode::Pop | Mode::Cross => FEWEST_TAP_CELLS,
    };
    let cells = setup.width.max(setup.height).max(fewest_cells);
    let size = BOARD_SIDE * unit / (f32::from(cells) + 2.0 * TRAY_MARGIN);
    (size as u32).max(1)
}

fn draw_board(card: &Card, cell_size: u32, cache: &mut DrawingCache) -> Result<Pixmap, AssetError> {
    let setup = card.game.setup();
    let mut canvas = draw_tray(cache.source, setup, card.palette, cell_size)?;
    let side = cell_size as f32;
    let candy_size = side * piece_scale(setup);
    for (cell, tile) in card.game.tiles() {
        let x = (f32::from(cell.column) + TRAY_MARGIN) * side;
        let y = (f32::from(cell.row) + TRAY_MARGIN) * side;
        for drawing in Drawing::layers(&tile, setup.mode) {
            let size = match drawing {
                Drawing::Colored(..) => candy_size,
                _ => side,
            };
            let inset = (side - size) / 2.0;
            paste(&mut canvas, cache.get(drawing, size)?, x + inset, y + inset);
        }
        if let Some(Piece::Candy(_, Style::Fuse(turns))) = tile.piece {
            let figure = turns.to_string();
            let middle = x + FUSE_X * side;
            let baseline = y + FUSE_Y * side;
            write_text(&mut canvas, &figure, middle, baseline, FUSE_SIZE * side);
        }
    }
    Ok(canvas)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{art::assets::Altered, level::Level, rules::Assist};

    #[test]
    fn only_a_faulty_drawing_that_a_card_needs_fails_the_sheet() {
        let source = r#"(board: ["c...", "....", "....", "...."], legend: {'c': [Cherry]})"#;
        let cards = [Card {
            game: Level::parse("pond", source).unwrap().start(0, Assist::OFF),
            title: "Pond".into(),
            palette: Palette::named(""),
        }];
        // The Cherry is on the board, and its exit is on the tray.
        for name in ["art/cherry.svg", "art/exit.svg"] {
            for contents in [None, Some("<svg")] {
                let sheet = draw_contact_sheet(&Altered(name, contents), &cards, &|| {});
                assert_eq!(sheet.unwrap_err().name, name);
            }
        }
        let sheet = draw_contact_sheet(&Altered("art/conveyor.svg", None), &cards, &|| {});
        assert_eq!(sheet.unwrap().width(), LONE_CARD_WIDTH);
    }
}
