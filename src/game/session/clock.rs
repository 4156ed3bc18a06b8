//! Moves that time makes: the clock's seconds, and the next move of a replay.

use bevy::prelude::*;

use super::{Attempt, Session, Way};
use crate::{
    game::{
        platform::{Lifecycle, Wakefulness},
        schedule::{Dialog, Screen, Stage, Staged, Turn},
    },
    rules::Move,
};

/// Seconds between the moves of a replay.
const WATCH_PAUSE: f32 = 0.45;

pub fn plugin(app: &mut App) {
    let player_can_move = in_state(Screen::Level)
        .and_then(in_state(Dialog::None))
        .and_then(in_state(Turn::Waiting));
    app.add_to(
        Stage::Input,
        tick.run_if(player_can_move.and_then(resource_exists::<Session>)),
    );
}

fn tick(
    session: Res<Session>,
    (time, lifecycle): (Res<Time>, Res<Lifecycle>),
    mut attempts: MessageWriter<Attempt>,
    mut wakefulness: ResMut<Wakefulness>,
    mut elapsed: Local<f32>,
) {
    let next = match session.script.front() {
        Some(step) => Some((
            step.mv,
            if matches!(step.mv, Move::Wait(_)) {
                0.0
            } else {
                WATCH_PAUSE
            },
        )),
        None => (session.way != Way::Watch && session.is_timed() && session.lesson().is_none())
            .then_some((Move::Wait(1), 1.0)),
    };
    let Some((mv, delay)) = next.filter(|_| !lifecycle.suspended) else {
        return *elapsed = 0.0;
    };
    wakefulness.stay_awake();
    *elapsed += time.delta_secs();
    if *elapsed >= delay {
        *elapsed = (*elapsed - delay).min(0.25);
        attempts.write(Attempt(mv));
    }
}
