//! "The end of a turn": belts, winning, the finale, Chocolate, Fuses, limits and reshuffles.

use std::collections::BTreeSet;

use sugarfall::rules::{Ending, Event, IllegalMove, Status};

use super::case::{start, start_many};
use crate::properties::has_match;

/// Firing one `T|` meets this goal.
const ONE_TOFFEE: &str = "goals: [Collect(Toffee, 1)]";

#[test]
fn a_belt_carries_everything_but_jelly_and_its_last_cell_feeds_its_first() {
    start("", "T| # Bj> Ci> f2> O")
        .play("a1")
        .shows("- # f2j B Ci O");
}

#[test]
fn belts_run_in_all_four_directions() {
    start("", "T| # B< C< W<").play("a1").shows("- # C W B");
    start(
        "",
        "T| Bv
         #  Cv
         #  Wv",
    )
    .play("a1")
    .shows(
        "- W
         # B
         # C",
    );
    start(
        "",
        "T| B^
         #  C^
         #  W^",
    )
    .play("a1")
    .shows(
        "- C
         # W
         # B",
    );
}

#[test]
fn after_the_belts_the_board_settles_and_rounds_run_again() {
    start("", "T| B> -> / # # -")
        .play("a1")
        .shows("- - - / # # B");
    start("scoring: (chain: 1)", "T| # R R G> R>")
        .play("a1")
        .shows("- # - - - G")
        .scores(4 * 20);
}

#[test]
fn belts_stand_still_once_the_level_is_won() {
    start(ONE_TOFFEE, "T| # B> C>").play("a1").shows("- # B C");
}

#[test]
fn belts_still_run_when_only_a_score_goal_is_met() {
    start("goals: [Score(10)]", "T| # B> C>")
        .play("a1")
        .shows("- # C B");
}

#[test]
fn pops_end_bonus_counts_toward_a_score_goal() {
    start("mode: Pop, goals: [Leave(0), Score(2020)]", "R R")
        .play("a1")
        .ends(Status::Won, Ending::GoalsMet);
}

#[test]
fn pop_has_no_end_bonus_with_reshuffle() {
    start("mode: Pop, reshuffle: true", "R R G B G")
        .play("a1")
        .scores(20)
        .goes_on();
}

#[test]
fn a_level_is_won_only_when_all_its_goals_are_met() {
    start("goals: [Collect(Red, 1), Score(40)]", "R| G|")
        .play("a1")
        .goes_on()
        .play("b1")
        .ends(Status::Won, Ending::GoalsMet)
        .refuses("shuffle", IllegalMove::Ended);
}

#[test]
fn a_score_goal_alone_is_judged_when_the_moves_run_out() {
    start("moves: 2, goals: [Score(10)]", "R| G| B|")
        .play("a1")
        .goes_on()
        .play("b1")
        .scores(2 * 20)
        .ends(Status::Won, Ending::OutOfMoves);
}

#[test]
fn in_swap_each_second_left_earns_spare_points() {
    start(&format!("seconds: 10, {ONE_TOFFEE}"), "T| G")
        .play("wait:3 a1")
        .scores(20 + 7 * 50);
}

#[test]
fn in_pop_and_cross_so_does_each_move_left() {
    start(
        "mode: Pop, moves: 5, seconds: 10, goals: [Collect(Red, 2)]",
        "R R G G",
    )
    .play("a1")
    .scores(20 + (4 + 10) * 50);
    start(
        "mode: Cross, moves: 3, scoring: (spare: 7), goals: [Collect(Red, 2)]",
        "R - R / G - G",
    )
    .play("b1")
    .scores(2 * 20 + 2 * 7);
}

#[test]
fn in_swap_each_move_left_makes_a_stripe_that_fires() {
    // No candy shares a line with another or can slide, so two stripes take two of the three.
    for mut case in start_many(
        &format!("moves: 3, {ONE_TOFFEE}"),
        "T| # # #
         #  G # #
         #  # # #
         #  # B #
         #  # # #
         #  # # G",
    ) {
        case.play("a1")
            .scores(3 * 20)
            .ends(Status::Won, Ending::GoalsMet);
        assert_eq!(case.count("G") + case.count("B"), 1);
    }
}

#[test]
fn the_finale_fires_every_loose_special() {
    start(ONE_TOFFEE, "T| G| B|i Y| / # f2 # f")
        .play("a1")
        .shows("- - B|i - / # f # -")
        .scores(3 * 20 + 2 * 100);
}

#[test]
fn moves_that_find_no_candy_wait_for_the_next_volley() {
    // Two moves are left, and each volley lets one more candy in.
    start(&format!("moves: 3, {ONE_TOFFEE}"), "Y / B / G ~ T|")
        .play("a1")
        .shows("Y")
        .scores(3 * 20);
}

#[test]
fn the_finale_stops_after_six_volleys() {
    start(ONE_TOFFEE, "W| / G| / R| / R| / R| / R| / R| / R| ~ T|")
        .play("a1")
        .shows("G|")
        .scores(20 + 6 * 20);
}

#[test]
fn a_win_comes_before_chocolate_and_fuses() {
    start(ONE_TOFFEE, "T| # G h B!1")
        .play("a1")
        .shows("- # G h B!1")
        .ends(Status::Won, Ending::GoalsMet);
}

