//! A dialog that opens by itself is deaf for a moment, so that taps meant for the board do not land on its buttons.

use std::time::Duration;

use bevy::prelude::*;

use crate::game::schedule::Dialog;

/// Long enough to see that something has opened.
const AT_FIRST: Duration = Duration::from_millis(600);
/// Taps closer together than this are one burst, all meant for what was there before.
const BURST_GAP: Duration = Duration::from_millis(350);
const AT_MOST: Duration = Duration::from_secs(2);

/// Real time, since the game's own stands still while it sleeps.
#[derive(Resource, Default)]
pub struct TapGuard {
    until: Duration,
    at_the_latest: Duration,
}

impl TapGuard {
    /// Whether a tap at this moment is to be ignored.
    pub fn swallows(&mut self, time: &Time<Real>) -> bool {
        let now = time.elapsed();
        if now >= self.until {
            return false;
        }
        self.until = self.until.max(now + BURST_GAP).min(self.at_the_latest);
        true
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<TapGuard>()
        .add_systems(OnEnter(Dialog::Result), raise)
        .add_systems(OnExit(Dialog::Result), lower);
}

fn raise(mut guard: ResMut<TapGuard>, time: Res<Time<Real>>) {
    *guard = TapGuard {
        until: time.elapsed() + AT_FIRST,
        at_the_latest: time.elapsed() + AT_MOST,
    };
}

fn lower(mut guard: ResMut<TapGuard>) {
    *guard = TapGuard::default();
}
