//! The row of buttons, and their shortcuts.

use bevy_egui::egui::{Button, DragValue, Key, KeyboardShortcut, Modifiers, Ui};

use crate::{
    game::editor::{
        document::Document,
        state::{AfterSaving, AppCommand, Editor},
    },
    level::Sketch,
    rules::MAX_SIDE,
};

const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);
const PLAY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F5);

/// How many cells a side grows for each point that its number is dragged.
const RESIZE_SPEED: f64 = 0.05;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    show_commands(ui, editor);
    ui.separator();
    show_size(ui, &mut editor.document);
    let mirror = ui
        .button("Mirror")
        .on_hover_text("Copy the left half onto the right");
    if mirror.clicked() {
        editor.document.paint(Sketch::mirror);
    }
    ui.checkbox(&mut editor.paints_both_sides, "Paint both sides");
}

fn show_commands(ui: &mut Ui, editor: &mut Editor) {
    if command_button(ui, "Save", SAVE, true) {
        editor.save(AfterSaving::KeepEditing);
    }
    // Undo's shortcut matches with Shift held too, so this one must be consumed first.
    let redo_by_shift_z =
        ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    if command_button(ui, "Undo", UNDO, true) {
        editor.undo();
    }
    if command_button(ui, "Redo", REDO, true) || redo_by_shift_z {
        editor.redo();
    }
    if command_button(ui, "Play", PLAY, editor.can_play()) {
        editor.app_command = Some(AppCommand::Play);
    }
}

/// Shows a button, and returns whether it was clicked or its shortcut was pressed.
fn command_button(ui: &mut Ui, label: &str, shortcut: KeyboardShortcut, enabled: bool) -> bool {
    let button = Button::new(label).shortcut_text(ui.ctx().format_shortcut(&shortcut));
    let clicked = ui.add_enabled(enabled, button).clicked();
    let pressed = ui.input_mut(|input| input.consume_shortcut(&shortcut));
    clicked || (pressed && enabled)
}

fn show_size(ui: &mut Ui, document: &mut Document) {
    let Some(sketch) = document.sketch() else {
        return;
    };
    let (mut width, mut height) = sketch.size();
    let width_changed = ui.add(side_input("width ", &mut width)).changed();
    let height_changed = ui.add(side_input("height ", &mut height)).changed();
    if width_changed || height_changed {
        document.resize(width, height);
    }
}

fn side_input<'a>(label: &'static str, cells: &'a mut usize) -> DragValue<'a> {
    DragValue::new(cells)
        .range(1..=MAX_SIDE)
        .speed(RESIZE_SPEED)
        .prefix(label)
        .update_while_editing(false)
}
