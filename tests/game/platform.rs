//! What the window, the monitor, the event loop and a host app really do, played out with no
//! window.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    gilrs::GilrsPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::{TimeUpdateStrategy, create_time_channels},
    window::{HasWindows, OnMonitor, PrimaryWindow, RequestRedraw},
    winit::{UpdateMode, WinitPlugin, WinitSettings},
};
use sugarfall::{
    game::{Screen, SugarfallPlugin, Viewport, storage::Store},
    level::Level,
};

use crate::harness::{Harness, one_level};

const PLAIN: &str = "(size: (7, 7), moves: 20)";

#[test]
fn the_window_outlives_its_monitor() {
    let mut harness = Harness::level(PLAIN);
    let world = harness.app.world_mut();
    let monitor = world.spawn(HasWindows::default()).id();
    world.entity_mut(harness.window).insert(OnMonitor(monitor));
    harness.frames(1);
    harness.app.world_mut().despawn(monitor);
    assert!(harness.app.world().get::<Window>(harness.window).is_some());
}

#[test]
fn a_minimised_window_keeps_the_size_that_it_had() {
    let mut harness = Harness::level(PLAIN);
    harness.resize(500.0, 700.0);
    harness.frames(2);
    harness.resize(0.0, 0.0);
    harness.frames(2);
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

/// Somebody else's app, with no window or GPU.
fn host_app() -> App {
    let no_gpu = WgpuSettings {
        backends: None,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(RenderPlugin {
            render_creation: no_gpu.into(),
            ..default()
        })
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    app
}

/// Adds the game to a host, and plays until its level is on show.
fn embed(mut app: App, home: Option<PathBuf>) -> Harness {
    app.add_plugins(SugarfallPlugin {
        launch: one_level(Level::parse("test.ron", PLAIN).unwrap(), 1),
        home,
        events: None,
    });
    app.finish();
    app.cleanup();
    let world = app.world_mut();
    let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
    let window = windows.single(world).unwrap();
    let mut harness = Harness { app, window };
    harness.await_threads(|harness| harness.state::<Screen>() == Screen::Level);
    harness
}

#[test]
fn an_embedded_game_leaves_its_hosts_settings_alone() {
    // The game's own app would give the window this size and this mode.
    let home = tempfile::tempdir().unwrap();
    let (mut store, mut profile, _) = Store::open(home.path());
    profile.settings.window = Some([500, 700]);
    profile.settings.full_screen = true;
    store.save(profile).unwrap();

    let updates = WinitSettings::desktop_app();
    let max_delta = Duration::from_millis(77);
    let mut host = host_app();
    host.insert_resource(updates.clone())
        .insert_resource(Time::<Virtual>::from_max_delta(max_delta))
        .insert_resource(ClearColor(Color::BLACK));
    let mut harness = embed(host, Some(home.path().into()));
    harness.frames(5);

    let settings = harness.get::<WinitSettings>();
    assert_eq!(settings.focused_mode, updates.focused_mode);
    assert_eq!(settings.unfocused_mode, updates.unfocused_mode);
    assert!(matches!(harness.get(), TimeUpdateStrategy::Automatic));
    assert_eq!(harness.get::<Time<Virtual>>().max_delta(), max_delta);
    assert_eq!(harness.get::<ClearColor>().0, Color::BLACK);
    let window = harness.app.world().get::<Window>(harness.window).unwrap();
    assert_eq!(window.resolution, Window::default().resolution);
    assert_eq!(window.mode, Window::default().mode);
}

#[test]
fn the_game_and_its_host_each_keep_their_own_scale() {
    let mut host = host_app();
    host.insert_resource(UiScale(3.0));
    let hosts_node = host.world_mut().spawn(Node::default()).id();
    let mut harness = embed(host, None);
    harness.frames(5);

    assert_eq!(harness.get::<UiScale>().0, 3.0);
    let viewport = *harness.get::<Viewport>();
    let world = harness.app.world_mut();
    let hosts_target = world.get::<ComputedUiRenderTargetInfo>(hosts_node).unwrap();
    assert_eq!(hosts_target.scale_factor(), 3.0);
    let mut texts = world.query_filtered::<&ComputedUiRenderTargetInfo, With<Text>>();
    assert!(texts.iter(world).count() > 0);
    for target in texts.iter(world) {
        assert_eq!(target.scale_factor(), viewport.density * viewport.scale);
    }
}

#[test]
fn an_embedded_game_asks_a_sleepy_host_for_frames_while_it_deals() {
    let mut host = host_app();
    host.insert_resource(WinitSettings::desktop_app());
    let mut harness = embed(host, None);
    let world = harness.app.world_mut();
    world.resource_mut::<Messages<RequestRedraw>>().clear();
    harness.frames(1);
    assert!(!harness.get::<Messages<RequestRedraw>>().is_empty());
}
