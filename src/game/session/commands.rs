//! The commands that change a game without being moves: undo, and skipping ahead.

use bevy::prelude::*;

use super::{History, Session, Tutorial};
use crate::game::{
    messages::{BoardChange, Happened, LevelCommand},
    player::{Booster, Profile},
    schedule::{Screen, Step, Stepped},
};

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::ObeyLevelCommands,
        obey.run_if(in_state(Screen::Level)),
    );
}

fn obey(
    mut commands: MessageReader<LevelCommand>,
    mut session: ResMut<Session>,
    mut history: ResMut<History>,
    mut tutorial: ResMut<Tutorial>,
    mut profile: ResMut<Profile>,
    mut changes: MessageWriter<BoardChange>,
    mut happened: MessageWriter<Happened>,
) {
    for command in commands.read() {
        match command {
            LevelCommand::Undo if session.is_still() && session.can_undo(&history, &tutorial) => {
                let booster = session.undo(&mut history).and_then(Booster::of);
                if let Some(booster) = booster
                    && session.way.is_saved()
                {
                    profile.refund(booster);
                    session.boosters_spent = session.boosters_spent.saturating_sub(1);
                }
                changes.write(BoardChange::Reset { dealt: false });
                happened.write(Happened::Undo {
                    level: session.level.id.clone(),
                    score: session.settled.standing().score,
                });
            }
            LevelCommand::SkipFinale if session.in_finale && !session.is_still() => {
                session.shown = session.settled.clone();
                changes.write(BoardChange::Reset { dealt: false });
            }
            LevelCommand::NextLesson if tutorial.taught_move(&session.settled).is_none() => {
                tutorial.advance();
                session.mark_changed();
            }
            LevelCommand::SkipTutorial => {
                tutorial.skip();
                session.mark_changed();
            }
            _ => {}
        }
    }
}
