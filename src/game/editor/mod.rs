//! The visual editor. The document is the level's text, so whatever it does not touch stays as typed.

mod art;
mod brush;
mod canvas;
mod document;
mod draft;
mod fonts;
mod input;
mod panels;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use self::{
    art::Art,
    brush::Brush,
    document::{Document, Work},
    draft::{Draft, DraftFile},
    fonts::Fonts,
};
use super::{
    launch::Launch,
    messages::Navigation,
    runtime::{Crew, Job, Waker, Watch, Watched},
    schedule::{Dialog, Screen, Step, Stepped},
    session::Start,
    storage::{Home, Writer},
};
use crate::{
    bots::{Playtest, WinRate},
    level::Report,
    rules::Assist,
};

/// What the editor must ask before it goes on.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Quit,
    Overwrite { then_quit: bool },
}

/// What a button of the editor asks of the app.
#[derive(Clone, Copy, PartialEq)]
enum Request {
    Play,
    Exit,
    /// Exit, and forget the unsaved work.
    Discard,
}

/// What the editor last did, which is shown until the work changes.
struct Status {
    message: String,
    work: Work,
}

#[derive(Resource)]
struct Editor {
    document: Document,
    brush: Brush,
    symmetric: bool,
    last_painted: Option<egui::Pos2>,
    /// The field being typed in, and its value exactly as typed.
    typing: Option<(&'static str, String)>,
    question: Option<Question>,
    request: Option<Request>,
    status: Option<Status>,
    /// `None` if there is no save folder to keep it in.
    draft: Option<DraftFile>,
    file_changes: Watch<()>,
    win_rate: Option<WinRate>,
    measured: Arc<str>,
    bots: Job<WinRate>,
}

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
    let mut editor = Editor {
        document: Document::new(file, text),
        brush: Brush::Dealt,
        symmetric: false,
        last_painted: None,
        typing: None,
        question: None,
        request: None,
        status: None,
        draft,
        file_changes: Watch::start(watched, Waker::from_world(app.world_mut()), drop),
        win_rate: None,
        measured: "".into(),
        bots: Job::default(),
    };
    editor.restore_draft();
    app.insert_resource(editor)
        .add_plugins((EguiPlugin::default(), input::plugin));
    app.add_systems(
        EguiPrimaryContextPass,
        draw.run_if(in_state(Screen::Editor)),
    );
    app.add_step(Step::ServeEditor, (follow_file, serve))
        .add_step(Step::MeasureEditedLevel, measure);
}

fn draw(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    writer: Res<Writer>,
    mut fonts: Local<Fonts>,
    mut atlas: Local<Option<egui::TextureHandle>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let atlas = atlas.get_or_insert_with(|| {
        fonts.install(context);
        context.set_visuals(egui::Visuals {
            panel_fill: egui::Color32::from_rgb(255, 246, 250),
            ..egui::Visuals::light()
        });
        Art::load(context)
    });
    let art = Art { atlas: atlas.id() };
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    editor.show(
        &mut egui::Ui::new(context.clone(), "editor".into(), whole),
        art,
    );
    let work = editor.document.work();
    for text in work.unfinished.values().chain([&work.text]) {
        fonts.cover(context, text);
    }
    editor.keep_draft(&writer);
    Ok(())
}

/// Another program's change, such as `tune --write` makes, is taken up unless that would cost unsaved work.
fn follow_file(mut editor: ResMut<Editor>) {
    if editor.file_changes.take().is_some() && editor.document.is_changed_on_disk() {
        if editor.document.has_unsaved_work() {
            editor.tell("Another program has changed the file. Saving will ask which to keep.");
        } else {
            editor.reload();
        }
    }
}

fn serve(
    mut editor: ResMut<Editor>,
    mut orders: MessageReader<Navigation>,
    mut starts: MessageWriter<Start>,
    mut exits: MessageWriter<AppExit>,
    writer: Res<Writer>,
    mut commands: Commands,
) {
    if orders
        .read()
        .filter(|&&order| order == Navigation::Quit)
        .count()
        > 0
    {
        editor.quit();
        commands.set_state_if_neq(Screen::Editor);
        commands.set_state_if_neq(Dialog::None);
    }
    match (editor.request.take(), &editor.document.checked.level) {
        (Some(Request::Exit), _) => _ = exits.write(AppExit::Success),
        (Some(Request::Discard), _) => {
            if let Some(mut draft) = editor.draft.take() {
                draft.keep(None, &writer);
            }
            exits.write(AppExit::Success);
        }
        (Some(Request::Play), Some(level)) => {
            _ = starts.write(Start::Trial {
                level: Arc::new(level.clone()),
                seed: None,
                assist: Assist::OFF,
            })
        }
        _ => {}
    }
}

/// One measurement at a time, so that painting does not pile them up.
fn measure(editor: ResMut<Editor>, waker: Res<Waker>) {
    let Editor {
        document,
        win_rate,
        measured,
        bots,
        ..
    } = editor.into_inner();
    *win_rate = bots.take().or(*win_rate);
    match document
        .checked
        .level
        .as_ref()
        .filter(|level| !level.setup().goals.is_empty())
    {
        None => (*win_rate, *measured) = (None, "".into()),
        Some(level) if level.source != *measured && !bots.is_running() => {
            let level = level.clone();
            *measured = level.source.clone();
            bots.start(Crew::Spare, &waker, move || {
                Playtest::default().at_a_glance(&level)
            });
        }
        Some(_) => {}
    }
}

impl Editor {
    fn can_play(&self) -> bool {
        self.document.checked.level.is_some() && self.document.work().unfinished.is_empty()
    }

    fn tell(&mut self, message: impl Into<String>) {
        self.status = Some(Status {
            message: message.into(),
            work: self.document.work().clone(),
        });
    }

    fn tell_failure(&mut self, report: &Report) {
        self.tell(report.to_string());
    }

    fn quit(&mut self) {
        if self.document.has_unsaved_work() {
            self.question = Some(Question::Quit);
        } else {
            self.request = Some(Request::Exit);
        }
    }

    fn save(&mut self, overwrite: bool, then_quit: bool) {
        self.question = None;
        match self.document.save(overwrite) {
            Ok(true) if self.document.is_saved() => {
                self.tell("Saved.");
                self.request = then_quit.then_some(Request::Exit);
            }
            Ok(true) => self.tell("The file is written, but without what is unfinished."),
            Ok(false) => self.question = Some(Question::Overwrite { then_quit }),
            Err(report) => self.tell_failure(&report),
        }
    }

    fn reload(&mut self) {
        self.typing = None;
        match self.document.reload() {
            Ok(()) => self.tell("The file's changes are loaded. Undo takes them back."),
            Err(report) => self.tell_failure(&report),
        }
    }

    fn restore_draft(&mut self) {
        if let Some(Draft { based_on, work }) =
            self.draft.as_ref().and_then(|draft| draft.kept.clone())
        {
            self.document.restore(work, based_on);
            if self.document.has_unsaved_work() {
                self.tell("Your unsaved work is back. Undo goes to the file as it is.");
            }
        }
    }

    fn keep_draft(&mut self, writer: &Writer) {
        let Some(file) = &mut self.draft else { return };
        let document = &self.document;
        let unsaved = || Draft {
            based_on: document.on_disk().map(Into::into),
            work: document.work().clone(),
        };
        file.keep(document.has_unsaved_work().then(unsaved), writer);
    }
}
