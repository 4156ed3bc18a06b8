//! "Combos": each pair of specials, and a Rainbow with a candy.

use super::case::start;

#[test]
fn two_stripes_hit_the_targets_row_and_column_as_one_blast() {
    start(
        "moves: 5",
        "f f  f    f
         f R= G=j2 f
         f f  f    f",
    )
    .play("b2-c2")
    .shows(
        "f f -  f
         - - -j -
         f f -  f",
    )
    .scores(2 * 20 + 5 * 100)
    .has_moves(4);
}

#[test]
fn the_effect_starts_from_the_second_cell_of_the_move() {
    start("", "R| G| f / f f f")
        .play("b1-a1")
        .shows("- - - / - f f");
}

#[test]
fn a_swirl_stops_a_combos_stripe() {
    start("", "R= G= s f")
        .play("a1-b1")
        .shows("- - - f")
        .scores(3 * 20);
}

#[test]
fn a_special_that_a_combo_hits_fires_as_a_blast_of_its_own() {
    start("", "R| G| B= f3")
        .play("a1-b1")
        .shows("- - - f")
        .scores(3 * 20 + 2 * 100);
}

#[test]
fn a_match_that_a_combo_makes_waits_for_round_two() {
    start("", "R R G% # f f f / # # R% # # # #")
        .play("c1-c2")
        .shows("R R - # - - - / # # - # # # #")
        .scores(2 * 20 + 3 * 100);
}

#[test]
fn a_stripe_and_a_wrapped_hit_three_rows_and_three_columns_once() {
    start(
        "",
        "f2 f2 f2 f2 f2
         f2 f2 f2 f2 f2
         f2 R= G@ f2 f2
         f2 f2 f2 f2 f2
         f2 f2 f2 f2 f2",
    )
    .play("b3-c3")
    .shows(
        "f2 f f f f2
         f  f f f f
         f  - - f f
         f  f f f f
         f2 f f f f2",
    )
    .scores(2 * 20 + 19 * 100);
}

#[test]
fn a_stripe_and_a_wrapped_combine_either_way_round() {
    start(
        "",
        "R@ G| f f
         f  f  f f
         f  f  f f",
    )
    .play("a1-b1")
    .shows(
        "- - - -
         - - - -
         - - - f",
    )
    .scores(2 * 20 + 9 * 100);
}

#[test]
fn two_wrappeds_hit_five_by_five_twice() {
    start(
        "",
        "f3 f3 R@ G@ f3 f3 f3
         f3 f3 f3 f3 f3 f3 f3
         f3 f3 f3 f3 f3 f3 f3
         f3 f3 f3 f3 f3 f3 f3",
    )
    .play("c1-d1")
    .shows(
        "f3 f  -  -  f  f  f3
         f3 f  f  f  f  f  f3
         f3 f  f  f  f  f  f3
         f3 f3 f3 f3 f3 f3 f3",
    )
    .scores(2 * 20 + 1300 + 1300 * 3 / 2);
}

#[test]
fn a_rainbow_takes_the_colour_of_a_plain_candy_or_a_fuse() {
    for partner in ["G", "G!5"] {
        for swap in ["a1-b1", "b1-a1"] {
            start("", &format!("* {partner} R R B G R"))
                .play(swap)
                .shows("- - R R B - R")
                .scores(3 * 20);
        }
    }
}

#[test]
fn a_rainbow_and_a_stripe_make_stripes_that_alternate_like_a_chessboard() {
    // The swapped stripe fires from a1, a3 is of a1's shade and hits its row, and c4 its column.
    start(
        "",
        "*  G= -j -j -j
         -j -j -j -j -j
         G  -j -j -j -j
         -j -j G  -j -j",
    )
    .play("a1-b1")
    .shows(
        "-  -  - -  -
         -j -j - -j -j
         -  -  - -  -
         -j -j - -j -j",
    )
    .scores(4 * 20 + 8 * 100);
}

#[test]
fn a_rainbow_and_a_wrapped_make_wrappeds_that_each_hit_twice() {
    start("", "* G@ -j2 -j2 G -j2 -j2")
        .play("a1-b1")
        .shows("- - -j2 - - - -j2")
        .scores(3 * 20 + 200 + 200 * 3 / 2);
}

#[test]
fn a_rainbow_and_a_bee_make_bees() {
    start("", "* G% # G # f f f")
        .play("a1-b1")
        .shows("- - # - # - - f")
        .scores(3 * 20 + 2 * 100);
}

#[test]
fn a_fuse_or_a_covered_candy_is_taken_but_becomes_no_special() {
    start("", "* G| # G!9 # Gi / # # # -j # -j")
        .play("a1-b1")
        .shows("- - # - # - / # # # -j # Gj")
        .scores(3 * 20 + 100);
}

#[test]
fn two_rainbows_hit_every_cell_once() {
    start("", "* * R f2 / Gi2 -j2 # Bl")
        .play("a1-b1")
        .shows("- - - f / Gi -j # B")
        .scores(3 * 20 + 4 * 100);
}

#[test]
fn two_bees_hit_the_neighbours_and_fly_three_times() {
    start("", "R% G% f f f f f f")
        .play("a1-b1")
        .shows("- - - - - - f f")
        .scores(2 * 20 + 4 * 100);
}

#[test]
fn a_bee_and_a_stripe_land_as_that_stripe() {
    start(
        "",
        "R% G| f f f
         #  #  # f f
         #  #  # # f",
    )
    .play("a1-b1")
    .shows(
        "- - - f -
         # # # f -
         # # # # -",
    )
    .scores(2 * 20 + 4 * 100);
    start("", "G= R% f f f / # # # f f")
        .play("a1-b1")
        .shows("- - - f f / # # # - -")
        .scores(2 * 20 + 3 * 100);
}

#[test]
fn a_bee_and_a_wrapped_land_as_one_three_by_three() {
    start("", "R% G@ # f2 f2 f2 / # # # f2 f2 f2")
        .play("a1-b1")
        .shows("- - # f f f2 / # # # f f f2")
        .scores(2 * 20 + 4 * 100);
}
