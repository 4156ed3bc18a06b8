//! Real input, through the real schedule, gives what the rules give alone.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    input::{gamepad::GamepadButton, touch::TouchPhase},
    prelude::*,
    window::AppLifecycle,
};
use sugarfall::{
    bots::Bot,
    game::{
        Dialog, Launch, Screen, Turn,
        board::{Controls, Geometry},
        messages::{LevelCommand, Navigation},
        player::{Booster, WayToPlay},
    },
    level::{Level, Library},
    rules::{Assist, Journal, Move, Status},
};

use crate::harness::{Harness, one_level};

const PLAIN: &str = "(size: (7, 7), moves: 20, goals: [Collect(Red, 99)])";

#[test]
fn sprites_and_result_equal_the_rules_all_through_the_campaign() {
    let mut harness = Harness::level(PLAIN);
    for entry in Library::built_in().unwrap().campaign().iter().step_by(3) {
        let mut level = Level::clone(entry.level.as_ref().unwrap());
        level.tutorial.clear();
        let mut alone = level.start(5, Assist::OFF);
        harness
            .app
            .world_mut()
            .write_message(sugarfall::game::session::Start::Trial {
                level: level.into(),
                seed: Some(5),
                assist: Assist::OFF,
            });
        harness.settle();
        for mv in (0..5)
            .map_while(|seed| {
                Bot::Greedy
                    .choose(&alone, seed)
                    .inspect(|&mv| alone.play(mv, &mut Journal::default()).unwrap())
            })
            .collect::<Vec<_>>()
        {
            harness.play(mv);
            harness.assert_sprites_equal_board();
        }
        let shown = &harness.session().shown;
        assert_eq!(
            shown.snapshot().board,
            alone.snapshot().board,
            "{}",
            entry.key
        );
        assert!(
            shown.standing().score == alone.standing().score || shown.setup().seconds.is_some()
        );
    }
}

#[test]
fn input_during_an_animation_is_ignored() {
    let mut harness = Harness::level(PLAIN);
    let legal = harness.session().shown.legal_moves();
    let (first, second) = (harness.points(legal[0]), harness.points(legal[1]));
    // Two fingers, and then a second swipe, all in one frame; and again while the board moves.
    for _ in 0..3 {
        for (finger, phase, point) in [
            (1, TouchPhase::Started, first[0]),
            (2, TouchPhase::Started, second[0]),
            (2, TouchPhase::Moved, second[1]),
            (1, TouchPhase::Moved, first[1]),
            (1, TouchPhase::Ended, first[1]),
        ] {
            harness.touch(finger, phase, point);
        }
        [
            (TouchPhase::Started, second[0]),
            (TouchPhase::Moved, second[1]),
            (TouchPhase::Ended, second[1]),
        ]
        .into_iter()
        .for_each(|(phase, point)| harness.touch(3, phase, point));
        harness.frames(1);
    }
    harness.settle();
    assert_eq!(
        harness
            .session()
            .history
            .replay
            .steps
            .iter()
            .map(|step| step.mv)
            .collect::<Vec<_>>(),
        [legal[0]]
    );
    harness.assert_sprites_equal_board();
}

#[test]
fn tap_and_tap_swaps_and_undo_takes_it_back() {
    let mut harness = Harness::level(PLAIN);
    let (opening, mv) = (
        harness.session().shown.snapshot(),
        harness.session().shown.legal_moves()[0],
    );
    let tap_both = |harness: &mut Harness| {
        harness
            .points(mv)
            .into_iter()
            .for_each(|point| harness.tap(point));
        harness.settle();
        harness.session().shown.snapshot()
    };
    let played = tap_both(&mut harness);
    harness.press(LevelCommand::Undo);
    harness.assert_sprites_equal_board();
    assert_eq!(harness.session().shown.snapshot(), opening);
    assert_eq!(
        (played.standing.moves_left, tap_both(&mut harness)),
        (Some(19), played)
    );
}

