//! The visual editor. The document is the level's text, so whatever it does not touch stays as typed.

mod art;
mod brush;
mod canvas;
mod document;
mod panels;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use self::{art::Art, brush::Brush, document::Document};
use super::{
    Launch,
    platform::{Crew, Job, Waker},
    schedule::{Dialog, Screen, Stage, Staged},
    session::Start,
    ui::Order,
};
use crate::{
    art::asset,
    bots::{Playtest, WinRate},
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
}

#[derive(Resource)]
struct Editor {
    document: Document,
    brush: Brush,
    symmetric: bool,
    last_painted: Option<egui::Pos2>,
    /// The field being typed in, and what is typed, which may not be RON yet.
    typing: Option<(&'static str, String)>,
    question: Option<Question>,
    request: Option<Request>,
    status: String,
    win_rate: Option<WinRate>,
    measured: Arc<str>,
    bots: Job<WinRate>,
}

pub fn plugin(app: &mut App) {
    let Launch::Editor { file, text } = app.world().resource::<Launch>().clone() else { return };
    let document = Document::new(file, text);
    app.insert_resource(Editor {
        document,
        brush: Brush::Dealt,
        symmetric: false,
        last_painted: None,
        typing: None,
        question: None,
        request: None,
        status: String::new(),
        win_rate: None,
        measured: "".into(),
        bots: Job::default(),
    });
    app.add_plugins(EguiPlugin::default()).add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Editor)));
    app.add_to(Stage::Input, serve).add_to(Stage::Feedback, measure);
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::empty();
    for name in ["editor", "chinese"] {
        fonts.font_data.insert(name.into(), egui::FontData::from_static(asset(&format!("fonts/{name}.ttf"))).into());
        fonts.families.values_mut().for_each(|family| family.push(name.into()));
    }
    fonts
}

fn draw(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    mut atlas: Local<Option<egui::TextureHandle>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let atlas = atlas.get_or_insert_with(|| {
        context.set_fonts(fonts());
        context.set_visuals(egui::Visuals {
            panel_fill: egui::Color32::from_rgb(255, 246, 250),
            ..egui::Visuals::light()
        });
        Art::load(context)
    });
    let art = Art { atlas: atlas.id() };
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    editor.show(&mut egui::Ui::new(context.clone(), "editor".into(), whole), art);
    Ok(())
}

fn serve(
    mut editor: ResMut<Editor>,
    mut orders: MessageReader<Order>,
    mut starts: MessageWriter<Start>,
    mut exits: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    if orders.read().filter(|&&order| order == Order::Quit).count() > 0 {
        editor.quit();
        commands.set_state_if_neq(Screen::Editor);
        commands.set_state_if_neq(Dialog::None);
    }
    match (editor.request.take(), &editor.document.checked.level) {
        (Some(Request::Exit), _) => _ = exits.write(AppExit::Success),
        (Some(Request::Play), Some(level)) => {
            _ = starts.write(Start::Trial { level: Arc::new(level.clone()), seed: None, assist: Assist::OFF })
        }
        _ => {}
    }
}

/// One measurement at a time, so that painting does not pile them up.
fn measure(editor: ResMut<Editor>, waker: Res<Waker>) {
    let Editor { document, win_rate, measured, bots, .. } = editor.into_inner();
    *win_rate = bots.take().or(*win_rate);
    match document.checked.level.as_ref().filter(|level| !level.setup().goals.is_empty()) {
        None => (*win_rate, *measured) = (None, "".into()),
        Some(level) if level.source != *measured && !bots.is_running() => {
            let level = level.clone();
            *measured = level.source.clone();
            bots.start(Crew::Spare, &waker, move || Playtest::at_a_glance(&level));
        }
        Some(_) => {}
    }
}

impl Editor {
    fn quit(&mut self) {
        if self.document.is_saved() { self.request = Some(Request::Exit) } else { self.question = Some(Question::Quit) }
    }

    fn save(&mut self, overwrite: bool, then_quit: bool) {
        self.question = None;
        match self.document.save(overwrite) {
            Ok(true) => (self.status, self.request) = ("Saved.".into(), then_quit.then_some(Request::Exit)),
            Ok(false) => self.question = Some(Question::Overwrite { then_quit }),
            Err(error) => self.status = format!("Not saved: {error}"),
        }
    }
}
