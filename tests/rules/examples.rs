//! Worked examples that take several rules together. `manual` has a case for each rule alone.

use sugarfall::rules::{Assist, Ending, IllegalMove, Journal, Move, Status};

use crate::{
    after, level,
    manual::case::{Case, start},
    play, words,
};

#[test]
fn a_seed_gives_the_same_game_in_every_build() {
    let mut game = level("(size: (8, 8), moves: 20)").start(7, Assist::OFF);
    while let Some(&first) = game.legal_moves().first() {
        play(&mut game, first);
    }
    assert_eq!(game.standing().score, 2810);
    assert_eq!(words(&game, "a1"), "Purple");
}

#[test]
fn four_in_a_row_make_a_stripe_where_the_piece_landed() {
    start("", "C M R T O / R R O R M")
        .play("c1-c2")
        .shows("- - O - O / C M R= T M")
        .scores(4 * 20 + 100);
}

#[test]
fn a_square_makes_a_bee_that_flies_to_the_goal() {
    let mut case = start(
        "squares: true, goals: [Clear(Frosting)]",
        "R R G T O / R B R M f2",
    );
    assert_eq!(words(&case.play("c2-b2").game, "b2"), "Red Bee");
    assert_eq!(words(&case.play("b2").game, "e2"), "Frosting(1)");
}

#[test]
fn a_bee_carries_a_stripe_and_two_make_a_swarm() {
    let with = |partner| {
        let picture = format!("R% {partner} # # f / # # # # f / # # # # f / # # # # f");
        start("goals: [Clear(Frosting)]", &picture)
    };
    with("B|").play("a1-b1").ends(Status::Won, Ending::GoalsMet);
    with("B%").play("a1-b1").lacks(&[1]);
}

#[test]
fn a_portal_carries_pieces_to_its_outlet() {
    start("mode: Pop", "G _ Ro / Bp _ R")
        .play("c1")
        .shows("- _ G / - _ B");
}

#[test]
fn a_belt_moves_after_a_move_but_not_after_a_booster() {
    let picture = "R R G R / B> C> W> O";
    start("", picture).play("c1-d1").shows("- - - G / W B C O");
    start("", picture)
        .play("hand:c1-d1")
        .shows("- - - G / B C W O");
}

#[test]
fn a_fountain_makes_chocolate() {
    let mut case = start("", "R R G R / # # # # / u B # #");
    assert_eq!(case.play("c1-d1").cells_with("h"), ["b3"]);
}

#[test]
fn boosters_use_no_move_and_burn_no_fuse() {
    let game = after(
        r##"(moves: 3, board: ["....f", ".....", ".....", "....#"],
            legend: {'f': [Fuse(1), Lock], '#': [Frosting(3)]})"##,
        "start:wrapped hammer:e4 shuffle extra:moves",
    );
    assert_eq!(game.standing().moves_left, Some(8));
    assert_eq!(game.standing().status, Status::Playing);
    assert_eq!(words(&game, "e4"), "Frosting(2)");
}

#[test]
fn more_time_revives_a_level_that_ran_out_of_it() {
    let mut game = after(
        "(size: (8, 8), seconds: 9, moves: 9, goals: [Collect(Red, 99)])",
        "wait:9",
    );
    assert_eq!(game.standing().status, Status::Lost);
    assert_eq!(game.standing().ending, Some(Ending::OutOfTime));
    assert_eq!(
        game.play(Move::ExtraMoves, &mut Journal::default()),
        Err(IllegalMove::Ended)
    );
    play(&mut game, Move::ExtraTime);
    assert_eq!(game.standing().seconds_left, Some(15));
}

#[test]
fn counts_are_exact_and_drops_keep_to_their_most() {
    let level = level(
        "(size: (7, 7), colors: [Red, Green, Blue, Cyan], counts: {Red: 20},
          drops: [(piece: [Swirl], every: 1, most: 2)])",
    );
    let mut most_swirls = 0;
    for seed in 0..50 {
        let mut case = Case::new(&level, seed, Assist::OFF);
        assert_eq!(case.count("R"), 20);
        for _ in 0..8 {
            let first = case.game.legal_moves()[0];
            play(&mut case.game, first);
            most_swirls = most_swirls.max(case.count("s"));
        }
        assert_eq!(case.count("-"), 0);
        assert_eq!(case.game.standing().tally.turns, 8);
    }
    assert_eq!(most_swirls, 2);
}
