//! "Swap": its moves, and the seven steps of a round.

use sugarfall::rules::{Event, IllegalMove, Move};

use super::case::{Case, start, start_many};

/// Three Reds, then three Greens, then three Yellows, in one column.
const THREE_ROUNDS: &str = "Y -
         G -
         R -
         R -
         B R
         G -
         G -
         Y -
         Y -";

/// Where specials were made, before they fell.
fn made_at(case: &Case) -> Vec<String> {
    let mut cells = Vec::new();
    for event in &case.events {
        if let Event::Made { cell, .. } = event {
            cells.push(cell.to_string());
        }
    }
    cells
}

#[test]
fn a_swap_that_makes_a_match_uses_a_move_whichever_piece_matches() {
    for swap in ["c1-d1", "d1-c1"] {
        start("moves: 5", "R R G R")
            .play(swap)
            .shows("- - - G")
            .scores(3 * 20)
            .has_moves(4);
    }
}

#[test]
fn a_swap_needs_a_match_and_two_pieces() {
    start("moves: 5", "R R - R G T|")
        .refuses("d1-e1", IllegalMove::NoMatch)
        .refuses("e1-f1", IllegalMove::NoMatch)
        .refuses("d1-c1", IllegalMove::NotLoose("c1".parse().unwrap()));
}

#[test]
fn only_a_loose_special_can_be_tapped() {
    start("moves: 5", "R G=i B!9 T|")
        .refuses("a1", IllegalMove::NotSpecial)
        .refuses("b1", IllegalMove::NotSpecial)
        .refuses("c1", IllegalMove::NotSpecial)
        .play("d1")
        .has_moves(4);
}

#[test]
fn the_legal_moves_are_matches_combos_and_taps() {
    let case = start("", "R R G R # B= Y@ # * s");
    let mut legal: Vec<_> = case
        .game
        .legal_moves()
        .iter()
        .map(Move::to_string)
        .collect();
    legal.sort();
    assert_eq!(legal, ["c1-d1", "f1", "f1-g1", "g1", "i1"]);
}

#[test]
fn three_in_a_column_are_a_run() {
    start("", "R / R / G / R")
        .play("a3-a4")
        .shows("- / - / - / G")
        .scores(3 * 20);
}

#[test]
fn a_hole_breaks_a_line() {
    start("", "R _ R G R T|").refuses("d1-e1", IllegalMove::NoMatch);
}

#[test]
fn a_square_matches_only_with_squares() {
    start("", "R R G T| / R B R #").refuses("c2-b2", IllegalMove::NoMatch);
    start("squares: true", "R R G / R B R")
        .play("c2-b2")
        .shows("- - G / - R% B")
        .scores(4 * 20 + 100);
}

#[test]
fn runs_that_share_no_cell_are_two_matches() {
    start("", "R R G R / G G R G")
        .play("c1-c2")
        .shows("- - R= - / - - G= -")
        .scores(8 * 20 + 2 * 100);
}

#[test]
fn a_special_in_a_match_fires() {
    start("", "R= R G R B")
        .play("c1-d1")
        .shows("- - - - -")
        .scores(5 * 20);
}

#[test]
fn specials_fire_in_a_chain_within_one_round() {
    start(
        "",
        "R= f G|
         f  f f
         f  f B=",
    )
    .play("a1")
    .shows(
        "- - -
         f f -
         - - -",
    )
    .scores(3 * 20 + 4 * 100);
}

#[test]
fn a_covered_special_does_not_fire() {
    start("", "R= G|i B|l / f f f")
        .play("a1")
        .shows("- G| B| / f f f")
        .scores(20 + 2 * 100);
}

#[test]
fn a_stripe_crosses_holes_and_blocks() {
    start("", "R= _ # f2 G")
        .play("a1")
        .shows("- _ # f -")
        .scores(2 * 20 + 100);
}

#[test]
fn a_row_stripe_ends_at_the_first_swirl_each_way() {
    start("", "G s s B R= Y s s O")
        .play("e1")
        .shows("G s - - - - - s O")
        .scores(5 * 20);
}

#[test]
fn a_column_stripe_ends_at_the_first_swirl_each_way() {
    start("", "G / s / R| / s / B")
        .play("a3")
        .shows("- / - / - / G / B")
        .scores(3 * 20);
}

#[test]
fn a_swirl_does_not_stop_a_wrapped() {
    start("", "R@ s / s f3")
        .play("a1")
        .shows("- - / - f")
        .scores(3 * 20 + 100 + 100 * 3 / 2);
}

