//! The systems that draw the editor and connect it to the rest of the app.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{
    art::Art,
    colors,
    fonts::Fonts,
    panels,
    state::{AppCommand, Editor},
};
use crate::{
    game::{
        messages::Navigation,
        runtime::{Wakefulness, Waker},
        schedule::{Dialog, Screen},
        session::Start,
        storage::Writer,
    },
    rules::Assist,
};

/// Shows the panels, which is also when they take input, and keeps a draft of what they changed.
pub fn draw_editor(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    writer: Res<Writer>,
    mut fonts: Local<Fonts>,
    mut atlas: Local<Option<egui::TextureHandle>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let atlas = atlas.get_or_insert_with(|| set_up_egui(context, &fonts));
    let art = Art { atlas: atlas.id() };
    let whole_window = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "editor".into(), whole_window);
    panels::show(&mut ui, &mut editor, art);

    let work = editor.document.work();
    for typed in work.unfinished.values() {
        fonts.cover(context, typed);
    }
    fonts.cover(context, &work.text);
    editor.keep_draft(&writer);
    Ok(())
}

/// Gives egui the editor's fonts, colours and drawings, and returns the texture of the drawings.
fn set_up_egui(context: &egui::Context, fonts: &Fonts) -> egui::TextureHandle {
    fonts.install(context);
    context.set_visuals(egui::Visuals {
        panel_fill: colors::PANEL,
        ..egui::Visuals::light()
    });
    Art::load(context)
}

/// Loads another program's change, such as `tune --write` makes, unless that would cost unsaved
/// work.
pub fn follow_file(mut editor: ResMut<Editor>, mut wakefulness: ResMut<Wakefulness>) {
    if editor.file_changes.take().is_some() && editor.document.is_changed_on_disk() {
        wakefulness.stay_awake();
        if editor.document.has_unsaved_work() {
            editor
                .set_status("Another program has changed the file. Saving will ask which to keep.");
        } else {
            editor.reload();
        }
    }
}

/// Quitting returns to the editor, even from a trial game, so that it can ask about unsaved work.
pub fn ask_before_quitting(
    mut editor: ResMut<Editor>,
    mut navigations: MessageReader<Navigation>,
    mut commands: Commands,
) {
    for &navigation in navigations.read() {
        if navigation == Navigation::Quit {
            editor.quit();
            commands.set_state_if_neq(Screen::Editor);
            commands.set_state_if_neq(Dialog::None);
        }
    }
}

pub fn obey_app_command(
    mut editor: ResMut<Editor>,
    mut starts: MessageWriter<Start>,
    mut exits: MessageWriter<AppExit>,
    writer: Res<Writer>,
) {
    let Some(command) = editor.app_command.take() else {
        return;
    };
    match command {
        AppCommand::Play => {
            if let Some(level) = editor.document.level() {
                starts.write(Start::Trial {
                    level: Arc::new(level.clone()),
                    seed: None,
                    assist: Assist::OFF,
                });
            }
        }
        AppCommand::Exit => {
            exits.write(AppExit::Success);
        }
        AppCommand::DiscardAndExit => {
            editor.discard_draft(&writer);
            exits.write(AppExit::Success);
        }
    }
}

pub fn measure_level(
    editor: ResMut<Editor>,
    waker: Res<Waker>,
    mut wakefulness: ResMut<Wakefulness>,
) {
    let editor = editor.into_inner();
    let was_running = editor.measurement.is_running();
    editor.measurement.update(editor.document.level(), &waker);
    // The result wakes the game for one frame, and egui needs another for any glyph that is new.
    if was_running && !editor.measurement.is_running() {
        wakefulness.stay_awake();
    }
}
