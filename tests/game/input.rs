//! Keys mean what their labels say, and a tip drops no move.

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};
use sugarfall::{bots::hint, game::board::Controls, rules::Move};

use crate::harness::Harness;

fn type_key(harness: &mut Harness, place: KeyCode, label: &str) {
    harness.labelled_key(place, Key::Character(label.into()), ButtonState::Pressed);
    harness.settle();
}

#[test]
fn undo_is_the_key_that_says_u() {
    let mut harness = Harness::level("(size: (7, 7), moves: 20)");
    // Dvorak's G and U, then a capital, and the Russian key that has U printed on it.
    let keys = [
        (KeyCode::KeyU, "g", false),
        (KeyCode::KeyF, "u", true),
        (KeyCode::KeyU, "U", true),
        (KeyCode::KeyU, "г", true),
    ];
    for (place, label, undoes) in keys {
        harness.play(hint(&harness.session().shown).unwrap());
        let moves = harness.history().replay.steps.len();
        type_key(&mut harness, place, label);
        assert_eq!(
            harness.history().replay.steps.len(),
            moves - usize::from(undoes),
            "{label}"
        );
    }
}

#[test]
fn the_keypads_arrows_move_the_cursor_with_or_without_num_lock() {
    let mut harness = Harness::level("(size: (7, 7), moves: 20)");
    harness.key(KeyCode::ArrowUp);
    harness.settle();
    harness.labelled_key(KeyCode::Numpad4, Key::ArrowLeft, ButtonState::Pressed);
    type_key(&mut harness, KeyCode::Numpad2, "2");
    assert_eq!(harness.get::<Controls>().cursor, "c5".parse().ok());
}

#[test]
fn a_move_made_during_the_last_tip_is_played() {
    for mode in ["Swap", "Pop", "Cross, counts: {Red: 12, Blue: 12}"] {
        let mut harness = Harness::level(&format!(
            "(size: (7, 7), moves: 20, tutorial: [(say: \"Go\")], mode: {mode})"
        ));
        harness.play(hint(&harness.session().shown).unwrap());
        assert_eq!(
            (
                harness.session().shown.standing().moves_left,
                harness.lesson()
            ),
            (Some(19), None),
            "{mode}"
        );
    }
}

#[test]
fn a_tap_that_is_no_move_closes_the_tip_and_costs_nothing() {
    let mut harness = Harness::level(
        "(mode: Cross, seconds: 60, board: [\"R-R\", \"G-B\"], tutorial: [(say: \"Go\")])",
    );
    harness.play(Move::Tap("b2".parse().unwrap()));
    assert_eq!(
        (
            harness.session().shown.standing().seconds_left,
            harness.lesson()
        ),
        (Some(60), None)
    );
}
