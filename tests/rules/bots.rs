//! The bots rank in order, see nothing hidden, and feel the assist.

use std::time::Duration;

use sugarfall::{
    bots::{Bot, Knob, Playtest, hint, solve, tune},
    rules::{Assist, Journal, Move, Status},
};

use crate::{after, level, mixtures::random_level};

const BOTS: [Bot; 4] = [Bot::Random, Bot::Casual, Bot::Greedy, Bot::Expert];
const JELLY: &str = "(moves: 12, goals: [Clear(Jelly)], board: [\".......\", \".......\", \"..jjj..\", \".jjjjj.\", \".jjjjj.\", \"..jjj..\", \".......\"], legend: {'j': [Jelly(1)]})";
const COLLECT: &str = "(size: (8, 8), moves: 14, goals: [Collect(Red, 34)])";
const POP: &str = "(mode: Pop, size: (8, 8), colors: [Red, Green, Blue, Yellow], goals: [Score(4000)])";
const CROSS: &str = "(mode: Cross, size: (8, 8), moves: 12, counts: {Red: 10, Green: 10, Blue: 10}, goals: [Leave(2)])";

fn wins(text: &str, test: Playtest) -> u64 {
    test.run(&level(text), &|_| {}).wins
}

#[test]
fn the_bots_rank_in_order() {
    for text in [JELLY, COLLECT, POP, CROSS] {
        let wins = BOTS.map(|bot| wins(text, Playtest { bot, games: 300, ..Playtest::default() }));
        assert!(wins.is_sorted_by(|weaker, stronger| weaker < stronger), "{wins:?} on {text}");
    }
}

#[test]
fn each_step_of_assist_helps() {
    for (text, bot) in [(JELLY, Bot::Greedy), (COLLECT, Bot::Greedy), (COLLECT, Bot::Casual)] {
        let wins = [-1, 0, 1, 2, 3].map(|step| {
            wins(text, Playtest { bot, games: 3000, assist: Assist::try_from(step).unwrap(), ..Playtest::default() })
        });
        assert!(wins.is_sorted_by(|less, more| less < more), "{wins:?} on {text}");
    }
}

#[test]
fn no_choice_depends_on_what_is_hidden() {
    let with_above = |row: &str| {
        level(&format!(
            "(size: (6, 6), moves: 9, refill: Bag, goals: [Collect(Red, 20)], above: [\"{row}\", \"{row}\"])"
        ))
    };
    for (seed, bot) in (0..20).flat_map(|seed| BOTS.map(|bot| (seed, bot))) {
        let game = with_above("RRRRRR").start(seed, Assist::OFF);
        let other = with_above("GBYGBY").start(seed + 99, Assist::OFF).restored(&game.snapshot()).unwrap();
        assert_eq!(bot.choose(&game, 5), bot.choose(&other, 5));
    }
}

#[test]
fn bots_play_the_same_rules_as_the_game() {
    for (level, bot) in (0..80).map(random_level).zip([Bot::Random, Bot::Greedy].into_iter().cycle()) {
        let test = Playtest { bot, games: 2, ..Playtest::default() };
        for game in test.run(&level, &|_| {}).sample {
            assert_eq!(
                test.replay(&level, game.seed).outcome().unwrap().standing().score,
                game.score,
                "{}",
                level.source
            );
        }
    }
}

#[test]
fn the_random_bot_picks_evenly() {
    for text in [COLLECT, POP, CROSS] {
        let game = level(text).start(1, Assist::OFF);
        let (legal, mut picks) = (game.legal_moves(), std::collections::HashMap::<Move, u32>::new());
        (0..400 * legal.len() as u64)
            .for_each(|seed| *picks.entry(Bot::Random.choose(&game, seed).unwrap()).or_default() += 1);
        assert!(legal.iter().all(|mv| (320..480).contains(&picks[mv])), "{picks:?}");
    }
}

#[test]
fn a_hint_wins_if_it_can() {
    let game = level("(moves: 5, goals: [Collect(Blue, 3)], board: [\"BBGBO\", \"CMWTC\", \"OTRCM\", \"RRORR\"])")
        .start(0, Assist::OFF);
    assert_eq!(hint(&game).unwrap().to_string(), "c1-d1");
}

#[test]
fn tuning_lands_within_three_points() {
    let tuned = tune(
        &level("(size: (8, 8), moves: 12, goals: [Score(100)])"),
        0.4,
        Knob::Goal,
        Playtest { games: 3000, ..Playtest::default() },
        &|_| {},
    )
    .unwrap();
    let fresh = Playtest { games: 4000, seed: 77, ..Playtest::default() }.run_variation(&tuned.setup, &|_| {});
    assert!((fresh.win_rate().share() - 0.4).abs() <= 0.03 && fresh.stars[2] > 0);
}

#[test]
fn tuning_stops_where_a_looser_limit_wins_no_more() {
    let capped = level("(mode: Pop, size: (6, 6), moves: 8, colors: [Red, Green, Blue, Yellow], goals: [Leave(3)])");
    let test = Playtest { games: 1000, ..Playtest::default() };
    let tuned = tune(&capped, 0.99, Knob::Moves, test, &|_| {}).unwrap();
    let unlimited = test.run_variation(&Knob::Moves.turned(capped.setup(), 1000), &|_| {}).win_rate().share();
    assert!(tuned.figure <= 18 && tuned.next.is_none(), "{tuned:?}");
    assert!((tuned.win_rate.share() - unlimited).abs() < 0.06 && unlimited < 0.9);
}

#[test]
fn a_solution_plays_out_as_claimed() {
    for text in [JELLY, POP, CROSS] {
        let solution = solve(&level(text).start(0, Assist::OFF), Duration::from_millis(100));
        let end = *after(text, &Move::line(&solution.moves)).standing();
        assert_eq!((end.status, end.score), (solution.status, solution.score));
    }
    let mut puzzle = level("(mode: Pop, goals: [Leave(0)], board: [\"GRR\", \"RGR\", \"RGG\"])").start(0, Assist::OFF);
    solve(&puzzle, Duration::from_secs(60))
        .moves
        .into_iter()
        .for_each(|mv| puzzle.play(mv, &mut Journal::default()).unwrap());
    assert_eq!(puzzle.standing().status, Status::Won);
}
