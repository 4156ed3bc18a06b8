//! When the assist is fixed, and where it is off.

use std::fs;

use sugarfall::{
    game::{
        messages::Navigation,
        player::{Profile, Setting, WayToPlay},
        session::Start,
    },
    rules::{Assist, PastGame},
};
use tempfile::TempDir;

use crate::harness::{Harness, folder_of};

const PLAIN: &str = "(size: (7, 7), moves: 20, goals: [Collect(Red, 99)])";
const SEEDED: &str = "(size: (7, 7), moves: 20, goals: [Collect(Red, 99)], seed: 1)";
const CAMPAIGN: &str = r#"(
    worlds: [(name: "A", levels: ["0", "1"])],
    ways: (
        daily: ["0"],
        classic_pop: (level: "0", totals: [1000], then_more: 1000),
        classic_cross: {Easy: "0", Normal: "0", Hard: "0"},
        blitz: "0",
        endless: "0",
    ),
)"#;

/// A player who has lost five games running, which earns an assist of 3.
fn struggling_player(home: &TempDir) -> Harness {
    let levels = folder_of(&[PLAIN, SEEDED]);
    fs::write(levels.path().join("campaign.ron"), CAMPAIGN).unwrap();
    let mut harness = Harness::pack(levels.path(), home.path());
    set_losses(&mut harness, Assist::MEMORY);
    harness
}

fn set_losses(harness: &mut Harness, losses: usize) {
    let loss = PastGame {
        lost: true,
        clears_per_move: 5.0,
        longest_chain: 3,
    };
    harness.app.world_mut().resource_mut::<Profile>().history = vec![loss; losses];
}

/// Starts a game, and returns its assist.
fn assist_of(harness: &mut Harness, start: Start) -> i8 {
    harness.write(start);
    harness.settle();
    harness.history().replay.assist.into()
}

#[test]
fn the_assist_is_fixed_when_a_campaign_level_starts() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = struggling_player(&home);
    assert_eq!(assist_of(&mut harness, Start::Campaign(0, Vec::new())), 3);
    harness.play(harness.session().shown.legal_moves()[0]);

    set_losses(&mut harness, 2);
    let resume = Start::Resume(WayToPlay::Campaign);
    assert_eq!(assist_of(&mut harness, resume), 3);
    assert_eq!(assist_of(&mut harness, Start::Again), 1);
}

#[test]
fn it_is_off_in_a_level_with_a_seed_and_when_switched_off() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = struggling_player(&home);
    assert_eq!(assist_of(&mut harness, Start::Campaign(1, Vec::new())), 0);
    assert_eq!(assist_of(&mut harness, Start::Campaign(0, Vec::new())), 3);
    harness.act(Navigation::Change(Setting::Assist));
    assert_eq!(assist_of(&mut harness, Start::Campaign(0, Vec::new())), 0);
}

#[test]
fn it_is_off_in_every_other_way_to_play() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = struggling_player(&home);
    for way in WayToPlay::others() {
        assert_eq!(assist_of(&mut harness, Start::Way(way)), 0, "{way:?}");
        assert_eq!(harness.session().way, way);
    }
}
