//! Moves that time makes: the clock's seconds, and the next move of a replay.

use bevy::prelude::*;

use super::{InPlay, Playback};
use crate::{
    game::{
        messages::Attempt,
        runtime::{Lifecycle, Wakefulness},
        schedule::{Dialog, Step, Stepped, Turn},
    },
    rules::Move,
};

/// Seconds between the moves of a replay.
const WATCH_PAUSE: f32 = 0.45;
/// After a slow frame, at most this many seconds count towards the next move.
const MOST_CARRIED: f32 = 0.25;

pub fn plugin(app: &mut App) {
    let player_can_move = in_state(Dialog::None).and_then(in_state(Turn::Waiting));
    app.add_step(Step::TickClock, tick.run_if(player_can_move));
}

/// The move that time makes next, and the seconds that it waits for.
fn next_timed_move(game: &InPlay, playback: Option<&Playback>) -> Option<(Move, f32)> {
    match playback {
        Some(playback) => match playback.steps.front()?.mv {
            mv @ Move::Wait(_) => Some((mv, 0.0)),
            mv => Some((mv, WATCH_PAUSE)),
        },
        None if game.session.is_timed() && game.lesson().is_none() => Some((Move::Wait(1), 1.0)),
        None => None,
    }
}

fn tick(
    game: InPlay,
    playback: Option<Res<Playback>>,
    time: Res<Time>,
    lifecycle: Res<Lifecycle>,
    mut attempts: MessageWriter<Attempt>,
    mut wakefulness: ResMut<Wakefulness>,
    mut elapsed: Local<f32>,
) {
    match next_timed_move(&game, playback.as_deref()) {
        Some((mv, delay)) if !lifecycle.suspended => {
            wakefulness.stay_awake();
            *elapsed += time.delta_secs();
            if *elapsed >= delay {
                *elapsed = (*elapsed - delay).min(MOST_CARRIED);
                attempts.write(Attempt(mv));
            }
        }
        _ => *elapsed = 0.0,
    }
}
