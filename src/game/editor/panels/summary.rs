//! The row that says how often the bots win, which file is open, and whether it is saved.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::{
    bots::WinRate,
    game::editor::{colors, state::Editor},
};

pub fn show(ui: &mut Ui, editor: &Editor) {
    let win_rate = describe(editor.measurement.win_rate());
    let color = if editor.measurement.is_running() {
        colors::STALE_WIN_RATE
    } else {
        colors::WIN_RATE
    };
    ui.label(RichText::new(win_rate).heading().color(color));
    ui.separator();

    let path = editor.document.path().display();
    let title = if editor.document.is_saved() {
        path.to_string()
    } else {
        format!("(unsaved) {path}")
    };
    ui.add(Label::new(title).truncate());
}

fn describe(win_rate: Option<WinRate>) -> String {
    let Some(win_rate) = win_rate else {
        return "Bots need a level with goals and no errors".into();
    };
    let (low, high) = win_rate.interval();
    format!(
        "Bots win {:.0}% ({:.0}-{:.0})",
        100.0 * win_rate.share(),
        100.0 * low,
        100.0 * high
    )
}
