//! What the window, the monitor and the event loop really do, played out with no window.

use std::time::{Duration, Instant};

use bevy::{
    prelude::*,
    time::{TimeUpdateStrategy, create_time_channels},
    window::{HasWindows, OnMonitor},
    winit::{UpdateMode, WinitSettings},
};

use crate::harness::Harness;

const PLAIN: &str = "(size: (7, 7), moves: 20)";

#[test]
fn the_window_outlives_its_monitor() {
    let mut harness = Harness::level(PLAIN);
    let monitor = harness.app.world_mut().spawn(HasWindows::default()).id();
    harness
        .app
        .world_mut()
        .entity_mut(harness.window)
        .insert(OnMonitor(monitor));
    harness.frames(1);
    harness.app.world_mut().despawn(monitor);
    assert!(harness.app.world().get::<Window>(harness.window).is_some());
}

#[test]
fn a_minimised_window_keeps_the_size_that_it_had() {
    let mut harness = Harness::level(PLAIN);
    for [width, height] in [[500.0, 700.0], [0.0, 0.0]] {
        harness.resize(width, height);
        harness.frames(2);
    }
    assert_eq!(harness.profile().settings.window, Some([500, 700]));
}

/// Bevy draws a frame for every change of mode.
#[test]
fn waiting_for_a_hint_is_one_unbroken_sleep() {
    let mut harness = Harness::level(PLAIN);
    harness.app.insert_resource(WinitSettings::continuous());
    harness.frames(100);
    harness.play(harness.session().shown.legal_moves()[0]);
    let mode = |harness: &Harness| harness.get::<WinitSettings>().focused_mode;
    harness.await_threads(|harness| mode(harness) != UpdateMode::Continuous);
    let asleep = mode(&harness);
    harness.frames(5);
    assert_eq!(mode(&harness), asleep);
}

#[test]
fn a_frame_is_not_dated_by_when_the_last_one_was_drawn() {
    let mut harness = Harness::level(PLAIN);
    let (renderer, drawn_at) = create_time_channels();
    harness
        .app
        .insert_resource(WinitSettings::continuous())
        .insert_resource(drawn_at)
        .insert_resource(TimeUpdateStrategy::Automatic);
    let woken = Instant::now();
    renderer.0.send(woken - Duration::from_secs(1)).unwrap();
    harness.frames(1);
    assert!(harness.get::<Time<Real>>().last_update() >= Some(woken));
}
