//! No exit, undo or resume counts a game twice or forfeits anything, and nothing is given up
//! unasked.

use std::{fs, path::Path};

use bevy::prelude::*;
use sugarfall::{
    bots::hint,
    game::{
        Dialog, Screen, Turn,
        messages::{Action, Attempt, LevelCommand, Navigation},
        player::{Booster, Count, WayToPlay},
    },
    rules::{Move, Status},
};

use crate::harness::{Harness, folder_of};

const HOPELESS: &str = "(size: (7, 7), moves: 2, goals: [Collect(Red, 500)])";
const PLAY_ON: Action = Action::Level(LevelCommand::Use(Booster::Extra));

/// A player with one folder of levels and one save.
struct Player {
    levels: tempfile::TempDir,
    home: tempfile::TempDir,
}

impl Player {
    fn of(levels: &[&str]) -> Self {
        Self {
            levels: folder_of(levels),
            home: tempfile::tempdir().unwrap(),
        }
    }

    /// Launches the game, and presses Play or Continue.
    fn sit_down(&self) -> Harness {
        let mut harness = Harness::pack(self.levels.path(), self.home.path());
        harness.press(Navigation::Continue);
        harness
    }
}

/// Games, losses of the first level, and boosters used.
fn counts(harness: &Harness) -> [u32; 3] {
    let profile = harness.profile();
    [
        profile.count(Count::Games),
        profile.levels.get("0").map_or(0, |record| record.losses),
        profile.boosters_used.values().sum(),
    ]
}

/// Makes the save what release 0.1.0 would have written.
fn downgrade_to_format_1(home: &Path) {
    let mut file: serde_json::Value =
        serde_json::from_slice(&fs::read(home.join("save.json")).unwrap()).unwrap();
    file["version"] = 1.into();
    file["profile"]["in_play"]
        .as_object_mut()
        .unwrap()
        .remove("accounts")
        .unwrap();
    fs::write(home.join("save.json"), file.to_string()).unwrap();
}

#[test]
fn the_offer_to_play_on_outlasts_an_exit_and_a_replay() {
    let player = Player::of(&[HOPELESS]);
    player.sit_down().play_out();
    let mut harness = player.sit_down();
    harness.press(Navigation::Watch);
    assert_eq!(harness.session().way, WayToPlay::Watch);
    harness.await_threads(|harness| harness.state::<Dialog>() == Dialog::Result);
    harness.settle();
    harness.press(PLAY_ON);
    assert_eq!(
        (
            harness.session().shown.standing().moves_left,
            counts(&harness)
        ),
        (Some(5), [1, 1, 1])
    );
}

#[test]
fn a_game_that_is_played_on_counts_once_in_either_format() {
    for is_format_1 in [false, true] {
        let player = Player::of(&[HOPELESS]);
        let mut harness = player.sit_down();
        harness.play_out();
        harness.press(PLAY_ON);
        drop(harness);
        if is_format_1 {
            downgrade_to_format_1(player.home.path());
        }
        let mut harness = player.sit_down();
        harness.act(LevelCommand::Undo);
        assert_eq!(
            (
                harness.session().shown.standing().moves_left,
                counts(&harness)
            ),
            (Some(5), [1, 1, 1])
        );
        harness.play_out();
        let cleared = harness.session().shown.standing().tally.cleared;
        assert_eq!(
            (counts(&harness), harness.profile().count(Count::Cleared)),
            ([1, 1, 1], cleared)
        );
        assert_eq!(harness.profile().history.len(), 1);
    }
}