#[test]
fn a_gamepad_alone_starts_a_level_and_makes_a_move() {
    let mut harness = Harness::new(Launch::built_in().unwrap(), None);
    let pad = harness.app.world_mut().spawn(Gamepad::default()).id();
    let push = |harness: &mut Harness, button| {
        for value in [1.0, 0.0] {
            harness
                .app
                .world_mut()
                .write_message(bevy::input::gamepad::RawGamepadEvent::Button(
                    bevy::input::gamepad::RawGamepadButtonChangedEvent::new(pad, button, value),
                ));
            harness.frames(2);
        }
        harness.settle();
    };
    push(&mut harness, GamepadButton::South);
    let Some(Move::Swap(from, to)) = harness.session().taught_move() else {
        panic!("the first level teaches a swap")
    };
    let toward = |from: sugarfall::rules::Cell, to: sugarfall::rules::Cell| match () {
        () if to.column > from.column => GamepadButton::DPadRight,
        () if to.column < from.column => GamepadButton::DPadLeft,
        () if to.row > from.row => GamepadButton::DPadDown,
        () => GamepadButton::DPadUp,
    };
    for _ in 0..12 {
        harness
            .get::<Controls>()
            .cursor
            .filter(|&cursor| cursor != from)
            .into_iter()
            .for_each(|cursor| push(&mut harness, toward(cursor, from)));
    }
    [GamepadButton::South, toward(from, to), GamepadButton::Start]
        .into_iter()
        .for_each(|button| push(&mut harness, button));
    assert_eq!(
        (
            harness.session().shown.standing().tally.turns,
            harness.state()
        ),
        (1, Dialog::Pause)
    );
}

#[test]
fn the_clock_runs_only_while_the_player_can_move() {
    let mut harness = Harness::level("(size: (7, 7), seconds: 30)");
    let left = |harness: &Harness| harness.session().shown.standing().seconds_left.unwrap();
    harness.frames(40);
    assert_eq!(left(&harness), 28);
    for state in [AppLifecycle::Suspended, AppLifecycle::Running] {
        harness.send(state);
        harness.frames(60);
    }
    assert_eq!(
        (
            left(&harness),
            harness.state(),
            harness.get::<Geometry>().hidden
        ),
        (28, Dialog::Pause, true)
    );
    harness.key(KeyCode::Escape);
    harness.frames(700);
    assert_eq!(
        (harness.session().shown.standing().status, harness.state()),
        (Status::Over, Dialog::Result)
    );
}

#[test]
fn a_loss_offers_more_moves() {
    let mut harness = Harness::level(&PLAIN.replace("20", "1"));
    harness.play_out();
    assert!(harness.texts().contains("Still missing"));
    harness.press(LevelCommand::Use(Booster::Extra));
    assert_eq!(
        (
            harness.state(),
            harness.state(),
            harness.session().shown.standing().moves_left
        ),
        (Dialog::None, Turn::Waiting, Some(5))
    );
}

#[test]
fn a_watched_replay_ends_as_its_game_did() {
    let mut harness = Harness::level("(size: (7, 7), moves: 6, goals: [Collect(Red, 4)])");
    harness.play_out();
    let end = harness.session().shown.snapshot();
    harness.press(Navigation::Watch);
    harness.await_threads(|harness| harness.state::<Dialog>() == Dialog::Result);
    assert_eq!(
        (harness.session().way, harness.session().shown.snapshot()),
        (WayToPlay::Watch, end)
    );
}

#[test]
fn rotation_and_notches_keep_everything_within_reach() {
    let mut harness = Harness::new(
        one_level(
            Level::parse(
                "wide.ron",
                "(mode: Cross, size: (20, 12), moves: 9, counts: {Red: 30})",
            )
            .unwrap(),
            1,
        ),
        None,
    );
    for (size, notch) in [
        (Vec2::new(360.0, 640.0), [0.0; 4]),
        (Vec2::new(844.0, 390.0), [47.0, 0.0, 47.0, 21.0]),
        (Vec2::new(390.0, 844.0), [0.0, 47.0, 0.0, 34.0]),
    ] {
        harness
            .app
            .insert_resource(sugarfall::game::SafeArea(notch));
        harness.resize(size.x, size.y);
        harness.frames(4);
        let (safe, geometry) = (
            Rect::new(notch[0], notch[1], size.x - notch[2], size.y - notch[3]),
            *harness.get::<Geometry>(),
        );
        assert_eq!(geometry.turned, size.x < size.y);
        assert!(
            [Vec2::splat(-0.5), geometry.size - 0.5]
                .iter()
                .all(|&corner| safe.contains(geometry.to_window(corner)))
        );
        assert!(
            harness
                .buttons()
                .iter()
                .all(|(_, bounds)| safe.contains(bounds.min)
                    && safe.contains(bounds.max)
                    && bounds.size().min_element() >= 44.0),
            "{size}: {:?}",
            harness.buttons()
        );
        harness.play(harness.session().shown.legal_moves()[0]);
    }
    assert_eq!(harness.session().shown.standing().moves_left, Some(6));
}