#[test]
fn a_rainbow_takes_the_commonest_colour() {
    start("", "* R G G B G R")
        .play("a1")
        .shows("- R - - B - R")
        .scores(4 * 20);
}

#[test]
fn covered_candies_count_for_a_rainbow_and_are_hit() {
    start("", "* R Gi B Gl")
        .play("a1")
        .shows("- R G B G")
        .scores(20 + 2 * 100);
}

#[test]
fn a_tie_between_colours_goes_by_the_colour_table() {
    let table = ["R", "O", "Y", "G", "B", "P", "C", "M", "W", "T"];
    for pair in table.windows(2) {
        let earlier = pair[0];
        let later = pair[1];
        start("", &format!("* {later} {earlier}"))
            .play("a1")
            .shows(&format!("- {later} -"));
    }
}

#[test]
fn a_second_rainbow_takes_the_next_colour() {
    start("", "* T= * # # # / G G R G R B")
        .play("b1")
        .shows("- - - # # # / - - - - - B")
        .scores(8 * 20);
}

#[test]
fn a_match_brushes_what_is_beside_it_but_not_at_its_corner() {
    start("", "R R G R / Bl f2 h f")
        .play("c1-d1")
        .shows("- - - G / B f - f")
        .scores(3 * 20 + 3 * 100);
}

#[test]
fn ice_and_jelly_are_not_brushed() {
    start("", "Bi R R G Rj")
        .play("d1-e1")
        .shows("Bi - - - Gj")
        .scores(3 * 20);
}

#[test]
fn taken_candies_brush_with_a_force_of_one_and_their_rainbow_does_not() {
    start("", "f * G f3 G R")
        .play("b1")
        .shows("f - - f2 - R")
        .scores(3 * 20 + 100);
}

#[test]
fn nothing_fires_from_a_brush() {
    start("", "B=l R R G R / # Y= # # #")
        .play("d1-e1")
        .shows("B= - - - G / # Y= # # #")
        .scores(3 * 20 + 100);
}

#[test]
fn two_blasts_take_two_layers_and_a_cover_absorbs_them_all() {
    start("", "R= G= f3 Bi3 -j2 Yij2")
        .play("a1")
        .shows("- - f Bi - Yj2")
        .scores(2 * 20 + 7 * 100);
}

#[test]
fn five_blasts_take_five_layers() {
    start("", "R= G= B= Y= O= f5")
        .play("a1")
        .shows("- - - - - -")
        .scores(5 * 20 + 5 * 100);
}

#[test]
fn a_match_has_a_force_of_one_and_adds_none_to_a_blast() {
    start("", "Rj2 R G R")
        .play("c1-d1")
        .shows("-j - - G")
        .scores(3 * 20 + 100);
    start("", "Rj2 R= G R")
        .play("c1-d1")
        .shows("-j - - -")
        .scores(4 * 20 + 100);
}

#[test]
fn a_run_of_five_makes_a_rainbow_even_with_a_second_run() {
    start(
        "",
        "# # R # #
         # # R # #
         R R G R R
         # # R # #",
    )
    .play("c4-c3")
    .shows(
        "# # - # #
         # # - # #
         - - * - -
         # # G # #",
    )
    .scores(7 * 20 + 100);
}

#[test]
fn two_runs_make_a_wrapped_even_if_one_has_four() {
    start(
        "",
        "# R # #
         # R # #
         R G R R
         # R # #",
    )
    .play("b4-b3")
    .shows(
        "# -  # #
         # -  # #
         - R@ - -
         # G  # #",
    )
    .scores(6 * 20 + 100);
}

#[test]
fn a_run_of_four_makes_a_stripe_along_it_in_the_swapped_cell() {
    start("", "R R G R / # # R #")
        .play("c2-c1")
        .shows("- - R= - / # # G #")
        .scores(4 * 20 + 100);
    start(
        "",
        "R #
         R #
         G R
         R #",
    )
    .play("a3-b3")
    .shows(
        "-  #
         -  #
         -  G
         R| #",
    )
    .scores(4 * 20 + 100);
}

#[test]
fn a_run_of_four_with_a_square_makes_a_stripe_and_no_bee() {
    // The Green that was swapped out falls and then slides to the left.
    start(
        "squares: true",
        "# R # #
         R G R R
         R R # #",
    )
    .play("b1-b2")
    .shows(
        "# -  # #
         - -  - -
         G R= # #",
    )
    .scores(6 * 20 + 100);
}

