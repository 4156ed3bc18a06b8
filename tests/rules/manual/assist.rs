//! "Assist": how past games set it, and how it bends a level.
//!
//! When it is fixed, and where it is off, is tested in `tests/game/assist.rs` and `tests/commands`.

use sugarfall::rules::{Assist, Color, PastGame};

use super::case::{Case, level_text};
use crate::level;

fn assisted(step: i8, text: &str) -> Case {
    Case::new(&level(text), 0, Assist::try_from(step).unwrap())
}

/// The assist after five games that were alike, but that some of them were lost.
fn after_five(losses: usize, clears_per_move: f32, longest_chain: u32) -> i8 {
    let game = |index| PastGame {
        lost: index < losses,
        clears_per_move,
        longest_chain,
    };
    Assist::after(&Vec::from_iter((0..5).map(game))).into()
}

/// The weights of Red, Green and Blue, in percent of Cyan's, which no assist changes here.
fn weights(step: i8, goals: &str) -> [u32; 3] {
    let text = format!(
        "(size: (6, 6), moves: 9, goals: [{goals}], colors: [Red, Green, Blue, Cyan],
          weights: {{Red: 20, Green: 8, Blue: 5, Cyan: 10}})"
    );
    let weights = assisted(step, &text).game.setup().weights;
    [Color::Red, Color::Green, Color::Blue].map(|color| 100 * weights[color] / weights[Color::Cyan])
}

/// How many moves each drop waits.
fn waits(step: i8, text: &str) -> Vec<u16> {
    let case = assisted(step, text);
    case.game
        .setup()
        .drops
        .iter()
        .map(|drop| drop.every)
        .collect()
}

#[test]
fn five_strong_wins_make_it_harder_and_other_wins_change_nothing() {
    assert_eq!(after_five(0, 8.0, 4), -1);
    assert_eq!(after_five(0, 7.9, 4), 0);
    assert_eq!(after_five(0, 8.0, 3), 0);
    assert_eq!(after_five(0, 1.0, 1), 0);
}

#[test]
fn each_loss_after_the_first_adds_a_step_up_to_three() {
    for (losses, step) in [(1, 0), (2, 1), (3, 2), (4, 3), (5, 3)] {
        assert_eq!(after_five(losses, 5.0, 3), step);
    }
}

#[test]
fn few_clears_or_short_chains_add_one_more() {
    assert_eq!(after_five(1, 4.9, 3), 1);
    assert_eq!(after_five(1, 5.0, 2), 1);
    assert_eq!(after_five(2, 4.9, 2), 2);
    assert_eq!(after_five(4, 4.9, 2), 3);
}

#[test]
fn at_minus_one_the_colours_to_collect_weigh_a_tenth_less() {
    assert_eq!(weights(0, "Collect(Green, 9)"), [200, 80, 50]);
    assert_eq!(weights(-1, "Collect(Green, 9)"), [200, 72, 50]);
    assert_eq!(weights(-1, "Score(9)"), [200, 80, 50]);
}

#[test]
fn each_step_adds_a_tenth_to_the_colours_to_collect_and_takes_a_fifth_from_the_lightest() {
    assert_eq!(weights(1, "Collect(Green, 9)"), [200, 88, 40]);
    assert_eq!(
        weights(3, "Collect(Green, 9), Collect(Red, 9)"),
        [260, 104, 20]
    );
}

#[test]
fn with_nothing_to_collect_the_heaviest_colour_gains() {
    assert_eq!(weights(2, "Score(9)"), [240, 80, 30]);
}

#[test]
fn special_drops_come_sooner_or_later_and_swap_gains_a_stripe() {
    let text = "(size: (6, 6), drops: [(piece: [Wrapped], every: 5, most: 1),
                                       (piece: [Swirl], every: 5, most: 1)])";
    assert_eq!(waits(-1, text), [6, 5]);
    assert_eq!(waits(0, text), [5, 5]);
    assert_eq!(waits(1, text), [4, 5, 16]);
    assert_eq!(waits(2, text), [3, 5, 12]);
    assert_eq!(waits(3, text), [2, 5, 8]);
    assert!(waits(3, "(mode: Pop, size: (6, 6), refill: Random)").is_empty());
}

#[test]
fn at_minus_one_every_third_turn_refills_without_a_match() {
    // Left to chance, g1 is all but sure to be refilled with a third Red.
    let text = level_text(
        "refill: Random, colors: [Red, Green, Blue], weights: {Red: 1000}",
        "T| # T| # R R T| # T|",
    );
    let matches = |step, moves| {
        assisted(step, &text)
            .play(moves)
            .game
            .standing()
            .tally
            .longest_chain
            > 1
    };
    assert!(!matches(-1, "a1 c1 g1"));
    assert!(matches(-1, "a1 g1"));
    assert!(matches(-1, "a1 c1 i1 g1"));
    assert!(matches(0, "a1 c1 g1"));
}

#[test]
fn a_deal_that_counts_fix_is_the_same_at_every_assist() {
    let text =
        "(mode: Pop, size: (4, 4), counts: {Red: 8, Green: 5, Blue: 3}, goals: [Collect(Red, 8)])";
    for step in -1..=3 {
        assert_eq!(
            assisted(step, text).game.snapshot(),
            assisted(0, text).game.snapshot()
        );
    }
}
