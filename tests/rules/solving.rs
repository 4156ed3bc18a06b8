//! The solver calls a line the best only when no other is better.

use std::time::Duration;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use sugarfall::{
    bots::solve,
    level::Level,
    rules::{Assist, Game, Mode, Move, Status},
};

use crate::{level, mixtures::Dice, play};

const BOARDS_OF_EACH_MODE: usize = 300;
/// Never reached on these boards: the solver stops as soon as it has its proof.
const AMPLE_TIME: Duration = Duration::from_secs(600);

/// A win first, then score, over every line. A swap is tried both ways round.
fn best_of_all_lines(game: &Game) -> (bool, i64) {
    let mut moves = Vec::new();
    for legal in game.legal_moves() {
        moves.push(legal);
        if let Move::Swap(from, to) = legal {
            moves.push(Move::Swap(to, from));
        }
    }
    let best_after = |first| {
        let mut next = game.clone();
        play(&mut next, first);
        best_of_all_lines(&next)
    };
    let standing = game.standing();
    let as_it_stands = (standing.status == Status::Won, standing.score);
    moves
        .into_iter()
        .map(best_after)
        .max()
        .unwrap_or(as_it_stands)
}

fn small_level(mode: Mode, dice: &mut Dice) -> Option<Level> {
    let (cells, limits): (&[char], &[&str]) = match mode {
        Mode::Swap => (
            &[
                '.', '.', '.', '.', '.', '.', '.', '.', 'j', 'i', 'f', 'h', 'w',
            ],
            &["moves: 2,", "moves: 3, refill: Off,"],
        ),
        Mode::Pop => (
            &['.', '.', '.', '.', '.', '.', '.', '.', '.', 'j', 'i', 'f'],
            &["", "moves: 4,", "moves: 3, refill: Bag,"],
        ),
        Mode::Cross => (
            &['.', '.', '.', '.', '.', '-', '-', '-', 'j', 'i', 'f'],
            &["reshuffle: false,", "moves: 3,"],
        ),
    };
    // Half of the boards have nothing but candies.
    let cells = if dice.random_bool(0.5) {
        &cells[..8]
    } else {
        cells
    };
    let rows: Vec<String> = (0..if mode == Mode::Cross { 3 } else { 4 })
        .map(|_| (0..4).map(|_| cells.choose(dice).unwrap()).collect())
        .collect();
    let goals = [
        "",
        "Leave(2)",
        "Collect(Red, 4)",
        "Score(300)",
        "Score(150), Collect(Green, 2)",
        "Clear(Jelly)",
    ];
    let specials = if mode == Mode::Swap {
        "'h': [StripedRow], 'w': [Wrapped]"
    } else {
        ""
    };
    let text = format!(
        "(mode: {mode}, {} colors: [Red, Green, Blue], goals: [{}],
          scoring: (pop: {}), board: {rows:?},
          legend: {{'j': [Jelly(2)], 'i': [Ice(2)], 'f': [Frosting(2)], {specials}}})",
        limits.choose(dice).unwrap(),
        goals.choose(dice).unwrap(),
        ["Stars", "SameGame"].choose(dice).unwrap(),
    );
    Level::parse("small.ron", &text).ok()
}

fn agrees_with_trying_every_line(mode: Mode) {
    let dice = &mut Dice::seed_from_u64(mode as u64);
    let levels = std::iter::repeat_with(|| small_level(mode, dice)).flatten();
    for (seed, level) in (0..).zip(levels.take(BOARDS_OF_EACH_MODE)) {
        let mut game = level.start(seed, Assist::OFF);
        let solution = solve(&game, AMPLE_TIME);
        assert!(solution.is_proven);
        assert_eq!(
            (solution.status == Status::Won, solution.score),
            best_of_all_lines(&game),
            "seed {seed} of {}",
            level.source
        );
        for next in solution.moves {
            play(&mut game, next);
        }
        assert_eq!(
            (game.standing().status, game.standing().score),
            (solution.status, solution.score)
        );
    }
}

#[test]
fn swap_agrees_with_trying_every_line() {
    agrees_with_trying_every_line(Mode::Swap);
}

#[test]
fn pop_agrees_with_trying_every_line() {
    agrees_with_trying_every_line(Mode::Pop);
}

#[test]
fn cross_agrees_with_trying_every_line() {
    agrees_with_trying_every_line(Mode::Cross);
}

#[test]
fn a_search_that_runs_out_of_time_claims_no_proof() {
    let game = level("(mode: Pop, size: (12, 12))").start(0, Assist::OFF);
    assert!(!solve(&game, Duration::ZERO).is_proven);
}