#[test]
fn with_no_swap_a_special_is_made_where_runs_cross() {
    let mut case = start(
        "",
        "# # R T|
         # # R #
         R R G #
         # # R #",
    );
    case.play("hammer:c3").scores(20 + (5 * 20 + 100) * 3 / 2);
    assert_eq!(made_at(&case), ["c3"]);
    assert_eq!(case.count("R@"), 1);
}

#[test]
fn with_no_swap_a_special_is_made_in_the_middle_of_its_run() {
    start("", "- - R - - T| / R R G R R #")
        .play("hammer:c2")
        .shows("- - - - - T| / - - * - - #")
        .scores(20 + (5 * 20 + 100) * 3 / 2);
}

#[test]
fn of_two_middles_it_is_the_left_or_the_upper() {
    start("", "- - R - T| / R R G R #")
        .play("hammer:c2")
        .shows("- - - - T| / - R= - - #");
    let mut case = start(
        "",
        "R T|
         R #
         G #
         R #
         R #",
    );
    assert_eq!(made_at(case.play("hammer:a3")), ["a3"]);
}

#[test]
fn a_new_special_can_replace_a_fuse() {
    start("", "R R G R / # # R!9 #")
        .play("c2-c1")
        .shows("- - R= - / # # G #");
}

#[test]
fn a_swapped_special_gives_way_to_the_middle() {
    start("", "R R G R / # # R= #")
        .play("c2-c1")
        .shows("- R= - - / # # G #")
        .scores(4 * 20 + 100);
}

#[test]
fn an_iced_middle_gives_way_to_the_first_in_reading_order() {
    start("", "R Ri G R / # # R| #")
        .play("c2-c1")
        .shows("R= R - - / # # - #")
        .scores(4 * 20 + 100 + 100);
}

#[test]
fn with_no_candy_to_replace_no_special_is_made() {
    start("", "Ri Ri G Ri / # # R| #")
        .play("c2-c1")
        .shows("R R - R / # # - #")
        .scores(2 * 20 + 3 * 100);
}

#[test]
fn a_round_adds_up_pieces_layers_specials_and_cherries() {
    start(
        "scoring: (piece: 1, layer: 10, special: 100, cherry: 1000)",
        "c  # # #
         Rx G R Rj
         #  R # #",
    )
    .play("b3-b2")
    .scores(4 + 10 + 100 + 1000);
}

#[test]
fn rounds_repeat_and_each_counts_half_as_much_again_as_the_first() {
    let mut case = start("moves: 5", THREE_ROUNDS);
    case.play("b5-a5").scores(60 + 90 + 120).has_moves(4);
    assert_eq!(case.cells_with("B"), ["b9"]);
    assert_eq!(case.count("-"), 17);
    assert_eq!(case.game.standing().tally.longest_chain, 3);
}

#[test]
fn each_round_is_rounded_down_by_itself() {
    // Three pieces of 9 make 27, 33.75 and 40.5, whose sum would round down to 101.
    start("scoring: (piece: 9, chain: 1.25)", THREE_ROUNDS)
        .play("b5-a5")
        .scores(27 + 33 + 40);
}

#[test]
fn from_round_30_the_refill_stops_and_then_fills_the_gaps_without_a_match() {
    // Nearly every refill is three more Reds, so most seeds would cascade for hundreds of rounds.
    let fields = "refill: Random, colors: [Red, Green, Blue], weights: {Red: 1000}";
    let thirty_rounds: i64 = (1..=30).map(|round| 60 + 30 * (round - 1)).sum();
    let mut long_turns = 0;
    for mut case in start_many(fields, "R R W R") {
        case.play("c1-d1");
        if case.events.contains(&Event::Round(30)) {
            case.scores(thirty_rounds);
            assert_eq!([case.count("R"), case.count("-")], [2, 0]);
            long_turns += 1;
        }
    }
    assert!(long_turns >= 15, "{long_turns}");
}

#[test]
fn a_match_that_the_calm_fill_cannot_avoid_is_played_out_dry() {
    // c1 is filled last, when every colour matches there, and Red is all but sure to be drawn.
    let fields = "refill: Random, colors: [Red, Green, Blue], weights: {Red: 1000}";
    let mut long_turns = 0;
    for mut case in start_many(fields, "R R W B B / # # G # # / # # G # T|") {
        case.play("hammer:c1");
        if case.events.contains(&Event::Round(30)) {
            case.shows("- - - B B / # # G # # / # # G # T|");
            assert_eq!(case.game.standing().tally.longest_chain, 31);
            long_turns += 1;
        }
    }
    assert!(long_turns >= 15, "{long_turns}");
}
