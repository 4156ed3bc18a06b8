//! Reads what the session did in this frame, and has the board show it.

use bevy::prelude::*;

use super::{
    counters::GoalCounters,
    dealing::Dealer,
    events::EventAnimator,
    particles::ParticleQueue,
    pose::OnBoard,
    scope::{board_is_closed, open_board},
    sprites::update_fuse_counts,
};
use crate::game::{
    messages::BoardChange,
    schedule::{Step, Stepped},
    session::Session,
};

pub fn plugin(app: &mut App) {
    // These go by the session and not by the screen, which is a frame behind as a level starts.
    let has_changes = resource_exists::<Session>.and_then(on_message::<BoardChange>);
    let systems = (
        open_board.run_if(board_is_closed),
        show_new_position,
        show_moves,
        update_fuse_counts,
    );
    app.add_step(Step::AnimateChanges, systems.run_if(has_changes));
}

fn is_reset(change: &BoardChange) -> bool {
    matches!(change, BoardChange::Reset { .. })
}

fn show_new_position(
    mut changes: MessageReader<BoardChange>,
    mut dealer: Dealer,
    mut particles: ResMut<ParticleQueue>,
    on_board: Query<Entity, With<OnBoard>>,
) {
    let last_reset = changes.read().filter(|change| is_reset(change)).last();
    let Some(&BoardChange::Reset { dealt }) = last_reset else {
        return;
    };
    particles.clear();
    dealer.clear(on_board.iter());
    if dealt {
        dealer.deal_in_a_wave();
    } else {
        dealer.restore_at_once();
    }
}

fn show_moves(
    mut changes: MessageReader<BoardChange>,
    mut events: EventAnimator,
    counters: GoalCounters,
) {
    let changes: Vec<_> = changes.read().collect();
    // A reset shows the game as it is now, so it stands for every other change of the frame.
    if changes.iter().any(|change| is_reset(change)) {
        return;
    }
    let goals = counters.unmet_goals();
    for change in changes {
        match change {
            BoardChange::Phase(phase) => events.show_phase(phase, &goals),
            BoardChange::Refused(mv, why) => events.show_refusal(*mv, *why),
            BoardChange::Reset { .. } => {}
        }
    }
}
