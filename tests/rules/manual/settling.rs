//! "Settling": falling, entering, exits, portals, slides and drops.

use super::case::{start, start_many};

const REFILL: &str = "refill: Random, colors: [Cyan, Magenta, White]";
/// Each tap here makes room for one new piece, which can match nothing.
const LONE_STRIPES: &str = "T| # T| # T| # T| # T| # T| # T|";

#[test]
fn pieces_fall_across_holes() {
    start(
        "",
        "G T|
         _ #
         B #
         Y #",
    )
    .play("hammer:a4")
    .shows(
        "- T|
         _ #
         G #
         B #",
    );
}

#[test]
fn pieces_enter_from_above_last_row_first() {
    start("", "P / Y / O ~ R| / G").play("a1").shows("Y / O");
}

#[test]
fn the_refill_follows_what_waits_above() {
    start("mode: Pop, refill: Random, colors: [Blue]", "Y ~ R / R / R")
        .play("a1")
        .shows("B / B / Y");
}

#[test]
fn what_waits_above_comes_before_a_drop() {
    let fields = format!("{REFILL}, drops: [(piece: [Swirl], every: 1, most: 1)]");
    start(&fields, "Y| ~ R|")
        .play("a1")
        .shows("Y|")
        .play("a1")
        .shows("s");
}

#[test]
fn a_cherry_leaves_at_the_foot_of_its_column_and_the_rest_fall_on() {
    start(
        "goals: [Deliver(2)]",
        "G c T|
         c B #
         R Y #",
    )
    .play("hammer:a3")
    .shows(
        "- c T|
         - B #
         G Y #",
    )
    .scores(20 + 1000)
    .lacks(&[1]);
}

#[test]
fn a_cherry_leaves_as_it_falls_into_a_marked_exit() {
    start(
        "",
        "c  T|
         -x #
         R  #",
    )
    .play("hammer:a3")
    .shows(
        "- T|
         - #
         - #",
    )
    .scores(20 + 1000);
}

#[test]
fn a_cherry_that_enters_leaves_in_the_same_settling() {
    start("", "G / c ~ R| / -")
        .play("a1")
        .shows("- / G")
        .scores(20 + 1000);
}

#[test]
fn once_an_exit_is_marked_the_foot_of_a_column_is_none() {
    start("", "c T| / R #x")
        .play("hammer:a2")
        .shows("- T| / c #")
        .scores(20);
}

#[test]
fn an_entrance_at_the_foot_of_a_column_is_no_exit() {
    start("", "c _ -o _ T| / Rp _ G _ #")
        .play("hammer:a2")
        .shows("- _ c _ T| / - _ G _ #")
        .scores(20)
        .play("hammer:c2")
        .scores(2 * 20 + 1000);
}

#[test]
fn a_piece_goes_through_a_portal_once_the_outlet_is_empty() {
    start("", "Gp _ Bo _ R T|")
        .play("hammer:e1")
        .shows("G _ B _ - T|")
        .play("hammer:c1")
        .shows("- _ G _ - T|");
}

#[test]
fn a_covered_piece_stays_in_an_entrance() {
    start("", "Gip _ Bo T|")
        .play("hammer:c1")
        .shows("Gi _ - T|");
}

#[test]
fn nothing_falls_out_of_an_entrance() {
    start("", "Gp _ Bo T| / R _ # #")
        .play("hammer:a2")
        .shows("G _ B T| / - _ # #");
}

#[test]
fn nothing_falls_into_an_outlet() {
    start("", "-p _ G _ T| / # _ Bo _ #")
        .play("hammer:c2")
        .shows("- _ G _ T| / # _ - _ #");
}

#[test]
fn a_loop_of_portals_stops_and_loses_no_piece() {
    let mut case = start(
        "",
        "-o _ T|
         -  _ R
         Gp _ #",
    );
    case.play("hammer:c2").scores(20).goes_on();
    assert_eq!(case.count("G"), 1);
}

