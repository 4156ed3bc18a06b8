//! "The opening": what is drawn, what is dealt, and what every deal promises.

use std::collections::BTreeSet;

use sugarfall::{
    level::Level,
    rules::{Assist, Cell, Color, Piece},
};

use super::case::{level_text, start, start_many};
use crate::properties::has_match;

const SIXTEEN_DEALT: &str = ". . . .
         . . . .
         . . . .
         . . . .";

#[test]
fn drawn_cells_start_as_drawn_and_nothing_falls() {
    let picture = "R= Gi2 c   s
         -  -   -j2 -
         f3 _   B!7 *l";
    start("refill: Random", picture).shows(picture).scores(0);
}

#[test]
fn a_drawn_candy_is_not_dealt_again_when_its_neighbours_match_it() {
    let text = r#"(colors: [Red, Green, Blue], board: ["....", ".R..", "...."])"#;
    let level = Level::parse("drawn.ron", text).unwrap();
    for seed in 0..1000 {
        let tile = level
            .start(seed, Assist::OFF)
            .tile(Cell::new(1, 1))
            .unwrap();
        assert_eq!(tile.piece, Some(Piece::plain(Color::Red)), "seed {seed}");
    }
}

#[test]
fn counts_are_dealt_exactly_at_shuffled_places_and_other_colours_fill_the_rest() {
    let mut places = BTreeSet::new();
    for case in start_many(
        "colors: [Red, Green, Blue], counts: {Red: 5}",
        SIXTEEN_DEALT,
    ) {
        assert_eq!(case.count("R"), 5);
        assert_eq!(case.count("G") + case.count("B"), 11);
        places.extend(case.cells_with("R"));
    }
    assert_eq!(places.len(), 16);
}

#[test]
fn the_rest_are_drawn_by_weight() {
    let cases = start_many(
        "mode: Pop, colors: [Red, Green], weights: {Red: 3}",
        SIXTEEN_DEALT,
    );
    let reds: usize = cases.iter().map(|case| case.count("R")).sum();
    // Three quarters of 480 cells are 360, with a standard deviation under 10.
    assert!((320..=400).contains(&reds), "{reds}");
}

#[test]
fn in_cross_the_cells_that_counts_leave_stay_empty() {
    for case in start_many(
        "mode: Cross, colors: [Red, Green, Blue], counts: {Red: 4, Green: 2}",
        SIXTEEN_DEALT,
    ) {
        assert_eq!(
            [case.count("R"), case.count("G"), case.count("-")],
            [4, 2, 10]
        );
    }
}

#[test]
fn every_opening_has_a_legal_move() {
    for fields in ["mode: Swap", "mode: Pop", "mode: Cross, counts: {Red: 2}"] {
        for case in start_many(fields, ". . . / . . .") {
            assert!(!case.game.legal_moves().is_empty(), "{fields}");
        }
    }
}

#[test]
fn a_swap_opening_has_no_match() {
    for case in start_many("colors: [Red, Green, Blue], squares: true", SIXTEEN_DEALT) {
        assert!(!has_match(&case.game));
    }
}

#[test]
fn a_drawing_with_a_match_or_with_no_move_is_refused() {
    for (picture, cause) in [("R R R T|", "a match is drawn"), ("R G B", "legal move")] {
        let report = Level::parse("test.ron", &level_text("", picture)).unwrap_err();
        assert!(report.to_string().contains(cause), "{report}");
    }
}
