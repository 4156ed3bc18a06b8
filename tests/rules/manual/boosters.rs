//! "Boosters": what each does, and the steps of a turn that they skip.

use std::collections::BTreeSet;

use sugarfall::rules::{Ending, IllegalMove, Status};

use super::case::{start, start_many};

#[test]
fn a_booster_uses_no_move_and_leaves_belts_chocolate_and_fuses_alone() {
    start("moves: 3", "R T| B> C> # G h Y!1")
        .play("hammer:a1")
        .shows("- T| B C # G h Y!1")
        .has_moves(3)
        .goes_on();
}

#[test]
fn a_hammer_hits_one_cell_and_brushes_nothing() {
    start("", "f Rj2 f2 T|")
        .play("hammer:b1")
        .shows("f -j f2 T|")
        .play("hammer:c1")
        .shows("f -j f T|")
        .scores(20 + 2 * 100);
}

#[test]
fn a_hammer_fires_a_special() {
    start("", "R= G B")
        .play("hammer:a1")
        .shows("- - -")
        .scores(3 * 20);
}

#[test]
fn a_hammer_is_not_wasted_on_what_it_cannot_change() {
    start("", "# - c Gx T|")
        .refuses("hammer:a1", IllegalMove::NoEffect)
        .refuses("hammer:b1", IllegalMove::NoEffect)
        .refuses("hammer:c1", IllegalMove::NoEffect);
}

#[test]
fn a_hand_swaps_loose_neighbours_match_or_not() {
    start("moves: 3", "R G R B R Yi T|")
        .refuses("hand:a1-c1", IllegalMove::NotAdjacent)
        .refuses("hand:e1-f1", IllegalMove::NotLoose("f1".parse().unwrap()))
        .play("hand:a1-b1")
        .shows("G R R B R Yi T|")
        .play("hand:d1-e1")
        .shows("G - - - B Yi T|")
        .scores(3 * 20)
        .has_moves(3);
}

#[test]
fn shuffle_rearranges_the_candies_even_when_there_is_a_move() {
    let mut arrangements = BTreeSet::new();
    for mut case in start_many("moves: 3", "R R G R") {
        case.play("shuffle").has_moves(3);
        assert_eq!(case.count("R"), 3);
        arrangements.extend(case.cells_with("G"));
    }
    // Only these two have a move and no match.
    assert_eq!(Vec::from_iter(arrangements), ["b1", "c1"]);
}

#[test]
fn extras_add_five_moves_or_fifteen_seconds() {
    start("moves: 3, seconds: 10", "T|")
        .play("extra:moves")
        .has_moves(8)
        .has_seconds(10)
        .play("extra:time")
        .has_moves(8)
        .has_seconds(25);
}

#[test]
fn the_right_extra_revives_a_level_that_ran_out() {
    let fields = "moves: 1, seconds: 10, goals: [Score(99)]";
    start(fields, "T| G|")
        .play("a1")
        .refuses("extra:time", IllegalMove::Ended)
        .play("extra:moves")
        .has_moves(5)
        .goes_on();
    start(fields, "T| G|")
        .play("wait:10")
        .refuses("extra:moves", IllegalMove::Ended)
        .play("extra:time")
        .has_seconds(15)
        .goes_on();
}

#[test]
fn no_extra_revives_a_win_or_a_fuses_loss() {
    start("moves: 1, goals: [Score(10)]", "T| G|")
        .play("a1")
        .ends(Status::Won, Ending::OutOfMoves)
        .refuses("extra:moves", IllegalMove::Ended);
    start("moves: 1, goals: [Score(99)]", "T| G| B!1")
        .play("a1")
        .refuses("extra:moves", IllegalMove::Ended);
}

#[test]
fn a_starting_booster_makes_a_plain_candy_that_special() {
    for (special, made) in [
        ("striped", "R="),
        ("wrapped", "R@"),
        ("rainbow", "*"),
        ("bee", "R%"),
    ] {
        start("moves: 3", "R Gi B!5 T|")
            .play(&format!("start:{special}"))
            .shows(&format!("{made} Gi B!5 T|"))
            .has_moves(3);
    }
}

#[test]
fn a_starting_booster_picks_at_random() {
    let mut picked = BTreeSet::new();
    for mut case in start_many("", "R G B T|") {
        picked.insert(case.play("start:bee").cells_with("%").join(" "));
    }
    assert_eq!(Vec::from_iter(picked), ["a1", "b1", "c1"]);
}

#[test]
fn a_starting_booster_is_only_for_swap_and_before_the_first_move() {
    start("", "R G| T|")
        .play("c1")
        .refuses("start:bee", IllegalMove::TooLate);
    start("mode: Pop", "R R").refuses("start:bee", IllegalMove::WrongMode);
}
