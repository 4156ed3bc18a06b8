//! The order of a frame is fixed, and what belongs to a state goes with it.

use std::collections::HashSet;

use bevy::prelude::*;
use sugarfall::game::{
    Dialog, Launch, Screen, Stage, SugarfallPlugin, Turn,
    board::{Pose, SpriteIndex},
    headless_app,
    messages::{LevelCommand, Navigation},
    player::Profile,
    session::{History, Session, Tutorial},
};

use crate::harness::{Harness, folder_of};

const SHORT: &str = "(size: (7, 7), moves: 6, goals: [Collect(Red, 4)])";

/// How many pairs of systems in the stages share data, and may run in either order.
fn open_orders(app: &mut App) -> usize {
    app.world_mut().schedule_scope(Update, |world, schedule| {
        schedule.initialize(world).unwrap();
        let graph = schedule.graph();
        let mut staged = HashSet::new();
        for stage in [
            Stage::Input,
            Stage::Validate,
            Stage::Match,
            Stage::Cascade,
            Stage::Spawn,
            Stage::Tween,
            Stage::Feedback,
        ] {
            staged.extend(
                graph
                    .systems_in_set(stage.intern())
                    .unwrap()
                    .iter()
                    .copied(),
            );
        }
        let pairs = graph.conflicting_systems().0.iter();
        pairs
            .filter(|(first, second, _)| staged.contains(first) && staged.contains(second))
            .count()
    })
}

#[test]
fn no_two_systems_run_in_an_open_order() {
    let plugin = SugarfallPlugin {
        launch: Launch::built_in().unwrap(),
        home: None,
        events: None,
    };
    let mut app = headless_app(plugin, 360, 640);
    assert_eq!(open_orders(&mut app), 0);
    // One that is in a stage but in no step would be caught.
    app.add_systems(Update, (|_: ResMut<Profile>| {}).in_set(Stage::Feedback));
    assert!(open_orders(&mut app) > 0);
}

#[test]
fn entities_return_to_the_same_count_after_every_level() {
    let mut harness = Harness::level(SHORT);
    let mut counts = Vec::new();
    for _ in 0..3 {
        harness.play_out();
        harness.press(Navigation::Again);
        harness.frames(40);
        assert_eq!(harness.state::<Screen>(), Screen::Level);
        assert_eq!(harness.session().shown.standing().tally.turns, 0);
        counts.push(harness.app.world().entities().count_spawned());
    }
    assert_eq!(counts, [counts[0]; 3]);
}

#[test]
fn leaving_a_level_leaves_nothing_of_it() {
    let levels = folder_of(&["(size: (7, 7), moves: 20, goals: [Collect(Red, 99)])"]);
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::pack(levels.path(), home.path());
    let mut counts = Vec::new();
    for _ in 0..2 {
        harness.act(Navigation::Play(0));
        harness.assert_sprites_equal_board();
        harness.start(harness.session().shown.legal_moves()[0]);
        harness.frames(6);
        harness.act(Navigation::Home);
        let world = harness.app.world_mut();
        assert!(!world.contains_resource::<Session>() && !world.contains_resource::<State<Turn>>());
        assert!(!world.contains_resource::<History>() && !world.contains_resource::<Tutorial>());
        assert!(!world.contains_resource::<SpriteIndex>());
        assert_eq!(world.query::<&Pose>().iter(world).count(), 0);
        counts.push(world.entities().count_spawned());
    }
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn a_dialog_keeps_commands_from_the_level() {
    let mut harness = Harness::level("(size: (7, 7), moves: 20)");
    harness.play(harness.session().shown.legal_moves()[0]);
    for (dialog, moves_left) in [(Dialog::Pause, 19), (Dialog::None, 20)] {
        harness.act(Navigation::Open(dialog));
        harness.act(LevelCommand::Undo);
        assert_eq!(
            harness.session().shown.standing().moves_left,
            Some(moves_left)
        );
    }
}
