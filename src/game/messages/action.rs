//! What a button or a key asks for, and the one gate that decides whether it is heard.

use bevy::prelude::*;

use crate::game::{
    player::{Booster, Setting, WayToPlay},
    schedule::{Dialog, Screen, Step, Stepped},
};

/// What a button or a key asks for. Features read [`Navigation`] or [`LevelCommand`] instead.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Navigate(Navigation),
    Level(LevelCommand),
}

/// A choice in the menus, which may be made anywhere.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    /// The level in play, or else the next one of the campaign.
    Continue,
    /// The map, or wherever leaving a level leads.
    Home,
    MapPage(usize),
    Open(Dialog),
    Back,
    Quit,
    Change(Setting),
    /// Choose or drop a starting booster.
    ToggleStarter(Booster),
    /// Start or resume this level of the campaign.
    Play(usize),
    /// Start or resume another way to play.
    Begin(WayToPlay),
    Again,
    /// Show the replay of the game that has just ended.
    Watch,
    /// The two answers to [`Dialog::GiveUp`].
    GiveUp,
    KeepPlaying,
    Run(Errand),
}

/// Something to pass out of the game, or into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// The player's progress, as a file.
    Export,
    Import,
    /// A link to the game that has just ended.
    Share,
}

/// A command for the level on show. One is only sent while that level can take it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelCommand {
    Use(Booster),
    Undo,
    Hint,
    NextLesson,
    SkipTutorial,
    SkipFinale,
}

impl From<Navigation> for Action {
    fn from(navigation: Navigation) -> Self {
        Self::Navigate(navigation)
    }
}

impl From<LevelCommand> for Action {
    fn from(command: LevelCommand) -> Self {
        Self::Level(command)
    }
}

impl LevelCommand {
    /// A dialog pauses the level, but the result holds the offer to play on.
    fn passes(self, dialog: Dialog) -> bool {
        match dialog {
            Dialog::None => true,
            Dialog::Result => self == Self::Use(Booster::Extra),
            _ => false,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .add_message::<Navigation>()
        .add_message::<LevelCommand>();
    app.add_step(Step::RouteActions, route);
}

fn route(
    mut actions: MessageReader<Action>,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    mut navigations: MessageWriter<Navigation>,
    mut level_commands: MessageWriter<LevelCommand>,
) {
    for &action in actions.read() {
        match action {
            Action::Navigate(navigation) => {
                navigations.write(navigation);
            }
            Action::Level(command) if *screen == Screen::Level && command.passes(**dialog) => {
                level_commands.write(command);
            }
            Action::Level(_) => {}
        }
    }
}
