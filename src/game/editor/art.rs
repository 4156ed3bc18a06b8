//! Cells in the game's own art, for the canvas and the palette.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Context, FontId, Mesh, Painter, Pos2, Rect, TextureHandle,
    TextureId, TextureOptions, Vec2, emath::Rot2, vec2,
};

use super::colors::TRAY;
use crate::{
    art::{Atlas, Drawing, Embedded, Icon},
    level::plot_of,
    rules::{Color, Direction, Mode, Pattern, Style, Word},
};

/// For an outline around a cell.
pub const CELL_CORNER_RADIUS: f32 = 5.0;
/// The side of a drawing in the atlas, in pixels.
const DRAWN_SIZE: u32 = 92;
const HOLE_INSET: f32 = 3.0;
const HOLE_OPACITY: f32 = 0.25;
const DEALT_CANDY_OPACITY: f32 = 0.45;

// These are in parts of a cell's side, and the positions are from its top left corner.
const DEALT_CANDY_INSET: f32 = 0.25;
const NUMBER_SIZE: f32 = 0.3;
const EXIT_POSITION: Vec2 = vec2(0.5, 0.75);
const FUSE_NUMBER_POSITION: Vec2 = vec2(0.72, 0.72);
const PORTAL_NUMBER_POSITION: Vec2 = vec2(0.15, 0.5);

/// Draws cells, from the texture that [`Art::load`] made.
#[derive(Clone, Copy)]
pub struct Art {
    pub atlas: TextureId,
}

impl Art {
    /// Makes an atlas for the editor. The game's has straight alpha, and egui needs premultiplied.
    pub fn load(context: &Context) -> TextureHandle {
        let image = match Atlas::draw(&Embedded, DRAWN_SIZE) {
            Ok(Atlas { pixmap, .. }) => ColorImage::from_rgba_premultiplied(
                [pixmap.width() as usize, pixmap.height() as usize],
                pixmap.data(),
            ),
            Err(error) => {
                bevy::log::error!("{error}");
                ColorImage::filled([1, 1], Color32::TRANSPARENT)
            }
        };
        context.load_texture("atlas", image, TextureOptions::LINEAR)
    }

    /// Each cell is its place and its words; `None` is a hole.
    pub fn paint<'w>(
        self,
        painter: &Painter,
        cells: impl IntoIterator<Item = (Rect, Option<&'w [Word]>)>,
        mode: Mode,
    ) {
        let mut batch = CellBatch {
            mesh: Mesh::with_texture(self.atlas),
            numbers: Vec::new(),
        };
        for (rect, words) in cells {
            batch.add_cell(rect, words, mode);
        }
        painter.add(batch.mesh);
        for number in batch.numbers {
            painter.text(
                number.center,
                Align2::CENTER_CENTER,
                number.value,
                FontId::proportional(number.size),
                Color32::WHITE,
            );
        }
    }
}

/// One mesh for all the cells: a shape for each would take most of a frame on a large board.
struct CellBatch {
    mesh: Mesh,
    numbers: Vec<Number>,
}

/// A fuse's turns or a portal's id, written over its cell.
struct Number {
    value: u8,
    center: Pos2,
    size: f32,
}

impl CellBatch {
    /// A cell whose words do not go together shows as a hole.
    fn add_cell(&mut self, rect: Rect, words: Option<&[Word]>, mode: Mode) {
        let Some(words) = words else {
            self.add_hole(rect);
            return;
        };
        let Ok(plot) = plot_of(words) else {
            self.add_hole(rect);
            return;
        };
        self.add_drawing(Icon::FxCell, rect, TRAY);
        if let Some(direction) = plot.conveyor {
            self.add_conveyor(direction, rect);
        }
        let is_dealt = plot.piece == Some(Pattern::Dealt(Style::Plain));
        for drawing in Drawing::layers(&plot.tile(Color::White), mode) {
            if is_dealt && matches!(drawing, Drawing::Colored(..)) {
                // A candy that is left to chance shows as a small, pale white one.
                let small = rect.shrink(rect.width() * DEALT_CANDY_INSET);
                let pale = Color32::WHITE.gamma_multiply(DEALT_CANDY_OPACITY);
                self.add_drawing(drawing, small, pale);
            } else {
                self.add_drawing(drawing, rect, Color32::WHITE);
            }
        }
        for &word in words {
            self.add_marking(word, rect);
        }
    }

    fn add_hole(&mut self, rect: Rect) {
        let faint = TRAY.gamma_multiply(HOLE_OPACITY);
        self.add_drawing(Icon::FxCell, rect.shrink(HOLE_INSET), faint);
    }

    fn add_conveyor(&mut self, direction: Direction, rect: Rect) {
        let first_vertex = self.mesh.vertices.len();
        self.add_drawing(Icon::Conveyor, rect, Color32::WHITE);
        let rotation = Rot2::from_angle(direction.angle());
        for vertex in &mut self.mesh.vertices[first_vertex..] {
            vertex.pos = rect.center() + rotation * (vertex.pos - rect.center());
        }
    }

    /// Adds whatever a word means that the tile's own drawings do not show.
    fn add_marking(&mut self, word: Word, rect: Rect) {
        match word {
            Word::Exit => {
                let center = rect.lerp_inside(EXIT_POSITION);
                let small = Rect::from_center_size(center, rect.size() / 2.0);
                self.add_drawing(Icon::Exit, small, Color32::WHITE);
            }
            Word::Style(Style::Fuse(turns)) => self.add_number(turns, rect, FUSE_NUMBER_POSITION),
            Word::Portal(id) => {
                self.add_drawing(Icon::PortalIn, rect, Color32::WHITE);
                self.add_number(id, rect, PORTAL_NUMBER_POSITION);
            }
            Word::PortalOut(id) => {
                self.add_drawing(Icon::PortalOut, rect, Color32::WHITE);
                self.add_number(id, rect, PORTAL_NUMBER_POSITION);
            }
            _ => {}
        }
    }

    fn add_number(&mut self, value: u8, cell: Rect, position: Vec2) {
        self.numbers.push(Number {
            value,
            center: cell.lerp_inside(position),
            size: cell.width() * NUMBER_SIZE,
        });
    }

    fn add_drawing(&mut self, drawing: impl Into<Drawing>, rect: Rect, tint: Color32) {
        let slot = Atlas::slot(drawing.into());
        let grid = vec2(Atlas::COLUMNS as f32, Atlas::rows() as f32);
        let inset = Atlas::PADDING as f32 / (DRAWN_SIZE + 2 * Atlas::PADDING) as f32;
        let corner = vec2(
            (slot % Atlas::COLUMNS) as f32,
            (slot / Atlas::COLUMNS) as f32,
        );
        let in_atlas = Rect::from_min_max(
            ((corner + Vec2::splat(inset)) / grid).to_pos2(),
            ((corner + Vec2::splat(1.0 - inset)) / grid).to_pos2(),
        );
        self.mesh.add_rect_with_uv(rect, in_atlas, tint);
    }
}
