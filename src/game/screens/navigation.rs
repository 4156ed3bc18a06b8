//! Where each order leads.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::map::pages;
#[cfg(target_os = "android")]
use crate::game::platform::{Request, ask_launcher};
use crate::{
    art::Palette,
    game::{
        Launch, Levels, Locale,
        audio::{Cue, Sound},
        board::Controls,
        look::{Pictures, Scenery},
        save::{Booster, Profile},
        schedule::{Dialog, Screen, Stage, Staged, Turn},
        session::{Session, Start, Way},
        ui::Order,
    },
};

/// What the player has picked in the menus.
#[derive(Resource, Default)]
pub struct Choices {
    pub map_page: usize,
    pub starters: Vec<Booster>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Choices>();
    app.add_to(Stage::Input, (obey, dress_map.run_if(in_state(Screen::Map))));
    let has_pictures = |pictures: Res<Pictures>| pictures.cell > 0;
    app.add_to(Stage::Spawn, launch.run_if(has_pictures.and_then(run_once)));
    app.add_to(Stage::Feedback, show_result.run_if(in_state(Screen::Level).and_then(resource_exists::<Session>)));
}

fn launch(launch: Res<Launch>, mut starts: MessageWriter<Start>, mut commands: Commands) {
    match &*launch {
        Launch::Campaign { .. } => commands.set_state_if_neq(Screen::Welcome),
        Launch::Level { level, seed, assist, .. } => {
            _ = starts.write(Start::Trial { level: level.clone(), seed: *seed, assist: *assist })
        }
        Launch::Replay(replay) => _ = starts.write(Start::Watch(replay.clone())),
        #[cfg(desktop)]
        Launch::Editor { .. } => commands.set_state_if_neq(Screen::Editor),
    }
}

#[derive(SystemParam)]
struct Navigator<'w, 's> {
    commands: Commands<'w, 's>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    launch: Res<'w, Launch>,
    levels: Res<'w, Levels>,
    locale: Res<'w, Locale>,
    session: Option<Res<'w, Session>>,
    profile: ResMut<'w, Profile>,
    choices: ResMut<'w, Choices>,
    controls: ResMut<'w, Controls>,
    starts: MessageWriter<'w, Start>,
    exits: MessageWriter<'w, AppExit>,
}

fn obey(mut orders: MessageReader<Order>, mut navigator: Navigator, mut cues: MessageWriter<Cue>) {
    for &order in orders.read() {
        if !matches!(order, Order::Use(_) | Order::Undo | Order::Hint) {
            cues.write(if order == Order::Back { Sound::Back } else { Sound::Button }.into());
        }
        navigator.obey(order);
    }
}

impl Navigator<'_, '_> {
    fn go(&mut self, screen: Screen, dialog: Dialog) {
        self.commands.set_state_if_neq(screen);
        self.commands.set_state_if_neq(dialog);
    }

    fn start(&mut self, start: Start) {
        self.starts.write(start);
    }

    fn show_page_of(&mut self, level: usize) {
        self.choices.map_page = pages(&self.levels).position(|page| page.contains(&level)).unwrap_or(0);
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Continue => match &self.profile.in_play {
                Some(saved) => self.start(Start::Resume(saved.way)),
                None => self.play(self.profile.frontier(&self.levels), Vec::new()),
            },
            Order::Home => self.home(),
            Order::MapPage(page) => self.choices.map_page = page,
            Order::Open(Dialog::Card(level)) => {
                self.show_page_of(level);
                self.choices.starters.clear();
                self.go(Screen::Map, Dialog::Card(level));
            }
            Order::Open(dialog) => self.commands.set_state_if_neq(dialog),
            Order::Back => self.back(),
            Order::Quit => self.quit(),
            Order::Change(setting) => self.profile.settings.change(setting, self.locale.language),
            Order::Pack(booster) if self.choices.starters.contains(&booster) => {
                self.choices.starters.retain(|&packed| packed != booster)
            }
            Order::Pack(booster) => self.choices.starters.extend((self.profile.stock(booster) > 0).then_some(booster)),
            Order::Play(level) => self.play(level, self.choices.starters.clone()),
            Order::Begin(way) if self.profile.unfinished(way).is_some() => self.start(Start::Resume(way)),
            Order::Begin(way) => self.start(Start::Way(way)),
            Order::Again => self.start(Start::Again),
            Order::Watch => {
                _ = self
                    .starts
                    .write_batch(self.session.as_ref().map(|session| Start::Watch(Arc::new(session.replay.clone()))))
            }
            Order::Use(_) | Order::Undo | Order::Hint | Order::NextLesson | Order::SkipTutorial | Order::SkipFinale => {
            }
        }
    }

    fn play(&mut self, level: usize, starters: Vec<Booster>) {
        let unfinished =
            self.profile.unfinished(Way::Campaign).and_then(|saved| self.levels.index_of(&saved.replay.id));
        // A designer wants the level as its file is now.
        let resumes = unfinished == Some(level) && starters.is_empty() && !self.launch.is_designers_folder();
        self.start(if resumes { Start::Resume(Way::Campaign) } else { Start::Campaign(level, starters) });
    }

    fn home(&mut self) {
        let played = self
            .session
            .as_ref()
            .filter(|_| *self.screen == Screen::Level)
            .and_then(|session| self.levels.index_of(&session.level.id));
        self.show_page_of(played.unwrap_or(self.profile.frontier(&self.levels)));
        match self.launch.home() {
            Some(screen) => self.go(screen, Dialog::None),
            None => self.quit(),
        }
    }

    fn back(&mut self) {
        match (*self.screen.get(), *self.dialog.get()) {
            (Screen::Level, Dialog::None) if self.controls.armed.is_some() || self.controls.selected.is_some() => {
                (self.controls.armed, self.controls.selected) = (None, None)
            }
            (Screen::Level, Dialog::None) if self.launch.home() == Some(Screen::Editor) => self.home(),
            (Screen::Level, Dialog::None | Dialog::Settings) => self.commands.set_state_if_neq(Dialog::Pause),
            (Screen::Level, Dialog::Result) => self.home(),
            (Screen::Map, Dialog::None) => self.go(Screen::Welcome, Dialog::None),
            #[cfg(target_os = "android")]
            (Screen::Welcome, Dialog::None) => ask_launcher(Request::LeaveApp),
            _ => self.commands.set_state_if_neq(Dialog::None),
        }
    }

    /// The editor quits by itself, once its work is safe. A phone's system decides when an app ends.
    fn quit(&mut self) {
        if cfg!(desktop) && self.launch.home() != Some(Screen::Editor) {
            self.exits.write(AppExit::Success);
        }
    }
}

/// A result also closes by itself, when more moves bring the game back.
fn show_result(
    session: Res<Session>,
    (turn, next_turn): (Res<State<Turn>>, Res<NextState<Turn>>),
    dialog: Res<State<Dialog>>,
    mut commands: Commands,
) {
    let finished =
        *turn == Turn::Finished && matches!(*next_turn, NextState::Unchanged | NextState::PendingIfNeq(Turn::Finished));
    match dialog.get() {
        Dialog::None if finished => commands.set_state_if_neq(Dialog::Result),
        Dialog::Result if !finished && session.is_playing() => commands.set_state_if_neq(Dialog::None),
        _ => {}
    }
}

fn dress_map(choices: Res<Choices>, levels: Res<Levels>, mut scenery: ResMut<Scenery>) {
    let world = pages(&levels).nth(choices.map_page).and_then(|page| levels.world_of(page.start));
    scenery.set_if_neq(Scenery(Palette::named(world.map_or("", |world| &world.theme))));
}
