//! Where each choice in the menus leads.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    choices::Choices,
    give_up::{GiveUpQuestion, game_at_stake},
    map_pages::page_of,
    starts,
};
#[cfg(target_os = "android")]
use crate::game::runtime::{LauncherRequest, ask_launcher};
use crate::game::{
    board::Controls,
    launch::{Launch, Levels},
    locale::Locale,
    messages::Navigation,
    player::{Booster, Profile},
    schedule::{Dialog, Screen},
    session::{History, Session, Start},
};

pub fn navigate(mut navigations: MessageReader<Navigation>, mut navigator: Navigator) {
    for &navigation in navigations.read() {
        navigator.follow(navigation);
    }
}

/// Where the player is, and all that a choice in the menus can change.
#[derive(SystemParam)]
pub struct Navigator<'w, 's> {
    commands: Commands<'w, 's>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    launch: Res<'w, Launch>,
    levels: Res<'w, Levels>,
    locale: Res<'w, Locale>,
    session: Option<Res<'w, Session>>,
    history: Option<Res<'w, History>>,
    profile: ResMut<'w, Profile>,
    choices: ResMut<'w, Choices>,
    controls: ResMut<'w, Controls>,
    starts: MessageWriter<'w, Start>,
    exits: MessageWriter<'w, AppExit>,
}

impl Navigator<'_, '_> {
    fn follow(&mut self, navigation: Navigation) {
        match navigation {
            Navigation::Home => self.go_home(),
            Navigation::Back => self.go_back(),
            Navigation::Quit => self.quit(),
            Navigation::MapPage(page) => self.choices.map_page = page,
            Navigation::Open(Dialog::Card(level)) => self.open_card(level),
            Navigation::Open(dialog) => self.open(dialog),
            Navigation::Change(setting) => {
                self.profile.settings.change(setting, self.locale.language)
            }
            Navigation::ToggleStarter(booster) => self.toggle_starter(booster),
            Navigation::Continue => self.continue_playing(),
            Navigation::Play(level) => self.play_level(level),
            Navigation::Begin(way) => self.start_or_ask(starts::of_way(way, &self.profile)),
            Navigation::Again => self.start_or_ask(Start::Again),
            Navigation::GiveUp => self.give_up(),
            Navigation::KeepPlaying => self.keep_playing(),
            Navigation::Watch => self.watch_replay(),
            // It leads nowhere, and `exchange` hears it.
            Navigation::Run(_) => {}
        }
    }

    fn open(&mut self, dialog: Dialog) {
        self.commands.set_state_if_neq(dialog);
    }

    fn go_to(&mut self, screen: Screen, dialog: Dialog) {
        self.commands.set_state_if_neq(screen);
        self.open(dialog);
    }

    fn open_card(&mut self, level: usize) {
        self.choices.map_page = page_of(&self.levels, level);
        self.choices.starters.clear();
        self.go_to(Screen::Map, Dialog::Card(level));
    }

    /// The map opens at the level that was being played, or else at the next one to play.
    fn go_home(&mut self) {
        let session = self.session.as_ref();
        let played = session.and_then(|session| self.levels.index_of(&session.level.id));
        let level = played.unwrap_or_else(|| self.profile.frontier(&self.levels));
        self.choices.map_page = page_of(&self.levels, level);
        match self.launch.home() {
            Some(screen) => self.go_to(screen, Dialog::None),
            None => self.quit(),
        }
    }

    fn go_back(&mut self) {
        match (*self.screen.get(), *self.dialog.get()) {
            (Screen::Level, Dialog::None) => self.go_back_from_board(),
            (Screen::Level, Dialog::Settings) => self.open(Dialog::Pause),
            (Screen::Level, Dialog::Result) => self.go_home(),
            (_, Dialog::GiveUp) => match self.choices.question.take() {
                Some(question) => self.open(question.asked_from),
                None => self.open(Dialog::None),
            },
            (Screen::Map, Dialog::None) => self.go_to(Screen::Welcome, Dialog::None),
            #[cfg(target_os = "android")]
            (Screen::Welcome, Dialog::None) => ask_launcher(LauncherRequest::LeaveApp),
            _ => self.open(Dialog::None),
        }
    }

    /// Going back first drops an armed booster or a selected candy.
    fn go_back_from_board(&mut self) {
        if self.controls.armed.is_some() || self.controls.selected.is_some() {
            self.controls.armed = None;
            self.controls.selected = None;
        } else if self.is_editing() {
            self.go_home();
        } else {
            self.open(Dialog::Pause);
        }
    }

    fn is_editing(&self) -> bool {
        self.launch.home() == Some(Screen::Editor)
    }

    /// The editor quits by itself, once its work is safe. On a phone, only the system ends an app.
    fn quit(&mut self) {
        if !cfg!(phone) && !self.is_editing() {
            self.exits.write(AppExit::Success);
        }
    }

    fn toggle_starter(&mut self, booster: Booster) {
        let starters = &mut self.choices.starters;
        if starters.contains(&booster) {
            starters.retain(|&chosen| chosen != booster);
        } else if self.profile.stock(booster) > 0 {
            starters.push(booster);
        }
    }

    fn continue_playing(&mut self) {
        let start = starts::continuing(&self.profile, &self.levels, &self.launch);
        self.start_or_ask(start);
    }

    fn play_level(&mut self, index: usize) {
        let starters = &self.choices.starters;
        let start = starts::of_level(index, starters, &self.profile, &self.levels, &self.launch);
        self.start_or_ask(start);
    }

    fn start_or_ask(&mut self, start: Start) {
        let Some(saved) = game_at_stake(&start, self.session.as_deref(), &self.profile) else {
            self.starts.write(start);
            return;
        };
        let question = GiveUpQuestion::new(start, saved, **self.dialog, &self.locale);
        self.choices.question = Some(question);
        self.open(Dialog::GiveUp);
    }

    fn give_up(&mut self) {
        if let Some(question) = self.choices.question.take() {
            self.starts.write(question.start);
        }
    }

    fn keep_playing(&mut self) {
        let Some(question) = self.choices.question.take() else {
            return;
        };
        if self.session.as_ref().is_some_and(|game| game.is_playing()) {
            self.open(Dialog::None);
        } else {
            self.starts.write(Start::Resume(question.at_stake));
        }
    }

    fn watch_replay(&mut self) {
        if let Some(history) = &self.history {
            let replay = Arc::new(history.replay.clone());
            self.starts.write(Start::Watch(replay));
        }
    }
}
