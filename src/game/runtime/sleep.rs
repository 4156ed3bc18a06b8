//! An idle game draws no frames.
//!
//! This changes the update mode and the clock of the whole app. So the game's own apps add it, and
//! `SugarfallPlugin` does not.

use std::time::Duration;

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    winit::{UpdateMode, WinitSettings},
};

use super::{
    clock,
    wakefulness::{Pacing, Wakefulness},
};

/// Bevy draws a frame whenever the mode changes. So the wait here is always the same, and the
/// alarm ends shorter sleeps.
const ASLEEP: UpdateMode = UpdateMode::Reactive {
    wait: Duration::from_secs(3600),
    react_to_device_events: false,
    react_to_user_events: true,
    react_to_window_events: true,
};
/// The most that one frame moves the game on.
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// The same after a sleep. It is short, or a tween that the frame starts would be skipped.
const LONGEST_STEP_ON_WAKING: Duration = Duration::from_millis(16);

/// A plugin, for an app that holds nothing but the game.
pub fn sleep_when_idle(app: &mut App) {
    app.add_systems(
        First,
        date_frame
            .before(TimeSystems)
            .run_if(resource_exists::<WinitSettings>),
    );
    app.add_systems(Last, choose_update_mode.in_set(Pacing::ChooseMode));
}

/// Bevy dates a frame by when the last one was drawn. The sleep would then fall in the second frame
/// after waking, in the middle of the animation that the first began.
fn date_frame(mut strategy: ResMut<TimeUpdateStrategy>) {
    if matches!(
        *strategy,
        TimeUpdateStrategy::Automatic | TimeUpdateStrategy::ManualInstant(_)
    ) {
        *strategy = TimeUpdateStrategy::ManualInstant(clock::now());
    }
}

fn choose_update_mode(
    wakefulness: Res<Wakefulness>,
    real: Res<Time<Real>>,
    mut settings: ResMut<WinitSettings>,
    mut time: ResMut<Time<Virtual>>,
) {
    if wakefulness.is_awake(&real) {
        settings.focused_mode = UpdateMode::Continuous;
        time.set_max_delta(LONGEST_STEP);
    } else {
        settings.focused_mode = ASLEEP;
        time.set_max_delta(LONGEST_STEP_ON_WAKING);
    }
    settings.unfocused_mode = settings.focused_mode;
}
