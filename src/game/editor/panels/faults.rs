//! What the editor last did, and the level's errors and warnings.

use bevy_egui::egui::Ui;

use crate::{
    game::editor::{colors, state::Editor},
    level::Severity,
};

const MAX_DIAGNOSTICS: usize = 50;

pub fn show(ui: &mut Ui, editor: &Editor) {
    if let Some(status) = editor.status() {
        ui.strong(status);
    }
    let unfinished = &editor.document.work().unfinished;
    for name in unfinished.keys() {
        let message = format!(
            "`{name}` is unfinished, and is not part of the level yet: check its brackets, commas \
             and quotes."
        );
        ui.colored_label(colors::ERROR, message);
    }
    let report = editor.document.report();
    if report.diagnostics.is_empty() && unfinished.is_empty() {
        ui.colored_label(colors::NO_ERRORS, "No errors.");
    }
    for diagnostic in report.diagnostics.iter().take(MAX_DIAGNOSTICS) {
        let mut message = match report.line(diagnostic) {
            Some(line) => format!("Line {line}: {}", diagnostic.message),
            None => diagnostic.message.to_string(),
        };
        if let Some(help) = &diagnostic.help {
            message += &format!(" ({help})");
        }
        let color = if diagnostic.severity == Severity::Error {
            colors::ERROR
        } else {
            colors::WARNING
        };
        ui.colored_label(color, message);
    }
}
