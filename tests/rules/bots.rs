//! The bots rank in order, see nothing hidden, and feel the assist.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use sugarfall::{
    bots::{Bot, Deals, Playtest, hint, solve},
    rules::{Assist, Move, Status},
};

use crate::{after, level, mixtures::random_level, play};

const BOTS: [Bot; 4] = [Bot::Random, Bot::Casual, Bot::Greedy, Bot::Expert];
const JELLY: &str = r#"(moves: 12, goals: [Clear(Jelly)], legend: {'j': [Jelly(1)]},
    board: [".......", ".......", "..jjj..", ".jjjjj.", ".jjjjj.", "..jjj..", "......."])"#;
const COLLECT: &str = "(size: (8, 8), moves: 14, goals: [Collect(Red, 34)])";
const POP: &str =
    "(mode: Pop, size: (8, 8), colors: [Red, Green, Blue, Yellow], goals: [Score(4000)])";
const CROSS: &str = "(mode: Cross, size: (8, 8), moves: 12, \
    counts: {Red: 10, Green: 10, Blue: 10}, goals: [Leave(2)])";

fn wins(text: &str, bot: Bot, games: u64, assist: Assist) -> u64 {
    let test = Playtest {
        bot,
        games,
        assist,
        ..Playtest::default()
    };
    test.run(&level(text), &|_| {}).wins
}

#[test]
fn the_bots_rank_in_order() {
    for text in [JELLY, COLLECT, POP, CROSS] {
        let wins = BOTS.map(|bot| wins(text, bot, 300, Assist::OFF));
        assert!(
            wins.is_sorted_by(|weaker, stronger| weaker < stronger),
            "{wins:?} on {text}"
        );
    }
}

#[test]
fn each_step_of_assist_helps() {
    for (text, bot) in [
        (JELLY, Bot::Greedy),
        (COLLECT, Bot::Greedy),
        (COLLECT, Bot::Casual),
    ] {
        let wins: Vec<_> = (-1..=3)
            .map(|step| wins(text, bot, 3000, Assist::try_from(step).unwrap()))
            .collect();
        assert!(
            wins.is_sorted_by(|less, more| less < more),
            "{wins:?} on {text}"
        );
    }
}

#[test]
fn no_choice_depends_on_what_is_hidden() {
    let with_above = |row: &str| {
        level(&format!(
            "(size: (6, 6), moves: 9, refill: Bag, goals: [Collect(Red, 20)], \
              above: [{row:?}, {row:?}])"
        ))
    };
    for seed in 0..20 {
        let game = with_above("RRRRRR").start(seed, Assist::OFF);
        let other = with_above("GBYGBY")
            .start(seed + 99, Assist::OFF)
            .restored(&game.snapshot())
            .unwrap();
        for bot in BOTS {
            assert_eq!(
                bot.choose(&game, 5).unwrap(),
                bot.choose(&other, 5).unwrap()
            );
        }
    }
}

#[test]
fn bots_play_the_same_rules_as_the_game() {
    for seed in 0..80 {
        let level = random_level(seed);
        let bot = if seed % 2 == 0 {
            Bot::Random
        } else {
            Bot::Greedy
        };
        let test = Playtest {
            bot,
            games: 2,
            ..Playtest::default()
        };
        let sample = test.run(&level, &|_| {}).sample;
        assert_eq!(sample.len(), 2);
        for game in sample {
            let replayed = test.replay(&level, game.seed).outcome().unwrap();
            assert_eq!(replayed.standing().score, game.score, "{}", level.source);
        }
    }
}

#[test]
fn the_random_bot_picks_evenly() {
    for text in [COLLECT, POP, CROSS] {
        let game = level(text).start(1, Assist::OFF);
        let legal = game.legal_moves();
        assert!(legal.len() > 1);
        let mut picks = HashMap::<Move, u32>::new();
        for seed in 0..400 * legal.len() as u64 {
            let pick = Bot::Random.choose(&game, seed).unwrap();
            *picks.entry(pick).or_default() += 1;
        }
        assert!(
            legal.iter().all(|pick| (320..480).contains(&picks[pick])),
            "{picks:?}"
        );
    }
}

#[test]
fn a_hint_wins_if_it_can() {
    let text = r#"(moves: 5, goals: [Collect(Blue, 3)],
        board: ["BBGBO", "CMWTC", "OTRCM", "RRORR"])"#;
    let game = level(text).start(0, Assist::OFF);
    assert_eq!(hint(&game).unwrap().to_string(), "c1-d1");
}

#[test]
fn a_level_with_a_seed_is_measured_on_that_deal_by_players_who_differ() {
    let fixed =
        level("(mode: Pop, size: (5, 5), colors: [Red, Green, Blue], goals: [Leave(2)], seed: 15)");
    assert_eq!(
        solve(&fixed.start(15, Assist::OFF), Duration::from_secs(600)).status,
        Status::Lost
    );
    assert_eq!(Playtest::default().run(&fixed, &|_| {}).wins, 0);
    assert_eq!(Playtest::default().estimate_win_rate(&fixed).wins, 0);
    let on_many_deals = Playtest {
        deals: Deals::Many,
        ..Playtest::default()
    };
    assert!(on_many_deals.run(&fixed, &|_| {}).wins > 700);

    let rich = level(&COLLECT.replace("moves", "seed: 3, moves"));
    let summary = Playtest::default().run(&rich, &|_| {});
    let scores: HashSet<_> = summary.sample.iter().map(|game| game.score).collect();
    assert!(scores.len() > 50);
    let replay = Playtest::default().replay(&rich, summary.sample[9].seed);
    assert_eq!(replay.seed, 3);
}

#[test]
fn bots_make_the_tutorials_moves_first() {
    let wasteful = level(
        r#"(moves: 1, goals: [Collect(Red, 3)], colors: [Yellow, Green, Blue], refill: Off,
            board: ["WWTW", "RRMR"], tutorial: [(say: "Look"), (say: "Swap", move: "c1-d1")])"#,
    );
    let test = Playtest {
        games: 10,
        ..Playtest::default()
    };
    assert_eq!(test.run(&wasteful, &|_| {}).wins, 0);
    assert_eq!(test.replay(&wasteful, 0).steps[0].mv.to_string(), "c1-d1");
    let untaught = Playtest {
        follows_tutorial: false,
        ..test
    };
    assert_eq!(untaught.run(&wasteful, &|_| {}).wins, 10);
}

#[test]
fn a_solution_plays_out_as_claimed() {
    for text in [JELLY, POP, CROSS] {
        let solution = solve(
            &level(text).start(0, Assist::OFF),
            Duration::from_millis(100),
        );
        let end = *after(text, &Move::line(&solution.moves)).standing();
        assert_eq!((end.status, end.score), (solution.status, solution.score));
    }
    let mut puzzle = level("(mode: Pop, goals: [Leave(0)], board: [\"GRR\", \"RGR\", \"RGG\"])")
        .start(0, Assist::OFF);
    for next in solve(&puzzle, Duration::from_secs(60)).moves {
        play(&mut puzzle, next);
    }
    assert_eq!(puzzle.standing().status, Status::Won);
}
