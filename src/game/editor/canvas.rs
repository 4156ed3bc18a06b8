//! The board in the editor, in the game's own art.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Context, FontId, Mesh, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle,
    TextureId, TextureOptions, Ui, Vec2, emath::Rot2, vec2,
};

use super::{Editor, brush::Brush};
use crate::{
    art::{Atlas, Drawing, Icon},
    level::plot_of,
    rules::{Cell, Color, Mode, Pattern, Style, Word},
};

const TRAY: Color32 = Color32::from_rgb(58, 46, 125);
const DRAWN_SIZE: u32 = 92;
const LARGEST_CELL: f32 = 80.0;

#[derive(Clone, Copy)]
pub struct Art {
    pub atlas: TextureId,
}

impl Art {
    /// An atlas of its own, since egui wants premultiplied alpha and the game's has straight.
    pub fn load(context: &Context) -> TextureHandle {
        let pixmap = Atlas::new(DRAWN_SIZE).pixmap;
        let image =
            ColorImage::from_rgba_premultiplied([pixmap.width() as usize, pixmap.height() as usize], pixmap.data());
        context.load_texture("atlas", image, TextureOptions::LINEAR)
    }

    fn stamp(self, painter: &Painter, drawing: Drawing, at: Rect, angle: f32, alpha: f32) {
        let (slot, grid) = (Atlas::slot(drawing), vec2(Atlas::COLUMNS as f32, Atlas::rows() as f32));
        let inset = Atlas::PADDING as f32 / (DRAWN_SIZE + 2 * Atlas::PADDING) as f32;
        let corner = vec2((slot % Atlas::COLUMNS) as f32, (slot / Atlas::COLUMNS) as f32);
        let uv = Rect::from_min_max(
            ((corner + Vec2::splat(inset)) / grid).to_pos2(),
            ((corner + Vec2::splat(1.0 - inset)) / grid).to_pos2(),
        );
        let mut mesh = Mesh::with_texture(self.atlas);
        mesh.add_rect_with_uv(at, uv, Color32::WHITE.gamma_multiply(alpha));
        mesh.rotate(Rot2::from_angle(angle), at.center());
        painter.add(mesh);
    }

    /// A candy that is left to chance shows as a pale white one.
    pub fn cell(self, painter: &Painter, at: Rect, words: Option<&[Word]>, mode: Mode) {
        let Some((words, plot)) = words.and_then(|words| Some((words, plot_of(words).ok()?))) else {
            painter.rect_stroke(at.shrink(3.0), 6.0, Stroke::new(1.0, TRAY.gamma_multiply(0.3)), StrokeKind::Inside);
            return;
        };
        painter.rect_filled(at.shrink(0.5), 5.0, TRAY);
        let label = |text: String, across: f32, down: f32| {
            painter.text(
                at.lerp_inside(vec2(across, down)),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(at.width() * 0.3),
                Color32::WHITE,
            )
        };
        if let Some(way) = plot.conveyor {
            self.stamp(painter, Icon::Conveyor.into(), at, way.angle(), 1.0);
        }

        for drawing in Drawing::layers(&plot.tile(Color::White), mode) {
            let is_pale = plot.piece == Some(Pattern::Dealt(Style::Plain)) && matches!(drawing, Drawing::Colored(..));
            self.stamp(
                painter,
                drawing,
                if is_pale { at.shrink(at.width() * 0.25) } else { at },
                0.0,
                if is_pale { 0.45 } else { 1.0 },
            );
        }
        for &word in words {
            match word {
                Word::Exit => self.stamp(
                    painter,
                    Icon::Exit.into(),
                    Rect::from_center_size(at.lerp_inside(vec2(0.5, 0.75)), at.size() / 2.0),
                    0.0,
                    1.0,
                ),
                Word::Style(Style::Fuse(turns)) => _ = label(turns.to_string(), 0.72, 0.72),
                Word::Portal(id) | Word::PortalOut(id) => {
                    self.stamp(
                        painter,
                        if word == Word::Portal(id) { Icon::PortalIn } else { Icon::PortalOut }.into(),
                        at,
                        0.0,
                        1.0,
                    );
                    label(id.to_string(), 0.15, 0.5);
                }
                _ => {}
            }
        }
    }
}

impl Editor {
    pub(super) fn canvas(&mut self, ui: &mut Ui, art: Art) {
        let Some(sketch) = &self.document.sketch else {
            ui.centered_and_justified(|ui| ui.heading("The board cannot be read. Mend it under Text, on the right."));
            return;
        };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
        let (width, height) = sketch.size();
        let cells = vec2(width as f32, height as f32);
        let side = (response.rect.size() / (cells + Vec2::splat(1.2))).min_elem().clamp(1.0, LARGEST_CELL);
        let origin = response.rect.center() - cells * side / 2.0;
        let rect = |column: f32, row: f32| Rect::from_min_size(origin + vec2(column, row) * side, Vec2::splat(side));
        let name = |text: String, at: Rect| {
            painter.text(at.center(), Align2::CENTER_CENTER, text, FontId::proportional(13.0), TRAY)
        };
        ('a'..)
            .take(width)
            .enumerate()
            .for_each(|(column, letter)| _ = name(letter.into(), rect(column as f32, -0.75)));
        for (row, line) in sketch.rows.iter().enumerate() {
            name((row + 1).to_string(), rect(-0.75, row as f32));
            line.iter().enumerate().for_each(|(column, words)| {
                art.cell(&painter, rect(column as f32, row as f32), words.as_deref(), sketch.mode)
            });
        }

        let cell_at = |point: Pos2| {
            Some((point - origin) / side)
                .filter(|place| Rect::from_min_size(Pos2::ZERO, cells - Vec2::splat(0.001)).contains(place.to_pos2()))
                .map(|place| Cell::new(place.x as u8, place.y as u8))
        };
        if let Some(cell) = response.hover_pos().and_then(cell_at) {
            painter.rect_stroke(
                rect(cell.column.into(), cell.row.into()),
                5.0,
                Stroke::new(2.0, Color32::GOLD),
                StrokeKind::Inside,
            );
        }
        let Some(point) = response.interact_pointer_pos() else { return };
        let erases = ui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released());
        let (brush, symmetric) = (if erases { Brush::Dealt } else { self.brush }, self.symmetric);
        // A quick drag skips cells between two frames.
        let from = self.last_painted.replace(point).unwrap_or(point);
        let steps = (from.distance(point) * 3.0 / side).ceil().max(1.0);
        self.document.draw(|sketch| {
            for cell in (0..=steps as u32).filter_map(|step| cell_at(from.lerp(point, step as f32 / steps))) {
                brush.paint(sketch, cell);
                if symmetric {
                    brush.paint(sketch, Cell::new(width as u8 - 1 - cell.column, cell.row));
                }
            }
        });
    }
}
