//! The campaign keeps to its curve.

use std::{collections::HashSet, ops::RangeInclusive};

use sugarfall::{
    bots::{Bot, Playtest, Summary},
    level::{Level, Library},
    rules::{Mode, Move},
};

const LEVELS_IN_A_WORLD: usize = 20;
/// The share of its ordinary levels that the greedy bot should win in each world.
const WORLD_MARKS: [f64; 9] = [0.80, 0.76, 0.71, 0.67, 0.62, 0.58, 0.54, 0.49, 0.45];

fn levels() -> Vec<Level> {
    Library::built_in()
        .unwrap()
        .campaign()
        .iter()
        .map(|entry| Level::clone(entry.level.as_ref().unwrap()))
        .collect()
}

/// The win rates that suit a level. After the first world, every fifth is hard and the next easy.
fn band(index: usize, level: &Level) -> RangeInclusive<f64> {
    if index < 5 || !level.tutorial.is_empty() {
        return 0.901..=1.0;
    }
    let mark = WORLD_MARKS[index / LEVELS_IN_A_WORLD];
    match (index + 1) % 5 {
        0 if index >= LEVELS_IN_A_WORLD => 0.20..=0.35,
        1 if index > LEVELS_IN_A_WORLD => mark + 0.10..=1.0,
        _ => mark - 0.09..=mark + 0.09,
    }
}

/// Whether some wins earn three stars, but not too many.
fn has_fair_stars(level: &Level, summary: &Summary) -> bool {
    let mut most = 0.3;
    if level.seed.is_some() {
        // On a fixed deal many players may find the same line, and all get the same stars.
        let mut scores: Vec<_> = summary.sample.iter().map(|game| game.score).collect();
        scores.sort();
        let on_one_score = scores.chunk_by(i64::eq).map(<[_]>::len).max().unwrap();
        most += summary.per_win(on_one_score as u64);
    }
    (0.01..=most).contains(&summary.per_win(summary.stars[2]))
}

#[test]
fn every_level_stays_in_its_band() {
    let greedy = Playtest::default();
    let random = Playtest {
        bot: Bot::Random,
        ..greedy
    };
    let mut greedy_wins = 0;
    let mut random_wins = 0;
    let mut faults = Vec::new();
    for (index, level) in levels().iter().enumerate() {
        let summary = greedy.run(level, &|_| {});
        let rate = summary.win_rate().share();
        let is_swap = level.setup().mode == Mode::Swap;
        let as_meant =
            band(index, level).contains(&rate) && (rate - level.win_rate.unwrap()).abs() <= 0.04;
        let often_stuck = is_swap && summary.per_game(summary.reshuffles) >= 0.3;
        if !as_meant || !has_fair_stars(level, &summary) || often_stuck {
            faults.push(format!(
                "{}: wins {rate}, stars {:?}, {} reshuffles",
                level.id, summary.stars, summary.reshuffles
            ));
        }
        if is_swap && index >= LEVELS_IN_A_WORLD {
            greedy_wins += summary.wins;
            random_wins += random.run(level, &|_| {}).wins;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(greedy_wins > 0 && greedy_wins >= 2 * random_wins);
}

#[test]
fn every_level_is_its_own_and_fits_a_phone() {
    let levels = levels();
    for (mode, count) in [(Mode::Swap, 120), (Mode::Pop, 30), (Mode::Cross, 30)] {
        let in_mode = levels.iter().filter(|level| level.setup().mode == mode);
        assert_eq!(in_mode.count(), count, "{mode}");
    }
    let mut layouts = HashSet::new();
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

#[test]
fn a_level_written_out_with_its_own_goals_is_the_same_level() {
    for level in levels() {
        let written = level.with_goals(&level.setup().goals).unwrap();
        assert_eq!(written.setup(), level.setup(), "{}", level.id);
        assert_eq!(written.tutorial, level.tutorial, "{}", level.id);
    }
}
