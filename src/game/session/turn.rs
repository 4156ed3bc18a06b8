//! The rules' phases, each called from its own stage, and the state machine that paces them.

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use super::{Playback, Session};
use crate::{
    game::{
        messages::BoardChange,
        schedule::{Screen, Step, Stepped, Turn},
    },
    rules::{Event, Phase},
};

/// The turn waits for this entity's tween.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Awaited;

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::FindMatches,
        find_matches.run_if(in_state(Turn::Resolving)),
    );
    app.add_step(
        Step::PlayPhase,
        (play_other_phase, publish_events).run_if(in_state(Turn::Resolving)),
    );
    app.add_step(
        Step::ChooseTurnState,
        choose_state.run_if(in_state(Screen::Level)),
    );
}

fn find_matches(session: ResMut<Session>) {
    if session.shown.phase() == Phase::Match {
        let session = session.into_inner();
        session.shown.advance(&mut session.journal);
    }
}

fn play_other_phase(session: ResMut<Session>) {
    if matches!(
        session.shown.phase(),
        Phase::Resolve | Phase::Settle | Phase::End
    ) {
        let session = session.into_inner();
        session.shown.advance(&mut session.journal);
    }
}

fn publish_events(mut session: ResMut<Session>, mut changes: MessageWriter<BoardChange>) {
    if session.journal.events.is_empty() {
        return;
    }
    let events = std::mem::take(&mut session.journal.events);
    for event in &events {
        match event {
            Event::Round(_) => session.rounds_shown += 1,
            Event::Finale => session.in_finale = true,
            _ => {}
        }
    }
    changes.write(BoardChange::Phase(events));
}

fn choose_state(
    session: Res<Session>,
    playback: Option<Res<Playback>>,
    awaited_tweens: Query<(), (With<Awaited>, With<TweenAnim>)>,
    mut commands: Commands,
) {
    let goes_on = match playback {
        Some(playback) => !playback.steps.is_empty(),
        None => session.is_playing(),
    };
    let next = if !awaited_tweens.is_empty() {
        Turn::Animating
    } else if !session.is_still() {
        Turn::Resolving
    } else if goes_on {
        Turn::Waiting
    } else {
        Turn::Finished
    };
    commands.set_state_if_neq(next);
}