#[test]
fn entities_return_to_the_same_count_after_every_level() {
    let mut harness = Harness::level("(size: (7, 7), moves: 6, goals: [Collect(Red, 4)])");
    let counts = [(); 3].map(|()| {
        harness.play_out();
        harness.press(Navigation::Again);
        harness.frames(40);
        harness.app.world().entities().count_spawned()
    });
    assert_eq!((harness.state(), counts), (Screen::Level, [counts[0]; 3]));
}

#[test]
fn no_two_systems_run_in_an_open_order() {
    let plugin = sugarfall::game::SugarfallPlugin {
        launch: Launch::built_in().unwrap(),
        home: None,
        events: None,
    };
    let mut app = sugarfall::game::headless_app(plugin, 360, 640);
    let built = app.world_mut().schedule_scope(Update, |world, schedule| {
        schedule
            .set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            })
            .initialize(world)
            .map(|_| ())
            .map_err(|error| error.to_string(schedule.graph(), world))
    });
    // Bevy's own systems are in no stage, and share nothing with the game but the world.
    let report = built.err().unwrap_or_default();
    let is_ours = |system: &str| system.contains("Place(") || system.contains("Tween");
    assert!(
        report.is_empty() || report.contains("indeterminate execution order"),
        "{report}"
    );
    assert!(
        !report
            .lines()
            .filter_map(|pair| pair.split_once(" and "))
            .any(|(first, second)| is_ours(first) && is_ours(second)),
        "{report}"
    );
}

#[test]
fn resizing_leaves_no_glyphs_behind() {
    let mut harness = Harness::level("(size: (6, 6), moves: 9)");
    let mut sizes_kept = |width| {
        harness.resize(width, 2.0 * width);
        harness.frames(10);
        harness.get::<bevy::text::FontAtlasSet>().len()
    };
    let first = sizes_kept(400.0);
    assert!(first > 0);
    assert_eq!([410.0, 420.0, 430.0].map(sizes_kept), [first; 3]);
}

#[test]
fn every_size_of_text_is_ready_before_play() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::campaign(home.path());
    let sizes = |harness: &Harness| harness.get::<bevy::text::FontAtlasSet>().len();
    // Six for the interface, and one for the board.
    harness.await_threads(|harness| sizes(harness) == 7);
    harness.press(Navigation::Continue);
    harness.play_out();
    assert_eq!(sizes(&harness), 7);
}

#[test]
fn a_deal_holds_the_turn_while_it_crosses_holes() {
    let mut rows = vec!["_".repeat(26); 26];
    (0..3).for_each(|row| rows[row].replace_range(..4, "...."));
    (23..26).for_each(|row| rows[row].replace_range(22.., "...."));
    let mut harness = Harness::level(&format!("(board: {rows:?})"));
    harness.app.world_mut().write_message(Navigation::Again);
    harness.frames(2);
    assert_eq!(harness.state::<Turn>(), Turn::Animating);
    while harness.state::<Turn>() != Turn::Waiting {
        harness.frames(1);
    }
    harness.assert_sprites_equal_board();
}

#[test]
fn a_long_cascade_hurries_and_a_loop_of_portals_is_over_in_seconds() {
    let side = 26;
    let outlet = |column: u32| char::from_u32(u32::from('一') + column % side).unwrap();
    let entrance = |column: u32| char::from_u32(u32::from('a') + column).unwrap();
    let mut rows = vec![".".repeat(26); 26];
    rows[0] = (0..side).map(outlet).collect();
    rows[25] = (0..side).map(entrance).collect();
    let ends = (0..side).map(|id| {
        format!(
            "'{}': [Portal({id})], '{}': [PortalOut({id})],",
            entrance(id),
            outlet(id + 1)
        )
    });
    let text = format!(
        "(board: {rows:?}, legend: {{{}}})",
        ends.collect::<String>()
    );
    let mut harness = Harness::new(one_level(Level::parse("loop.ron", &text).unwrap(), 0), None);
    let began = harness.get::<Time>().elapsed_secs();
    harness.play(harness.session().shown.legal_moves()[0]);
    harness.assert_sprites_equal_board();
    let (rounds, seconds) = (
        harness.session().rounds_shown,
        harness.get::<Time>().elapsed_secs() - began,
    );
    assert!(
        rounds > 10 && seconds < 5.0 + 0.45 * rounds as f32,
        "{rounds} rounds took {seconds} s of the game's time"
    );
}
