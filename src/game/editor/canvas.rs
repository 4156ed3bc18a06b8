//! The board in the editor, and painting on it.

use bevy_egui::egui::{
    Align2, Color32, Event, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::{
    Editor,
    art::{Art, TRAY},
    brush::Brush,
};
use crate::rules::Cell;

const LARGEST_CELL: f32 = 80.0;

impl Editor {
    pub(super) fn canvas(&mut self, ui: &mut Ui, art: Art) {
        let Some(sketch) = &self.document.sketch else {
            ui.centered_and_justified(|ui| {
                ui.heading("The board cannot be read. Mend it under Text, on the right.")
            });
            return;
        };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
        let (width, height) = sketch.size();
        let cells = vec2(width as f32, height as f32);
        let side = (response.rect.size() / (cells + Vec2::splat(1.2)))
            .min_elem()
            .clamp(1.0, LARGEST_CELL);
        let origin = response.rect.center() - cells * side / 2.0;
        let rect = |column: f32, row: f32| {
            Rect::from_min_size(origin + vec2(column, row) * side, Vec2::splat(side))
        };
        let name = |text: String, at: Rect| {
            painter.text(
                at.center(),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(13.0),
                TRAY,
            )
        };
        ('a'..)
            .take(width)
            .enumerate()
            .for_each(|(column, letter)| _ = name(letter.into(), rect(column as f32, -0.75)));
        (0..height).for_each(|row| _ = name((row + 1).to_string(), rect(-0.75, row as f32)));
        let placed = sketch
            .cells()
            .map(|(cell, words)| (rect(cell.column.into(), cell.row.into()), words));
        art.paint(&painter, placed, sketch.mode);

        let cell_at = |point: Pos2| {
            Some((point - origin) / side)
                .filter(|place| {
                    Rect::from_min_size(Pos2::ZERO, cells - Vec2::splat(0.001))
                        .contains(place.to_pos2())
                })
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
        let Some(point) = response.interact_pointer_pos() else {
            return;
        };
        let erases =
            ui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released());
        let (brush, symmetric) = (
            if erases { Brush::Dealt } else { self.brush },
            self.symmetric,
        );
        // A quick drag covers many cells between two frames, and need not go straight.
        let mut path: Vec<Pos2> = self.last_painted.replace(point).into_iter().collect();
        if !path.is_empty() {
            ui.input(|input| {
                let moves = input.events.iter().filter_map(|event| {
                    if let Event::PointerMoved(to) = event {
                        Some(*to)
                    } else {
                        None
                    }
                });
                path.extend(moves);
            });
        }
        path.extend([point, point]);
        self.document.draw(|sketch| {
            for leg in path.windows(2) {
                let steps = (leg[0].distance(leg[1]) * 3.0 / side).ceil().max(1.0);
                for cell in (0..=steps as u32)
                    .filter_map(|step| cell_at(leg[0].lerp(leg[1], step as f32 / steps)))
                {
                    brush.paint(sketch, cell);
                    if symmetric {
                        brush.paint(sketch, Cell::new(width as u8 - 1 - cell.column, cell.row));
                    }
                }
            }
        });
    }
}
