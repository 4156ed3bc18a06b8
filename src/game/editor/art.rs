//! Cells in the game's own art, for the canvas and the palette.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Context, FontId, Mesh, Painter, Pos2, Rect, TextureHandle,
    TextureId, TextureOptions, Vec2, emath::Rot2, vec2,
};

use crate::{
    art::{Atlas, Drawing, Embedded, Icon},
    level::plot_of,
    rules::{Color, Mode, Pattern, Style, Word},
};

pub const TRAY: Color32 = Color32::from_rgb(58, 46, 125);
const DRAWN_SIZE: u32 = 92;

#[derive(Clone, Copy)]
pub struct Art {
    pub atlas: TextureId,
}

impl Art {
    /// An atlas of its own, since egui wants premultiplied alpha and the game's has straight.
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
        let mut sheet = Sheet {
            mesh: Mesh::with_texture(self.atlas),
            figures: Vec::new(),
        };
        cells
            .into_iter()
            .for_each(|(at, words)| sheet.cell(at, words, mode));
        painter.add(sheet.mesh);
        for (figure, at, size) in sheet.figures {
            painter.text(
                at,
                Align2::CENTER_CENTER,
                figure,
                FontId::proportional(size),
                Color32::WHITE,
            );
        }
    }
}

/// One mesh for all the cells: a shape for each would take most of a frame on a large board.
struct Sheet {
    mesh: Mesh,
    /// Each with its middle and its size.
    figures: Vec<(u8, Pos2, f32)>,
}

impl Sheet {
    fn stamp(&mut self, drawing: impl Into<Drawing>, at: Rect, tint: Color32) {
        let (slot, grid) = (
            Atlas::slot(drawing.into()),
            vec2(Atlas::COLUMNS as f32, Atlas::rows() as f32),
        );
        let inset = Atlas::PADDING as f32 / (DRAWN_SIZE + 2 * Atlas::PADDING) as f32;
        let corner = vec2(
            (slot % Atlas::COLUMNS) as f32,
            (slot / Atlas::COLUMNS) as f32,
        );
        let uv = Rect::from_min_max(
            ((corner + Vec2::splat(inset)) / grid).to_pos2(),
            ((corner + Vec2::splat(1.0 - inset)) / grid).to_pos2(),
        );
        self.mesh.add_rect_with_uv(at, uv, tint);
    }

    fn figure(&mut self, figure: u8, cell: Rect, inside: Vec2) {
        self.figures
            .push((figure, cell.lerp_inside(inside), cell.width() * 0.3));
    }

    /// A candy that is left to chance shows as a pale white one.
    fn cell(&mut self, at: Rect, words: Option<&[Word]>, mode: Mode) {
        let Some((words, plot)) = words.and_then(|words| Some((words, plot_of(words).ok()?)))
        else {
            return self.stamp(Icon::FxCell, at.shrink(3.0), TRAY.gamma_multiply(0.25));
        };
        self.stamp(Icon::FxCell, at, TRAY);
        if let Some(way) = plot.conveyor {
            let (first, turn) = (self.mesh.vertices.len(), Rot2::from_angle(way.angle()));
            self.stamp(Icon::Conveyor, at, Color32::WHITE);
            for corner in &mut self.mesh.vertices[first..] {
                corner.pos = at.center() + turn * (corner.pos - at.center());
            }
        }
        for drawing in Drawing::layers(&plot.tile(Color::White), mode) {
            if plot.piece == Some(Pattern::Dealt(Style::Plain))
                && matches!(drawing, Drawing::Colored(..))
            {
                self.stamp(
                    drawing,
                    at.shrink(at.width() * 0.25),
                    Color32::WHITE.gamma_multiply(0.45),
                );
            } else {
                self.stamp(drawing, at, Color32::WHITE);
            }
        }
        for &word in words {
            match word {
                Word::Exit => {
                    let low =
                        Rect::from_center_size(at.lerp_inside(vec2(0.5, 0.75)), at.size() / 2.0);
                    self.stamp(Icon::Exit, low, Color32::WHITE);
                }
                Word::Style(Style::Fuse(turns)) => self.figure(turns, at, Vec2::splat(0.72)),
                Word::Portal(id) | Word::PortalOut(id) => {
                    self.stamp(
                        if word == Word::Portal(id) {
                            Icon::PortalIn
                        } else {
                            Icon::PortalOut
                        },
                        at,
                        Color32::WHITE,
                    );
                    self.figure(id, at, vec2(0.15, 0.5));
                }
                _ => {}
            }
        }
    }
}