#[test]
fn a_sheltered_gap_takes_from_the_upper_left_before_the_upper_right() {
    start("", "G # B T| / # R # #")
        .play("hammer:b2")
        .shows("- # B T| / # G # #");
    start("", "Gi # B T| / # R # #")
        .play("hammer:b2")
        .shows("Gi # - T| / # B # #");
}

#[test]
fn a_gap_is_sheltered_by_something_fixed_anywhere_above_it() {
    start(
        "",
        "# Yi # T|
         G -  # #
         # R  # #",
    )
    .play("hammer:b3")
    .shows(
        "# Yi # T|
         - -  # #
         # G  # #",
    );
}

#[test]
fn a_portal_shelters_the_gap_below_it() {
    start("", "G -p _ -o T| / # R _ # #")
        .play("hammer:b2")
        .shows("- - _ - T| / # G _ # #");
}

#[test]
fn an_open_gap_takes_nothing_from_the_side() {
    start("", "G - B T| / # R # #")
        .play("hammer:b2")
        .shows("G - B T| / # - # #");
}

#[test]
fn nothing_slides_in_pop() {
    start("mode: Pop", "G # B B / # R # #")
        .play("hammer:b2")
        .shows("G # B B / # - # #");
}

#[test]
fn a_drop_replaces_a_refilled_candy_every_so_many_moves_up_to_its_most() {
    let fields = format!("{REFILL}, drops: [(piece: [Swirl], every: 2, most: 2)]");
    let mut case = start(&fields, LONE_STRIPES);
    case.play("a1 c1 e1 g1 i1 k1");
    assert_eq!(case.cells_with("s"), ["c1", "g1"]);
    // The next is overdue, so it comes as soon as there is room for it.
    case.play("hammer:c1");
    assert_eq!(case.cells_with("s"), ["c1", "g1"]);
}

#[test]
fn each_kind_of_drop_counts_its_own_kind() {
    for (piece, mark) in [
        ("Cherry", "c"),
        ("Rainbow", "*"),
        ("Wrapped", "@"),
        ("Bee", "%"),
        ("Red", "R"),
    ] {
        let fields = format!("{REFILL}, drops: [(piece: [{piece}], every: 1, most: 2)]");
        let mut case = start(&fields, "T| # T| # T| # T| / # # # # # # #");
        assert_eq!(case.play("a1 c1 e1").cells_with(mark), ["a1", "c1"]);
    }
}

#[test]
fn a_cherry_drops_only_where_it_can_fall_to_an_exit() {
    let fields = format!("{REFILL}, drops: [(piece: [Cherry], every: 1, most: 1)]");
    for mut case in start_many(
        &fields,
        "R= G  B
         #  Y  #
         #  Ox #",
    ) {
        assert_eq!(case.play("a1").cells_with("c"), ["b1"]);
    }
}

#[test]
fn a_cherry_drops_anywhere_if_no_column_leads_to_an_exit() {
    let fields = format!("{REFILL}, drops: [(piece: [Cherry], every: 1, most: 1)]");
    start(&fields, "R= / # / Ox").play("a1").shows("c / # / O");
}

#[test]
fn a_calm_refill_avoids_a_colour_only_where_it_would_match() {
    // The hammer empties the White's cell, and Red is all but sure to fill it if it may.
    let fields = "refill: Calm, squares: true, colors: [Red, Green, Blue], weights: {Red: 1000}";
    let cases = [
        ("R R W T|", false),
        ("R W R T|", false),
        ("W R R T|", false),
        ("W T| / R # / R #", false),
        ("W R T| / R R #", false),
        ("R W T| / R R #", false),
        ("W R T| / R Y #", true),
        ("W R T| / Y R #", true),
        ("R W T| / Y R #", true),
        ("R W T| / R Y #", true),
        ("W R Rl T|", true),
    ];
    for (picture, takes_red) in cases {
        let mut case = start(fields, picture);
        let gap = case.cells_with("W").remove(0);
        case.play(&format!("hammer:{gap}")).scores(20);
        assert_eq!(case.cells_with("R").contains(&gap), takes_red, "{picture}");
    }
}