#[test]
fn a_tutorials_free_booster_is_never_refunded() {
    for is_format_1 in [false, true] {
        let player = Player::of(&[
            "(size: (7, 7), moves: 9, tutorial: [(say: \"Smash\", move: \"hammer:a1\")])",
        ]);
        let mut harness = player.sit_down();
        for cell in ["hammer:a1", "hammer:b1"] {
            harness
                .app
                .world_mut()
                .write_message(Attempt(cell.parse().unwrap()));
            harness.settle();
        }
        drop(harness);
        if is_format_1 {
            downgrade_to_format_1(player.home.path());
        }
        let mut harness = player.sit_down();
        assert_eq!(
            (counts(&harness)[2], harness.session().boosters_spent),
            (1, 1)
        );
        harness.act(LevelCommand::Undo);
        assert_eq!((counts(&harness)[2], harness.can_undo()), (0, false));
    }
}

#[test]
fn undo_on_the_map_does_nothing() {
    let player = Player::of(&[HOPELESS]);
    let mut harness = player.sit_down();
    harness.play(hint(&harness.session().shown).unwrap());
    harness.act(Navigation::Home);
    let before = harness.profile().clone();
    harness.key(KeyCode::KeyU);
    harness.settle();
    assert_eq!(harness.profile(), &before);
    assert_eq!(before.in_play.unwrap().replay.steps.len(), 1);
}

#[test]
fn a_game_with_a_booster_in_it_is_given_up_only_when_the_player_says_so() {
    let player = Player::of(&[HOPELESS, HOPELESS]);
    let mut harness = player.sit_down();
    let seed = |harness: &Harness| harness.profile().in_play.as_ref().unwrap().replay.seed;
    let untouched = seed(&harness);
    harness.act(Navigation::Again);
    let spent_on = seed(&harness);
    assert_ne!(spent_on, untouched);

    harness.press(LevelCommand::Use(Booster::Shuffle));
    for start in [Navigation::Again, Navigation::Play(1)] {
        harness.act(if start == Navigation::Again {
            Navigation::Open(Dialog::Pause)
        } else {
            Navigation::Home
        });
        harness.act(start);
        assert_eq!(harness.state::<Dialog>(), Dialog::GiveUp);
        harness.press(Navigation::KeepPlaying);
        assert_eq!(
            (harness.state(), harness.state(), seed(&harness)),
            (Screen::Level, Dialog::None, spent_on)
        );
    }
    harness.act(Navigation::Again);
    harness.press(Navigation::GiveUp);
    assert_ne!(seed(&harness), spent_on);
}

#[test]
fn taps_meant_to_skip_the_finale_press_nothing_on_the_win_card() {
    let mut harness = Harness::level("(size: (7, 7), moves: 20, goals: [Collect(Red, 3)])");
    harness.play_out();
    let (_, again) = harness
        .buttons()
        .into_iter()
        .find(|&(action, _)| action == Navigation::Again.into())
        .unwrap();
    harness.press(Navigation::Again);
    harness.play_until(|harness| {
        harness.settle();
        harness.start(hint(&harness.session().shown).unwrap());
        !harness.session().is_playing()
    });
    harness.play_until(|harness| {
        harness.tap(again.center());
        harness.state::<Dialog>() == Dialog::Result
    });
    // Five taps a second, for a second and a half.
    for _ in 0..7 {
        harness.frames(2);
        harness.tap(again.center());
    }
    assert_eq!(
        (harness.state(), harness.session().shown.standing().status),
        (Dialog::Result, Status::Won)
    );
}

#[test]
fn refused_swaps_do_not_stop_the_clock() {
    let mut harness = Harness::level("(size: (7, 7), seconds: 60)");
    let legal = harness.session().shown.legal_moves();
    let cells = harness.session().shown.setup().places();
    let mut swaps = cells
        .filter(|cell| cell.column < 6)
        .map(|cell| Move::Swap(cell, cell.neighbors().last().unwrap()));
    let refused = swaps.find(|swap| !legal.contains(swap)).unwrap();
    // Twelve seconds, at twenty frames each.
    for _ in 0..12 * 20 / 5 {
        harness.start(refused);
        harness.frames(4);
        assert_eq!(harness.state::<Turn>(), Turn::Waiting);
    }
    assert_eq!(harness.session().shown.standing().seconds_left, Some(48));
}
