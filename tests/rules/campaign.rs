//! The campaign keeps to its curve.

use std::{collections::HashSet, ops::RangeInclusive};

use sugarfall::{
    bots::{Bot, Playtest},
    level::{Level, Library},
    rules::{Mode, Move},
};

const WORLD_MARKS: [f64; 9] = [0.80, 0.76, 0.71, 0.67, 0.62, 0.58, 0.54, 0.49, 0.45];

fn levels() -> Vec<Level> {
    Library::built_in()
        .unwrap()
        .campaign()
        .iter()
        .map(|entry| Level::clone(entry.level.as_ref().unwrap()))
        .collect()
}

fn band(index: usize, level: &Level) -> RangeInclusive<f64> {
    let mark = WORLD_MARKS[index / 20];
    match (index + 1) % 5 {
        _ if index < 5 || !level.tutorial.is_empty() => 0.901..=1.0,
        0 if index >= 20 => 0.20..=0.35,
        1 if index > 20 => mark + 0.10..=1.0,
        _ => mark - 0.09..=mark + 0.09,
    }
}

#[test]
fn every_level_stays_in_its_band() {
    let (mut greedy_wins, mut random_wins, mut faults) = (0, 0, Vec::new());
    for (index, level) in levels().iter().enumerate() {
        let test = Playtest::default();
        let summary = test.run(level, &|_| {});
        let (rate, is_swap) = (summary.win_rate().share(), level.setup().mode == Mode::Swap);
        let as_meant =
            band(index, level).contains(&rate) && (rate - level.win_rate.unwrap()).abs() <= 0.04;
        // On a fixed deal many players may find the same line, and then they all get the same stars.
        let mut scores: Vec<_> = summary.sample.iter().map(|game| game.score).collect();
        scores.sort();
        let on_one_score = scores.chunk_by(i64::eq).map(<[_]>::len).max().unwrap() as u64;
        let most_with_three_stars = 0.3
            + if level.seed.is_some() {
                summary.per_win(on_one_score)
            } else {
                0.0
            };
        if !as_meant
            || !(0.01..=most_with_three_stars).contains(&summary.per_win(summary.stars[2]))
            || (is_swap && summary.per_game(summary.reshuffles) >= 0.3)
        {
            faults.push(format!(
                "{}: wins {rate}, stars {:?}, {} reshuffles",
                level.id, summary.stars, summary.reshuffles
            ));
        }
        if is_swap && index >= 20 {
            greedy_wins += summary.wins;
            random_wins += Playtest {
                bot: Bot::Random,
                ..test
            }
            .run(level, &|_| {})
            .wins;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(greedy_wins >= 2 * random_wins);
}

#[test]
fn every_level_is_its_own_and_fits_a_phone() {
    let (levels, mut layouts) = (levels(), HashSet::new());
    assert_eq!(
        [Mode::Swap, Mode::Pop, Mode::Cross].map(|mode| levels
            .iter()
            .filter(|level| level.setup().mode == mode)
            .count()),
        [120, 30, 30]
    );
    for level in &levels {
        let setup = level.setup();
        assert!(
            layouts.insert(format!("{} {:?}", setup.width, setup.plots)),
            "{} repeats a layout",
            level.id
        );
        assert!(setup.width <= if setup.mode == Mode::Pop { 10 } else { 9 });
        assert!(level.source.starts_with("// "), "{}", level.id);
        assert_eq!(
            Level::check(level.id.as_ref(), &level.source)
                .report
                .to_string(),
            ""
        );
    }
}

#[test]
fn a_tip_that_asks_to_fire_a_special_says_to_tap_it_twice() {
    let swap_levels = levels()
        .into_iter()
        .filter(|level| level.setup().mode == Mode::Swap);
    let tips: Vec<_> = swap_levels
        .flat_map(|level| level.tutorial)
        .filter(|tip| matches!(tip.mv, Some(Move::Tap(_))))
        .collect();
    assert!(!tips.is_empty());
    for tip in tips {
        assert!(tip.say.get("en").contains("twice"), "{tip:?}");
    }
}
