//! The brushes to choose from.

use bevy_egui::egui::{Sense, Stroke, StrokeKind, Ui, Vec2};

use crate::{
    game::editor::{
        art::{Art, CELL_CORNER_RADIUS},
        brush::Brush,
        colors,
        state::Editor,
    },
    rules::Mode,
};

const SWATCH_SIDE: f32 = 38.0;
const SWATCH_GAP: f32 = 3.0;
const OUTLINE_WIDTH: f32 = 3.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, art: Art) {
    let mode = match editor.document.sketch() {
        Some(sketch) => sketch.mode,
        None => Mode::Swap,
    };
    ui.spacing_mut().item_spacing = Vec2::splat(SWATCH_GAP);
    for (title, brushes) in Brush::palette(mode) {
        ui.strong(title);
        ui.horizontal_wrapped(|ui| {
            for brush in brushes {
                show_swatch(ui, brush, &mut editor.brush, art, mode);
            }
        });
    }
    ui.label(format!("Brush: {}", editor.brush.name()));
}

/// Shows what a brush paints. A click chooses it.
fn show_swatch(ui: &mut Ui, brush: Brush, chosen: &mut Brush, art: Art, mode: Mode) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH_SIDE), Sense::click());
    art.paint(ui.painter(), [(rect, brush.words().as_deref())], mode);
    if response.on_hover_text(brush.name()).clicked() {
        *chosen = brush;
    }
    if *chosen == brush {
        let outline = Stroke::new(OUTLINE_WIDTH, colors::CHOSEN_BRUSH);
        ui.painter()
            .rect_stroke(rect, CELL_CORNER_RADIUS, outline, StrokeKind::Inside);
    }
}
