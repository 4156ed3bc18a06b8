//! The level's whole text, to be edited by hand.

use bevy_egui::egui::{CollapsingHeader, TextEdit, Ui};

use crate::game::editor::state::Editor;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let mut header = CollapsingHeader::new("Text");
    // A board that cannot be read can only be mended here.
    if editor.document.sketch().is_none() {
        header = header.open(Some(true));
    }
    header.show(ui, |ui| {
        let mut text = editor.document.text().to_owned();
        let text_box = TextEdit::multiline(&mut text)
            .code_editor()
            .desired_width(f32::INFINITY);
        if ui.add(text_box).changed() {
            editor.typing = None;
            editor.document.set_text(text);
        }
    });
}
