//! The result opens when a game is over, and closes by itself when more moves bring the game back.

use bevy::prelude::*;

use crate::game::{
    schedule::{Dialog, Screen, Step, Stepped, Turn},
    session::{Playback, Session, Start},
};

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::ShowResult,
        open_or_close_result.run_if(in_state(Screen::Level)),
    );
}

fn open_or_close_result(
    session: Res<Session>,
    playback: Option<Res<Playback>>,
    turn: Res<State<Turn>>,
    next_turn: Res<NextState<Turn>>,
    dialog: Res<State<Dialog>>,
    mut starts: MessageWriter<Start>,
    mut commands: Commands,
) {
    // In the frame that starts a new game, the turn is still the old game's.
    let turn_stays = matches!(
        *next_turn,
        NextState::Unchanged | NextState::PendingIfNeq(Turn::Finished)
    );
    let is_over = *turn == Turn::Finished && turn_stays;
    let has_game_to_return_to = playback.is_some_and(|playback| playback.interrupted.is_some());
    match dialog.get() {
        Dialog::None if is_over && has_game_to_return_to => {
            starts.write(Start::Return);
        }
        Dialog::None if is_over => commands.set_state_if_neq(Dialog::Result),
        Dialog::Result if !is_over && session.is_playing() => {
            commands.set_state_if_neq(Dialog::None);
        }
        _ => {}
    }
}
