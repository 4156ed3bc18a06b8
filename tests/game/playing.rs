//! Real input, through the real schedule, gives what the rules give alone.

use bevy::{
    input::{
        gamepad::{GamepadButton, RawGamepadButtonChangedEvent, RawGamepadEvent},
        touch::TouchPhase,
    },
    prelude::*,
    window::AppLifecycle,
};
use sugarfall::{
    bots::Bot,
    game::{
        Dialog, Launch, Turn,
        board::{Controls, Geometry},
        messages::{LevelCommand, Navigation},
        player::{Booster, WayToPlay},
        session::Start,
    },
    level::{Level, Library},
    rules::{Assist, Cell, Journal, Move, Status},
};

use crate::{
    boards::portal_loop,
    harness::{Harness, one_level},
};

const PLAIN: &str = "(size: (7, 7), moves: 20, goals: [Collect(Red, 99)])";

#[test]
fn sprites_and_result_equal_the_rules_all_through_the_campaign() {
    let mut harness = Harness::level(PLAIN);
    for entry in Library::built_in().unwrap().campaign().iter().step_by(3) {
        let mut level = Level::clone(entry.level.as_ref().unwrap());
        level.tutorial.clear();
        let mut alone = level.start(5, Assist::OFF);
        harness.write(Start::Trial {
            level: level.into(),
            seed: Some(5),
            assist: Assist::OFF,
        });
        harness.settle();
        let mut steps_seen = 0;
        for seed in 0..5 {
            let Some(mv) = Bot::Greedy.choose(&alone, seed) else {
                break;
            };
            harness.play(mv);
            harness.assert_sprites_equal_board();
            // The rules alone get the clock's ticks too, since a win pays for the time left.
            let steps = &harness.history().replay.steps[steps_seen..];
            steps_seen += steps.len();
            let made: Vec<_> = steps.iter().map(|step| step.mv).collect();
            assert!(
                made.iter().any(|made| made.is_like(mv)),
                "{}: {mv} became {made:?}",
                entry.key
            );
            for made in made {
                alone.play(made, &mut Journal::default()).unwrap();
            }
            assert_eq!(
                harness.session().shown.snapshot(),
                alone.snapshot(),
                "{}",
                entry.key
            );
        }
        assert!(alone.standing().tally.turns > 0, "{}", entry.key);
    }
}

#[test]
fn input_during_an_animation_is_ignored() {
    let mut harness = Harness::level(PLAIN);
    let legal = harness.session().shown.legal_moves();
    let first = harness.points(legal[0]);
    let second = harness.points(legal[1]);
    // Two fingers, and then a second swipe, all in one frame; and again while the board moves.
    for _ in 0..3 {
        for (finger, phase, point) in [
            (1, TouchPhase::Started, first[0]),
            (2, TouchPhase::Started, second[0]),
            (2, TouchPhase::Moved, second[1]),
            (1, TouchPhase::Moved, first[1]),
            (1, TouchPhase::Ended, first[1]),
            (3, TouchPhase::Started, second[0]),
            (3, TouchPhase::Moved, second[1]),
            (3, TouchPhase::Ended, second[1]),
        ] {
            harness.touch(finger, phase, point);
        }
        harness.frames(1);
    }
    harness.settle();
    let steps = &harness.history().replay.steps;
    assert_eq!(
        steps.iter().map(|step| step.mv).collect::<Vec<_>>(),
        [legal[0]]
    );
    harness.assert_sprites_equal_board();
}

#[test]
fn tap_and_tap_swaps_and_undo_takes_it_back() {
    let mut harness = Harness::level(PLAIN);
    let opening = harness.session().shown.snapshot();
    let mv = harness.session().shown.legal_moves()[0];
    let tap_both = |harness: &mut Harness| {
        for point in harness.points(mv) {
            harness.tap(point);
        }
        harness.settle();
        harness.session().shown.snapshot()
    };
    let played = tap_both(&mut harness);
    assert_eq!(played.standing.moves_left, Some(19));
    harness.press(LevelCommand::Undo);
    harness.assert_sprites_equal_board();
    assert_eq!(harness.session().shown.snapshot(), opening);
    assert_eq!(tap_both(&mut harness), played);
}

fn button_toward(from: Cell, to: Cell) -> GamepadButton {
    if to.column > from.column {
        GamepadButton::DPadRight
    } else if to.column < from.column {
        GamepadButton::DPadLeft
    } else if to.row > from.row {
        GamepadButton::DPadDown
    } else {
        GamepadButton::DPadUp
    }
}

#[test]
fn a_gamepad_alone_starts_a_level_and_makes_a_move() {
    let mut harness = Harness::new(Launch::built_in().unwrap(), None);
    let pad = harness.app.world_mut().spawn(Gamepad::default()).id();
    let push = |harness: &mut Harness, button| {
        for value in [1.0, 0.0] {
            let change = RawGamepadButtonChangedEvent::new(pad, button, value);
            harness.write(RawGamepadEvent::Button(change));
            harness.frames(2);
        }
        harness.settle();
    };
    push(&mut harness, GamepadButton::South);
    let Some(Move::Swap(from, to)) = harness.taught_move() else {
        panic!("the first level teaches a swap")
    };
    for _ in 0..12 {
        let cursor = harness.get::<Controls>().cursor.unwrap();
        if cursor != from {
            push(&mut harness, button_toward(cursor, from));
        }
    }
    for button in [
        GamepadButton::South,
        button_toward(from, to),
        GamepadButton::Start,
    ] {
        push(&mut harness, button);
    }
    assert_eq!(harness.session().shown.standing().tally.turns, 1);
    assert_eq!(harness.state::<Dialog>(), Dialog::Pause);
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
fn a_deal_holds_the_turn_while_it_crosses_holes() {
    let mut rows = vec!["_".repeat(26); 26];
    for row in 0..3 {
        rows[row].replace_range(..4, "....");
        rows[25 - row].replace_range(22.., "....");
    }
    let mut harness = Harness::level(&format!("(board: {rows:?})"));
    harness.write(Navigation::Again);
    harness.frames(2);
    assert_eq!(harness.state::<Turn>(), Turn::Animating);
    harness.play_until(|harness| harness.state::<Turn>() == Turn::Waiting);
    harness.assert_sprites_equal_board();
}

#[test]
fn a_long_cascade_hurries_and_a_loop_of_portals_is_over_in_seconds() {
    let text = portal_loop(26);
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
