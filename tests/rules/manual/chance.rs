//! "Chance": what decides a game. That bots see nothing hidden is tested with the bots.

use sugarfall::rules::{Assist, Snapshot};

use super::case::Case;
use crate::level;

fn dealt(seed: u64) -> Case {
    Case::new(&level("(size: (8, 8))"), seed, Assist::OFF)
}

fn after_ten_moves(mut case: Case) -> Snapshot {
    for _ in 0..10 {
        let first = case.game.legal_moves()[0];
        case.play(&first.to_string());
    }
    case.game.snapshot()
}

#[test]
fn the_seed_and_the_moves_decide_a_game() {
    assert_eq!(after_ten_moves(dealt(1)), after_ten_moves(dealt(1)));
    assert_ne!(after_ten_moves(dealt(1)), after_ten_moves(dealt(2)));
}

#[test]
fn going_back_to_an_undo_point_rewinds_the_generator() {
    let mut case = dealt(1);
    let undo_point = case.game.clone();
    case.play("hammer:a8 shuffle hammer:b8");
    case.game = undo_point;
    assert_eq!(after_ten_moves(case), after_ten_moves(dealt(1)));
}
