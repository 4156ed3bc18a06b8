//! The visual editor. Its document is the level's text, so whatever the editor does not touch
//! stays as it was typed.
//!
//! The panels change one resource, `Editor`, and the systems here connect that to the app.
//!
//! | To add | Go to |
//! |---|---|
//! | a panel | a new file in `panels`, and its place in `panels::show` |
//! | a field | `FIELDS` in `panels/fields.rs` |
//! | a brush | its group in `brush.rs`; `art.rs` draws it |
//! | a button or a shortcut | `panels/toolbar.rs` |
//! | an edit that can be undone | a method of `Document` |
//! | something that the app must do | `AppCommand` in `state.rs`, obeyed in `systems.rs` |

mod art;
mod brush;
mod colors;
mod document;
mod draft;
mod fonts;
mod input;
mod measurement;
mod panels;
mod state;
mod systems;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use self::{document::Document, draft::DraftFile, state::Editor};
use super::{
    launch::Launch,
    runtime::{Waker, Watch, Watched},
    schedule::{Screen, Step, Stepped},
    storage::Home,
};

pub fn plugin(app: &mut App) {
    let Launch::Editor { file, text } = app.world().resource::<Launch>().clone() else {
        return;
    };
    let draft = app
        .world()
        .resource::<Home>()
        .0
        .as_ref()
        .map(|home| DraftFile::open(home, &file));
    let watched = Watched::File(std::path::absolute(&file).unwrap_or_else(|_| file.clone()));
    let file_changes = Watch::start(watched, Waker::from_world(app.world_mut()), drop);
    let editor = Editor::new(Document::new(file, text), draft, file_changes);
    app.insert_resource(editor)
        .add_plugins((EguiPlugin::default(), input::plugin));
    app.add_systems(
        EguiPrimaryContextPass,
        systems::draw_editor.run_if(in_state(Screen::Editor)),
    );
    app.add_step(
        Step::ServeEditor,
        (
            systems::follow_file,
            systems::ask_before_quitting,
            systems::obey_app_command,
        ),
    );
    app.add_step(Step::MeasureEditedLevel, systems::measure_level);
}
