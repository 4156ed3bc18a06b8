//! The dialog that asks before any work is lost.

use bevy_egui::egui::{Modal, Ui};

use crate::game::editor::state::{AfterSaving, AppCommand, Editor, Question};

pub fn show(ui: &Ui, editor: &mut Editor) {
    let Some(question) = editor.question else {
        return;
    };
    Modal::new("question".into()).show(ui.ctx(), |ui| {
        ui.heading(match question {
            Question::Quit => "This level has unsaved changes.",
            Question::Overwrite(_) => "Another program has changed this file.",
        });
        ui.horizontal(|ui| {
            match question {
                Question::Quit => show_quit_answers(ui, editor),
                Question::Overwrite(after) => show_overwrite_answers(ui, editor, after),
            }
            if ui.button("Cancel").clicked() {
                editor.question = None;
            }
        });
    });
}

fn show_quit_answers(ui: &mut Ui, editor: &mut Editor) {
    if ui.button("Save and quit").clicked() {
        editor.save(AfterSaving::Quit);
    } else if ui.button("Quit without saving").clicked() {
        editor.app_command = Some(AppCommand::DiscardAndExit);
    }
}

fn show_overwrite_answers(ui: &mut Ui, editor: &mut Editor, after: AfterSaving) {
    if ui.button("Overwrite it with mine").clicked() {
        editor.overwrite(after);
    } else if ui.button("Load theirs (Undo brings mine back)").clicked() {
        editor.question = None;
        editor.reload();
    }
}
