//! Damaged levels, campaigns, themes, replays and saves give errors, never a panic. `SUGARFALL_MUTATIONS` sets how many of each.

use std::{collections::BTreeSet, path::Path};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rayon::prelude::*;
use sugarfall::{
    bots::Bot,
    level::{Campaign, Level, Library, Replay, Sketch, Timings},
    rules::{Assist, Game, Journal},
};

use crate::mixtures::Dice;

const SCRAPS: [&str; 26] = [
    "{",
    "[[[[[[[[",
    "：",
    "”",
    "",
    "0",
    "-1",
    "99",
    "255",
    "4294967295",
    "9223372036854775807",
    "(",
    "]",
    "\"",
    "'",
    "\\",
    ",",
    "_",
    "é",
    "\n",
    "/*",
    "null",
    "Rainbow",
    "Cherry",
    "Fuse(1)",
    "Pop",
];

fn mutated(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.random_range(1..=2) {
        let start = text.floor_char_boundary(dice.random_range(0..=text.len()));
        let word_end = |from: usize| {
            text[from..]
                .find(|character: char| !character.is_alphanumeric())
                .map_or(text.len(), |length| from + length)
        };
        let word_start = |from: usize| text[..from].trim_end_matches(char::is_alphanumeric).len();
        let other = text.floor_char_boundary(dice.random_range(0..=text.len()));
        let scrap = if dice.random_bool(0.5) {
            SCRAPS.choose(dice).unwrap()
        } else {
            &text[word_start(other)..word_end(other)]
        }
        .to_owned();
        let range = if dice.random_bool(0.7) {
            word_start(start)..word_end(start)
        } else {
            start..text.ceil_char_boundary(start + dice.random_range(0..4))
        };
        text.replace_range(range, &scrap);
    }
    text
}

/// `survives` says whether a mutant was still accepted; some must be, and some not.
fn mutate(samples: &[String], survives: impl Fn(&str) -> bool + Sync) {
    let count = std::env::var("SUGARFALL_MUTATIONS").map_or(3000, |count| count.parse().unwrap());
    let mutant = |seed| {
        let dice = &mut Dice::seed_from_u64(seed);
        mutated(samples.choose(dice).unwrap(), dice)
    };
    let survivors = (0..count)
        .into_par_iter()
        .filter(|&seed| survives(&mutant(seed)))
        .count();
    assert!((1..count as usize).contains(&survivors));
}

fn play_on(mut game: Game) -> bool {
    for seed in 0..3 {
        Bot::Casual
            .choose(&game, seed)
            .into_iter()
            .for_each(|mv| game.play(mv, &mut Journal::default()).unwrap());
    }
    true
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures/v1")
            .join(name),
    )
    .unwrap()
}

#[test]
fn levels() {
    let samples: Vec<_> = Library::built_in()
        .unwrap()
        .entries
        .iter()
        .map(|entry| entry.level.as_ref().unwrap().source.to_string())
        .collect();
    mutate(&samples, |text| {
        let checked = Level::check("mutant.ron".as_ref(), text);
        assert!(checked.level.is_some() || checked.report.to_string().contains("mutant.ron"));
        Sketch::read(text).map(|sketch| sketch.write(text, &mut BTreeSet::new()));
        checked
            .level
            .is_some_and(|level| play_on(level.start(1, Assist::OFF)))
    });
}

#[test]
fn campaigns_and_themes() {
    let samples = [
        include_str!("../../levels/campaign.ron"),
        include_str!("../../assets/theme.ron"),
    ];
    mutate(&samples.map(String::from), |text| {
        let campaign =
            Campaign::parse("mutant.ron".as_ref(), text).map_err(|report| report.to_string());
        campaign.is_ok()
            | Timings::parse("mutant.ron".as_ref(), text)
                .map_err(|report| report.to_string())
                .is_ok()
    });
}

#[test]
fn a_recorded_reshuffle_that_leaves_no_move_is_damage() {
    let level = crate::level("(mode: Pop, board: [\"RRG\"])");
    let replay = Replay::new(&level, 0, Assist::OFF, &level.start(0, Assist::OFF)).to_json();
    let step = r#""steps":[{"move":"shuffle","luck":{"reshuffled":[["a1","Red"],["b1","Green"],["c1","Red"]]}}]"#;
    let report =
        Replay::from_json("a.json".as_ref(), &replay.replace("\"steps\":[]", step)).unwrap_err();
    assert!(
        report.to_string().contains("`shuffle`, cannot be played"),
        "{report}"
    );
}

#[test]
fn replays() {
    mutate(&[fixture("replay.json")], |text| {
        Replay::from_json("mutant.json".as_ref(), text)
            .map_err(|report| report.to_string())
            .is_ok_and(|replay| play_on(replay.outcome().unwrap()))
    });
}

#[cfg(feature = "game")]
#[test]
fn saves() {
    use sugarfall::game::{
        session::Session,
        storage::{Contents, read_save},
    };

    let saves = [
        fixture("save.json"),
        include_str!("../fixtures/v2/save.json").into(),
    ];
    mutate(&saves, |text| {
        let (Contents::Whole(profile) | Contents::Damaged(Some(profile))) =
            read_save(text.as_bytes())
        else {
            return false;
        };
        let mut resumed = profile.unfinished_games().filter_map(Session::resume);
        resumed.next().is_some_and(|session| play_on(session.shown))
    });
}

#[test]
fn the_files_of_format_1_open_whole() {
    let end = Replay::from_json("replay.json".as_ref(), &fixture("replay.json"))
        .unwrap()
        .outcome()
        .unwrap();
    assert_eq!(
        (end.standing().score, end.standing().tally.turns),
        (7770, 12)
    );
    assert_eq!(
        Level::check("level.ron".as_ref(), &fixture("level.ron"))
            .into_result()
            .unwrap()
            .setup()
            .goals
            .len(),
        3
    );
}
