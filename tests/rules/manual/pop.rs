//! "Pop": groups, closing columns, and both ways to score.

use sugarfall::rules::{Ending, IllegalMove, Status};

use super::case::start;

const POP: &str = "mode: Pop";
const SAME_GAME: &str = "mode: Pop, scoring: (pop: SameGame)";

#[test]
fn a_tap_clears_its_whole_group_and_the_board_settles() {
    start(
        "mode: Pop, moves: 5",
        "R G R
         R R Y
         B B R",
    )
    .play("b2")
    .shows(
        "- - R
         - G Y
         B B R",
    )
    .scores(5 * 3 * 3)
    .has_moves(4);
}

#[test]
fn a_group_is_two_or_more_unlocked_candies_joined_at_an_edge() {
    start(POP, "R G G Y / B R B Yl")
        .refuses("a1", IllegalMove::NoGroup)
        .refuses("d1", IllegalMove::NoGroup)
        .refuses("d2", IllegalMove::NoGroup)
        .refuses("a1-b1", IllegalMove::WrongMode);
}

#[test]
fn a_group_brushes() {
    start(POP, "f2 R R Rl G G")
        .play("b1")
        .shows("f - - R G G")
        .scores(5 * 2 * 2 + 2 * 100);
}

#[test]
fn an_iced_candy_counts_in_its_group_and_loses_a_layer() {
    start(POP, "R R Ri2 G G")
        .play("a1")
        .shows("- - Ri G G")
        .scores(5 * 3 * 3 + 100);
}

#[test]
fn empty_columns_close_to_the_left_and_jelly_stays() {
    start(POP, "B R R Y R Gj / B R R R R G")
        .play("b1")
        .shows("B - G - - -j / B Y G - - -");
}

#[test]
fn columns_stay_open_with_something_fixed_a_hole_a_portal_or_pieces_above() {
    start(POP, "R R G G #").play("a1").shows("- - G G #");
    start(POP, "R R G G _").play("a1").shows("- - G G _");
    start(POP, "R R Gp Go").play("a1").shows("- - G G");
    start(POP, "- - - Y ~ R R G G").play("a1").shows("- - G G");
}

#[test]
fn with_a_refill_an_empty_column_fills_in_place() {
    start("mode: Pop, refill: Random, colors: [Blue]", "R R G G")
        .play("a1")
        .shows("B B G G");
}

#[test]
fn stars_gives_the_whole_bonus_for_an_empty_board() {
    start(POP, "R R R R")
        .play("a1")
        .scores(5 * 4 * 4 + 2000)
        .ends(Status::Over, Ending::NoMove);
}

#[test]
fn the_bonus_of_stars_shrinks_with_every_candy_left_covered_or_not() {
    start(POP, "R R G Bi Yl s")
        .play("a1")
        .scores(20 + 2000 - 20 * 3 * 3);
}

#[test]
fn the_bonus_of_stars_is_never_below_zero() {
    start(POP, "R R G B G B G B G B G B G")
        .play("a1")
        .scores(20);
}

#[test]
fn same_game_squares_the_group_less_two_and_gives_1000_for_an_empty_board() {
    start(SAME_GAME, "R R R R R G G")
        .play("a1")
        .scores(3 * 3)
        .goes_on()
        .play("a1")
        .scores(3 * 3 + 1000);
}

#[test]
fn same_game_charges_for_each_colour_left() {
    // Five Greens cost 9, three Blues 1, two Cyans nothing and one Yellow 1.
    start(SAME_GAME, "R R R R G B G B G B G C Y C G")
        .play("a1")
        .scores(2 * 2 - 9 - 1 - 1);
}
