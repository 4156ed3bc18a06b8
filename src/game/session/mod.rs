//! The game in play. Its board lives in a resource, and entities only show it.
//!
//! An app that embeds the game follows it by reading [`Happened`] messages.

mod boosters;
mod clock;
mod commands;
mod deal;
#[doc(hidden)]
mod game;
#[doc(hidden)]
mod history;
#[doc(hidden)]
mod outcome;
#[doc(hidden)]
mod playback;
mod progress;
mod saving;
#[doc(hidden)]
mod start;
#[doc(hidden)]
mod turn;
#[doc(hidden)]
mod tutorial;
mod validate;
#[doc(hidden)]
mod whole;

use bevy::prelude::*;

// These are public for the tests and the benchmarks alone.
#[doc(hidden)]
pub use self::{
    game::Session,
    history::History,
    outcome::Outcome,
    playback::Playback,
    start::Start,
    turn::Awaited,
    tutorial::Tutorial,
    whole::{InPlay, WholeGame},
};
pub use super::messages::Happened;
use super::schedule::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        start::plugin,
        commands::plugin,
        validate::plugin,
        turn::plugin,
        outcome::plugin,
    ));
    app.add_systems(OnExit(Screen::Level), drop_game);
}

/// What is worth keeping of the game is in the profile already.
fn drop_game(mut commands: Commands) {
    commands.remove_resource::<Session>();
    commands.remove_resource::<History>();
    commands.remove_resource::<Tutorial>();
    commands.remove_resource::<Playback>();
    commands.remove_resource::<Outcome>();
    commands.remove_resource::<validate::Starters>();
}
