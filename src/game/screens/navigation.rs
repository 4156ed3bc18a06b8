//! Where each order leads.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::map::pages;
#[cfg(target_os = "android")]
use crate::game::runtime::{LauncherRequest, ask_launcher};
use crate::game::{
    board::Controls,
    launch::{Launch, Levels},
    locale::Locale,
    look::Pictures,
    messages::{Cue, LevelCommand, Navigation, Sound},
    player::{Booster, Profile, SavedGame, WayToPlay},
    schedule::{Dialog, Screen, Step, Stepped, Turn},
    session::{Playback, Session, Start},
};

/// What the player has picked in the menus.
#[derive(Resource, Default)]
pub struct Choices {
    pub map_page: usize,
    pub starters: Vec<Booster>,
    pub question: Option<Question>,
}

/// A start that waits for the player to say whether an unfinished game may be given up for it.
#[derive(Clone)]
pub struct Question {
    start: Start,
    /// The way of that game, and the name of its level.
    at_stake: WayToPlay,
    pub level_name: String,
    /// The dialog to go back to.
    asked_from: Dialog,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Choices>();
    app.add_step(Step::Navigate, (obey, click_for_level_commands));
    let has_pictures = |pictures: Res<Pictures>| pictures.cell > 0;
    app.add_step(
        Step::OpenFirstScreen,
        launch.run_if(has_pictures.and_then(run_once)),
    );
    app.add_step(
        Step::ShowResult,
        show_result.run_if(in_state(Screen::Level)),
    );
}

