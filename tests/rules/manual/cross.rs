//! "Cross": what a tap sees, and what a miss costs.

use sugarfall::rules::{Ending, IllegalMove, Status};

use super::case::start;

const CROSS: &str = "mode: Cross";
const TIMED: &str = "mode: Cross, seconds: 30, moves: 5";

#[test]
fn a_tap_clears_both_pairs_that_it_sees_and_nothing_falls() {
    start(
        TIMED,
        "B R B
         R - G
         Y G Y",
    )
    .play("b2")
    .shows(
        "B - B
         - - -
         Y - Y",
    )
    .scores(4 * 20)
    .has_moves(4)
    .has_seconds(30);
}

#[test]
fn three_of_a_colour_go_and_a_colour_seen_once_stays() {
    start(
        CROSS,
        "# R #
         R - R
         # G #",
    )
    .play("b2")
    .shows(
        "# - #
         - - -
         # G #",
    )
    .scores(3 * 20);
}

#[test]
fn a_tap_looks_past_gaps_and_holes_to_the_first_thing() {
    start(CROSS, "R R - - _ - R R")
        .play("c1")
        .shows("R - - - _ - - R")
        .scores(2 * 20);
    start(CROSS, "R / R / _ / - / - / R / R")
        .play("a4")
        .shows("R / - / _ / - / - / - / R");
}

#[test]
fn a_block_a_swirl_or_a_locked_candy_hides_what_is_behind_it() {
    for thing in ["f", "#", "s", "Rl"] {
        let picture = format!("R {thing} - R # G - G");
        start(TIMED, &picture)
            .play("c1")
            .shows(&picture)
            .has_seconds(25);
    }
}

#[test]
fn the_candies_brush_and_are_hit() {
    start(CROSS, "f2 Rj - Ri Bl")
        .play("c1")
        .shows("f - - R B")
        .scores(20 + 4 * 100);
}

#[test]
fn only_an_empty_cell_can_be_tapped() {
    start(TIMED, "R - R f")
        .refuses("a1", IllegalMove::NotEmpty)
        .refuses("d1", IllegalMove::NotEmpty);
}

#[test]
fn a_miss_costs_five_seconds_but_no_move_and_ends_no_turn() {
    start(TIMED, "R - R - G!1")
        .play("d1")
        .shows("R - R - G!1")
        .scores(0)
        .has_seconds(25)
        .has_moves(5)
        .goes_on();
}

#[test]
fn misses_cost_miss_seconds_and_can_run_out_the_clock() {
    start(
        "mode: Cross, seconds: 20, miss_seconds: 12, goals: [Leave(0)]",
        "R - R - G",
    )
    .play("d1")
    .has_seconds(8)
    .play("d1")
    .has_seconds(0)
    .ends(Status::Lost, Ending::OutOfTime);
}
