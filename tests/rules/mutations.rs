//! Damaged levels, campaigns, themes, replays and saves give errors, never a panic.
//! `SUGARFALL_MUTATIONS` sets how many of each.

use std::{collections::BTreeSet, ops::Range, path::Path};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rayon::prelude::*;
use sugarfall::{
    bots::Bot,
    level::{Campaign, Level, Library, Replay, Report, Sketch, Timings},
    rules::{Assist, Game, Status},
};

use crate::{level, mixtures::Dice, play};

/// What a mutation may put in place of a word.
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

/// The word, perhaps empty, that this byte is in.
fn word_at(text: &str, index: usize) -> Range<usize> {
    let start = text[..index].trim_end_matches(char::is_alphanumeric).len();
    let rest = text[index..].trim_start_matches(char::is_alphanumeric);
    start..text.len() - rest.len()
}

/// Once or twice, a word or a few bytes give way to a scrap or to another word of the text.
fn mutated(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.random_range(1..=2) {
        let start = text.floor_char_boundary(dice.random_range(0..=text.len()));
        let other = text.floor_char_boundary(dice.random_range(0..=text.len()));
        let scrap = if dice.random_bool(0.5) {
            SCRAPS.choose(dice).unwrap().to_string()
        } else {
            text[word_at(&text, other)].to_string()
        };
        let range = if dice.random_bool(0.7) {
            word_at(&text, start)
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

/// What was accepted can be played: until the level ends, a bot finds a legal move.
fn play_on(mut game: Game) {
    for seed in 0..3 {
        let choice = Bot::Casual.choose(&game, seed);
        assert_eq!(choice.is_some(), game.standing().status == Status::Playing);
        if let Some(choice) = choice {
            play(&mut game, choice);
        }
    }
}

/// What was read, if anything. A refusal must name its file.
fn accepted<T>(result: Result<T, Report>, file: &str) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(report) => {
            assert!(report.to_string().contains(file), "{report}");
            None
        }
    }
}

/// The text as the editor would write it back, if it can read the board.
fn rewritten(text: &str) -> Option<String> {
    Sketch::read(text)?.write(text, &mut BTreeSet::new())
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
        let rewritten = rewritten(text);
        let Some(mutant) = accepted(checked.into_result(), "mutant.ron") else {
            // The editor opens levels with errors too, and must not lose their boards.
            if let Some(rewritten) = rewritten {
                let size = |text| Sketch::read(text).map(|sketch| sketch.size());
                assert_eq!(size(&rewritten), size(text), "{text}");
            }
            return false;
        };
        let rewritten = rewritten.unwrap_or_else(|| panic!("the editor cannot write {text}"));
        assert_eq!(level(&rewritten).setup(), mutant.setup(), "{text}");
        play_on(mutant.start(1, Assist::OFF));
        true
    });
}

#[test]
fn campaigns() {
    let sample = include_str!("../../levels/campaign.ron");
    mutate(&[sample.into()], |text| {
        accepted(Campaign::parse("mutant.ron".as_ref(), text), "mutant.ron").is_some()
    });
}

#[test]
fn themes() {
    let sample = include_str!("../../assets/theme.ron");
    mutate(&[sample.into()], |text| {
        accepted(Timings::parse("mutant.ron".as_ref(), text), "mutant.ron").is_some()
    });
}

#[test]
fn a_recorded_reshuffle_that_leaves_no_move_is_damage() {
    let level = level("(mode: Pop, board: [\"RRG\"])");
    let replay = Replay::new(&level, 0, Assist::OFF, &level.start(0, Assist::OFF)).to_json();
    let step = r#""steps":[{"move":"shuffle",
        "luck":{"reshuffled":[["a1","Red"],["b1","Green"],["c1","Red"]]}}]"#;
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
        let read = Replay::from_json("mutant.json".as_ref(), text);
        let Some(replay) = accepted(read, "mutant.json") else {
            return false;
        };
        play_on(replay.outcome().unwrap());
        true
    });
}

#[cfg(feature = "game")]
#[test]
fn saves() {
    use sugarfall::game::{
        session::WholeGame,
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
        let Some(game) = profile.unfinished_games().find_map(WholeGame::resume) else {
            return false;
        };
        play_on(game.session.shown);
        true
    });
}

#[test]
fn the_files_of_format_1_open_whole() {
    let end = Replay::from_json("replay.json".as_ref(), &fixture("replay.json"))
        .unwrap()
        .outcome()
        .unwrap();
    assert_eq!(end.standing().score, 7770);
    assert_eq!(end.standing().tally.turns, 12);
    let checked = Level::check("level.ron".as_ref(), &fixture("level.ron"));
    assert_eq!(checked.into_result().unwrap().setup().goals.len(), 3);
}
