//! The result opens by itself, so it ignores taps for a moment: they were meant for the board.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::game::schedule::Dialog;

/// Long enough to see that something has opened.
const SHORTEST_GUARD: Duration = Duration::from_millis(600);
/// Taps closer together than this are one burst, all meant for what was there before.
const BURST_GAP: Duration = Duration::from_millis(350);
/// Even a burst that goes on is heard after this long.
const LONGEST_GUARD: Duration = Duration::from_secs(2);

/// When taps count again. It is in real time, since the game's own stands still while it sleeps.
#[derive(Resource, Default)]
struct GuardPeriod {
    end: Duration,
    latest_end: Duration,
}

#[derive(SystemParam)]
pub struct TapGuard<'w> {
    period: ResMut<'w, GuardPeriod>,
    time: Res<'w, Time<Real>>,
}

impl TapGuard<'_> {
    /// Notes a tap, and returns whether it counts. One that does not makes the guard last longer.
    pub fn admit_tap(&mut self) -> bool {
        let now = self.time.elapsed();
        let period = &mut *self.period;
        if now >= period.end {
            return true;
        }
        period.end = period.end.max(now + BURST_GAP).min(period.latest_end);
        false
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<GuardPeriod>()
        .add_systems(OnEnter(Dialog::Result), begin_guard)
        .add_systems(OnExit(Dialog::Result), end_guard);
}

fn begin_guard(mut period: ResMut<GuardPeriod>, time: Res<Time<Real>>) {
    period.end = time.elapsed() + SHORTEST_GUARD;
    period.latest_end = time.elapsed() + LONGEST_GUARD;
}

fn end_guard(mut period: ResMut<GuardPeriod>) {
    *period = GuardPeriod::default();
}
