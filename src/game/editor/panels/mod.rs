//! The editor's layout. Each panel is a file with a `show` function, and is given its place here.

mod canvas;
mod faults;
mod fields;
mod palette;
mod question;
mod source;
mod summary;
mod toolbar;

use bevy_egui::egui::{CentralPanel, Frame, Key, Panel, ScrollArea, Ui};

use super::{art::Art, colors, state::Editor};

const PALETTE_WIDTH: f32 = 222.0;
const FIELDS_MIN_WIDTH: f32 = 400.0;
const FAULTS_HEIGHT: f32 = 100.0;

/// Each panel takes its room from what those before it left, so the canvas comes last.
pub fn show(ui: &mut Ui, editor: &mut Editor, art: Art) {
    if ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Tab)) {
        editor.end_stroke();
    }
    Panel::top("toolbar").show(ui, |ui| {
        ui.horizontal_wrapped(|ui| toolbar::show(ui, editor));
        // The summary changes with the work. In the toolbar's row it could wrap, and so move the
        // board under the brush.
        ui.horizontal(|ui| summary::show(ui, editor));
    });
    Panel::left("palette")
        .exact_size(PALETTE_WIDTH)
        .resizable(false)
        .show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| palette::show(ui, editor, art));
        });
    Panel::right("fields")
        .min_size(FIELDS_MIN_WIDTH)
        .show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                fields::show(ui, editor);
                source::show(ui, editor);
            });
        });
    Panel::bottom("faults")
        .exact_size(FAULTS_HEIGHT)
        .resizable(false)
        .show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| faults::show(ui, editor));
        });
    CentralPanel::default()
        .frame(Frame::NONE.fill(colors::CANVAS))
        .show(ui, |ui| canvas::show(ui, editor, art));
    question::show(ui, editor);
}