fn launch(launch: Res<Launch>, mut starts: MessageWriter<Start>, mut commands: Commands) {
    match &*launch {
        Launch::Campaign { .. } => commands.set_state_if_neq(Screen::Welcome),
        Launch::Level {
            level,
            seed,
            assist,
            ..
        } => {
            _ = starts.write(Start::Trial {
                level: level.clone(),
                seed: *seed,
                assist: *assist,
            })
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

fn obey(
    mut navigations: MessageReader<Navigation>,
    mut navigator: Navigator,
    mut cues: MessageWriter<Cue>,
) {
    for &navigation in navigations.read() {
        let sound = if navigation == Navigation::Back {
            Sound::Back
        } else {
            Sound::Button
        };
        cues.write(sound.into());
        navigator.obey(navigation);
    }
}

/// The other commands have sounds of their own.
fn click_for_level_commands(
    mut commands: MessageReader<LevelCommand>,
    mut cues: MessageWriter<Cue>,
) {
    for command in commands.read() {
        if matches!(
            command,
            LevelCommand::NextLesson | LevelCommand::SkipTutorial | LevelCommand::SkipFinale
        ) {
            cues.write(Sound::Button.into());
        }
    }
}

impl Navigator<'_, '_> {
    fn go(&mut self, screen: Screen, dialog: Dialog) {
        self.commands.set_state_if_neq(screen);
        self.commands.set_state_if_neq(dialog);
    }

    fn start(&mut self, start: Start) {
        match self.game_at_stake(&start) {
            None => _ = self.starts.write(start),
            Some(saved) => {
                let level = saved.replay.opening().map(|(level, _)| level.name);
                let level_name = level
                    .as_ref()
                    .map_or(String::new(), |name| self.locale.pick(name).into());
                let at_stake = saved.way;
                self.choices.question = Some(Question {
                    start,
                    at_stake,
                    level_name,
                    asked_from: **self.dialog,
                });
                self.commands.set_state_if_neq(Dialog::GiveUp);
            }
        }
    }

    /// The game that this start would take the place of, if that is worth a question.
    fn game_at_stake(&self, start: &Start) -> Option<&SavedGame> {
        let way = match start {
            Start::Campaign(..) => WayToPlay::Campaign,
            Start::Way(way) => *way,
            Start::Again => self.session.as_ref()?.way,
            _ => return None,
        };
        self.profile
            .replaced_by(way)
            .filter(|saved| way.is_saved() && saved.is_worth_keeping())
    }

    fn answer(&mut self, gives_up: bool) {
        let Some(Question {
            start, at_stake, ..
        }) = self.choices.question.take()
        else {
            return;
        };
        if gives_up {
            self.starts.write(start);
        } else if self.session.as_ref().is_some_and(|game| game.is_playing()) {
            self.commands.set_state_if_neq(Dialog::None);
        } else {
            self.starts.write(Start::Resume(at_stake));
        }
    }

    fn show_page_of(&mut self, level: usize) {
        self.choices.map_page = pages(&self.levels)
            .position(|page| page.contains(&level))
            .unwrap_or(0);
    }

    fn obey(&mut self, navigation: Navigation) {
        match navigation {
            Navigation::Continue => match &self.profile.in_play {
                Some(saved) => self.start(Start::Resume(saved.way)),
                None => self.play(self.profile.frontier(&self.levels), Vec::new()),
            },
            Navigation::Home => self.home(),
            Navigation::MapPage(page) => self.choices.map_page = page,
            Navigation::Open(Dialog::Card(level)) => {
                self.show_page_of(level);
                self.choices.starters.clear();
                self.go(Screen::Map, Dialog::Card(level));
            }
            Navigation::Open(dialog) => self.commands.set_state_if_neq(dialog),
            Navigation::Back => self.back(),
            Navigation::Quit => self.quit(),
            Navigation::Change(setting) => {
                self.profile.settings.change(setting, self.locale.language)
            }
            Navigation::ToggleStarter(booster) if self.choices.starters.contains(&booster) => {
                self.choices.starters.retain(|&packed| packed != booster)
            }
            Navigation::ToggleStarter(booster) => self
                .choices
                .starters
                .extend((self.profile.stock(booster) > 0).then_some(booster)),
            Navigation::Play(level) => self.play(level, self.choices.starters.clone()),
            Navigation::Begin(way) if self.profile.unfinished(way).is_some() => {
                self.start(Start::Resume(way))
            }
            Navigation::Begin(way) => self.start(Start::Way(way)),
            Navigation::Again => self.start(Start::Again),
            Navigation::GiveUp => self.answer(true),
            Navigation::KeepPlaying => self.answer(false),
            Navigation::Watch => {
                _ = self.starts.write_batch(
                    self.session
                        .as_ref()
                        .map(|session| Start::Watch(Arc::new(session.history.replay.clone()))),
                )
            }
        }
    }

    fn play(&mut self, level: usize, starters: Vec<Booster>) {
        let chosen = self
            .levels
            .campaign()
            .get(level)
            .and_then(|entry| entry.level.as_ref().ok());
        let resumes = chosen
            .zip(self.profile.unfinished(WayToPlay::Campaign))
            .is_some_and(|(chosen, saved)| {
                // A designer wants the level as its file is now.
                let is_outdated = self.launch.is_designers_folder()
                    && saved.replay.level_text() != &*chosen.source;
                saved.replay.id == chosen.id
                    && !is_outdated
                    && !saved.awaits_offer()
                    && starters.is_empty()
            });
        self.start(if resumes {
            Start::Resume(WayToPlay::Campaign)
        } else {
            Start::Campaign(level, starters)
        });
    }

    fn home(&mut self) {
        let played = self
            .session
            .as_ref()
            .and_then(|session| self.levels.index_of(&session.level.id));
        self.show_page_of(played.unwrap_or(self.profile.frontier(&self.levels)));
        match self.launch.home() {
            Some(screen) => self.go(screen, Dialog::None),
            None => self.quit(),
        }
    }

    fn back(&mut self) {
        match (*self.screen.get(), *self.dialog.get()) {
            (Screen::Level, Dialog::None)
                if self.controls.armed.is_some() || self.controls.selected.is_some() =>
            {
                (self.controls.armed, self.controls.selected) = (None, None)
            }
            (Screen::Level, Dialog::None) if self.launch.home() == Some(Screen::Editor) => {
                self.home()
            }
            (Screen::Level, Dialog::None | Dialog::Settings) => {
                self.commands.set_state_if_neq(Dialog::Pause)
            }
            (Screen::Level, Dialog::Result) => self.home(),
            (_, Dialog::GiveUp) => {
                let asked_from = self
                    .choices
                    .question
                    .take()
                    .map(|question| question.asked_from);
                self.commands
                    .set_state_if_neq(asked_from.unwrap_or_default());
            }
            (Screen::Map, Dialog::None) => self.go(Screen::Welcome, Dialog::None),
            #[cfg(target_os = "android")]
            (Screen::Welcome, Dialog::None) => ask_launcher(LauncherRequest::LeaveApp),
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
    playback: Option<Res<Playback>>,
    (turn, next_turn): (Res<State<Turn>>, Res<NextState<Turn>>),
    dialog: Res<State<Dialog>>,
    mut starts: MessageWriter<Start>,
    mut commands: Commands,
) {
    let finished = *turn == Turn::Finished
        && matches!(
            *next_turn,
            NextState::Unchanged | NextState::PendingIfNeq(Turn::Finished)
        );
    match dialog.get() {
        Dialog::None
            if finished && playback.is_some_and(|playback| playback.interrupted.is_some()) =>
        {
            _ = starts.write(Start::Return)
        }
        Dialog::None if finished => commands.set_state_if_neq(Dialog::Result),
        Dialog::Result if !finished && session.is_playing() => {
            commands.set_state_if_neq(Dialog::None)
        }
        _ => {}
    }
}
