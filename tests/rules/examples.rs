//! Worked examples of the rules, above all of the parts that are this game's own.

use sugarfall::rules::{Assist, Ending, IllegalMove, Journal, Move, Status};

use crate::{after, level, words};

const STILL: &str = "refill: Off, reshuffle: false";

#[test]
fn a_seed_gives_the_same_game_in_every_build() {
    let mut game = level("(size: (8, 8), moves: 20)").start(7, Assist::OFF);
    while let Some(&mv) = game.legal_moves().first() {
        game.play(mv, &mut Journal::default()).unwrap();
    }
    assert_eq!(
        (game.standing().score, words(&game, "a1")),
        (2810, "Purple".into())
    );
}

#[test]
fn four_in_a_row_make_a_stripe_where_the_piece_landed() {
    let game = after(
        &format!("({STILL}, board: [\"CMRTO\", \"RRORM\"])"),
        "c1-c2",
    );
    assert_eq!(
        (words(&game, "c2"), game.standing().score),
        ("Red StripedRow".into(), 4 * 20 + 100)
    );
}

#[test]
fn a_square_makes_a_bee_that_flies_to_the_goal() {
    let text = format!(
        "({STILL}, squares: true, goals: [Clear(Frosting)], board: [\"RRGTO\", \"RBRMf\"], legend: {{'f': [Frosting(2)]}})"
    );
    assert_eq!(words(&after(&text, "c2-b2"), "b2"), "Red Bee");
    assert_eq!(words(&after(&text, "c2-b2 b2"), "e2"), "Frosting(1)");
}

#[test]
fn a_bee_carries_a_stripe_and_two_make_a_swarm() {
    let with = |partner| {
        after(
            &format!(
                "({STILL}, goals: [Clear(Frosting)], board: [\"bp##f\", \"####f\", \"####f\", \"####f\"], legend: {{'b': [Red, Bee], 'p': [Blue, {partner}], 'f': [Frosting(1)], '#': [Stone]}})"
            ),
            "a1-b1",
        )
    };
    assert_eq!(with("StripedColumn").standing().status, Status::Won);
    assert_eq!(with("Bee").progress()[0].missing, 1);
}

#[test]
fn a_portal_carries_pieces_to_its_outlet() {
    let game = after(
        &format!(
            "({STILL}, mode: Pop, board: [\"G_o\", \"i_R\"], legend: {{'i': [Blue, Portal(1)], 'o': [Red, PortalOut(1)]}})"
        ),
        "c1",
    );
    assert_eq!(
        ["a1", "a2", "c1", "c2"].map(|cell| words(&game, cell)),
        ["", "", "Green", "Blue"]
    );
}

#[test]
fn a_belt_moves_after_a_move_but_not_after_a_booster() {
    let text = format!(
        "({STILL}, board: [\"RRGR\", \"abcO\"], legend: {{'a': [Blue, Conveyor(Right)], 'b': [Cyan, Conveyor(Right)], 'c': [White, Conveyor(Right)]}})"
    );
    let belt = |moves| ["a2", "b2", "c2"].map(|cell| words(&after(&text, moves), cell));
    assert_eq!(belt("c1-d1"), ["White", "Blue", "Cyan"]);
    assert_eq!(belt("hand:c1-d1"), ["Blue", "Cyan", "White"]);
}

#[test]
fn a_fountain_makes_chocolate() {
    assert_eq!(
        words(
            &after(
                &format!(
                    "({STILL}, board: [\"RRGR\", \"####\", \"fB##\"], legend: {{'f': [Fountain], '#': [Stone]}})"
                ),
                "c1-d1"
            ),
            "b3"
        ),
        "Chocolate"
    );
}

#[test]
fn boosters_use_no_move_and_burn_no_fuse() {
    let game = after(
        "(moves: 3, board: [\"....f\", \".....\", \".....\", \"....#\"], legend: {'f': [Fuse(1), Lock], '#': [Frosting(3)]})",
        "start:wrapped hammer:e4 shuffle extra:moves",
    );
    assert_eq!(
        (
            game.standing().moves_left,
            game.standing().status,
            words(&game, "e4")
        ),
        (Some(8), Status::Playing, "Frosting(2)".into())
    );
}

#[test]
fn more_time_revives_a_level_that_ran_out_of_it() {
    let text = "(size: (8, 8), seconds: 9, moves: 9, goals: [Collect(Red, 99)])";
    let mut game = after(text, "wait:9");
    assert_eq!(
        (game.standing().status, game.standing().ending),
        (Status::Lost, Some(Ending::OutOfTime))
    );
    assert_eq!(
        game.play(Move::ExtraMoves, &mut Journal::default()),
        Err(IllegalMove::Ended)
    );
    assert_eq!(
        after(text, "wait:9 extra:time").standing().seconds_left,
        Some(15)
    );
}

#[test]
fn counts_are_exact_and_drops_keep_to_their_most() {
    for seed in 0..50 {
        let mut game = level("(size: (7, 7), colors: [Red, Green, Blue, Cyan], counts: {Red: 20}, drops: [(piece: [Swirl], every: 1, most: 2)])").start(seed, Assist::OFF);
        let count = |game: &sugarfall::rules::Game, word: &str| {
            game.tiles()
                .filter(|(cell, _)| words(game, &cell.to_string()) == word)
                .count()
        };
        assert_eq!(count(&game, "Red"), 20);
        for _ in 0..8 {
            game.play(game.legal_moves()[0], &mut Journal::default())
                .unwrap();
            assert!(count(&game, "Swirl") <= 2);
        }
        assert!(game.tiles().count() == 49 && game.standing().tally.turns == 8);
    }
}