#[test]
fn chocolate_grows_over_one_random_candy_beside_it() {
    let mut grown = BTreeSet::new();
    for mut case in start_many("", "T| Y G h B Y") {
        grown.insert(case.play("a1").cells_with("h").join(" "));
    }
    assert_eq!(Vec::from_iter(grown), ["c1 d1", "d1 e1"]);
}

#[test]
fn chocolate_grows_from_a_fountain() {
    start("", "T| # Gj u").play("a1").shows("- # hj u");
}

#[test]
fn chocolate_does_not_grow_in_a_turn_that_removed_some() {
    start("", "h R R G R B h T|")
        .play("d1-e1")
        .shows("- - - - G B h T|")
        .play("h1")
        .shows("- - - - G h h -");
}

#[test]
fn chocolate_takes_only_loose_plain_candies() {
    start(
        "",
        "T| # #  s   #
         #  # G= h   Bi
         #  # #  Y!9 #",
    )
    .play("a1")
    .shows(
        "- # #  s   #
         # # G= h   Bi
         # # #  Y!8 #",
    );
}

#[test]
fn covered_fuses_count_down_too() {
    start("", "T| G!8i B!2l").play("a1").shows("- G!7i B!1l");
}

#[test]
fn a_fuse_loses_even_on_a_last_move_that_reaches_the_score() {
    start("moves: 1, goals: [Score(10)]", "T| G!1")
        .play("a1")
        .ends(Status::Lost, Ending::Fuse);
}

#[test]
fn running_out_of_moves_loses_a_level_whose_goals_are_not_met() {
    start("moves: 1, goals: [Score(21)]", "T| G|")
        .play("a1")
        .ends(Status::Lost, Ending::OutOfMoves);
}

#[test]
fn running_out_of_time_wins_or_loses_by_the_goals() {
    let fields = "seconds: 20, goals: [Score(20)]";
    start(fields, "T| G|")
        .play("wait:20")
        .ends(Status::Lost, Ending::OutOfTime);
    start(fields, "T| G|")
        .play("a1 wait:99")
        .has_seconds(0)
        .ends(Status::Won, Ending::OutOfTime);
}

#[test]
fn with_no_legal_move_the_loose_plain_candies_are_reshuffled() {
    for mut case in start_many("reshuffle: true", "T| R G R B R # Yi O!9 s") {
        case.play("a1").goes_on();
        assert!(matches!(case.events.last(), Some(Event::Reshuffled(_))));
        assert_eq!(
            [case.count("R"), case.count("G"), case.count("B")],
            [3, 1, 1]
        );
        for (marks, cell) in [("-", "a1"), ("Yi", "h1"), ("O!8", "i1"), ("s", "j1")] {
            assert_eq!(case.cells_with(marks), [cell]);
        }
        assert!(!case.game.legal_moves().is_empty());
        assert!(!has_match(&case.game));
    }
}

#[test]
fn cross_reshuffles_over_the_gaps_too() {
    start("mode: Cross, reshuffle: true", "G - G # R R")
        .play("b1")
        .shows("R - R # - -")
        .goes_on();
}

#[test]
fn with_reshuffle_off_having_no_move_ends_the_level() {
    start("goals: [Score(21)]", "T| R G R B R")
        .play("a1")
        .shows("- R G R B R")
        .ends(Status::Lost, Ending::NoMove);
}

#[test]
fn so_does_a_board_that_no_reshuffle_can_help() {
    start("reshuffle: true, goals: [Score(20)]", "T| R G B")
        .play("a1")
        .shows("- R G B")
        .ends(Status::Won, Ending::NoMove);
}

#[test]
fn a_level_with_no_goals_is_over_however_it_ends() {
    start("moves: 1", "T| G|")
        .play("a1")
        .ends(Status::Over, Ending::OutOfMoves);
    start("", "T| G| B!1")
        .play("a1")
        .ends(Status::Over, Ending::Fuse);
}

#[test]
fn a_win_earns_one_star_and_one_for_each_figure_reached() {
    let case = start(&format!("stars: [100, 200], {ONE_TOFFEE}"), "T|");
    for (score, stars) in [(0, 1), (99, 1), (100, 2), (199, 2), (200, 3)] {
        assert_eq!(case.game.setup().stars_for(score), stars, "{score}");
    }
}

#[test]
fn only_waiting_takes_time_and_it_uses_no_move() {
    start("moves: 5, seconds: 30", "T| G| B!3")
        .play("a1")
        .has_seconds(30)
        .play("wait:12")
        .has_seconds(18)
        .has_moves(4)
        .shows("- G| B!2");
}

#[test]
fn a_reshuffle_finds_a_move_that_shuffling_alone_would_miss() {
    // Only the three Reds can ever match, and only in the four cells at the left.
    let picture = "R G B Y # R # R # O # P # C # M # W # O # T|";
    for mut case in start_many("reshuffle: true", picture) {
        case.play("v1").goes_on();
        let reds = case.cells_with("R").join(" ");
        assert!(reds == "a1 b1 d1" || reds == "a1 c1 d1", "{reds}");
    }
}
