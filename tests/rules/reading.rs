//! Errors that teach, warnings, and the examples in the docs.

use std::path::Path;

use sugarfall::level::{Level, Severity, Sketch};

use crate::{level, mixtures::random_level};

/// What `check` says of a level, which must include something of this severity.
fn said(text: &str, severity: Severity) -> String {
    let report = Level::check("level.ron".as_ref(), text).report;
    assert!(report.count(severity) > 0, "nothing was said of {text}");
    report.to_string()
}

#[test]
fn every_kind_of_error_names_its_cause() {
    let cases = [
        ("(size: (8, 8), moevs: 3)", "did you mean `moves`?"),
        ("(size: (8, 8), moves: 3, Moves: 4)", "`moves` is repeated"),
        ("(size: (8, 8), moves: Some(3))", "no `Some(…)`"),
        ("(size: (8, 8), moves: 10000)", "from 1 to 9999"),
        ("(size: (27, 8))", "from 1 to 26"),
        ("(size: (8, 8), name: “Quotes”)", "plain punctuation"),
        (
            "(name: \"草原”,\n board: [\"...\"])",
            "ends with the curly quote `”`",
        ),
        ("(name: \"Pond,\n board: [\"...\"])", "no closing `\"`"),
        ("(size： (8, 8))", "`：` is a full-width character, not `:`"),
        (
            "(size: （8，8）)",
            "`，` is a full-width character, not `,`",
        ),
        ("(size: (８, 8))", "`８` is a full-width character, not `8`"),
        ("(\u{3000}size: (8, 8))", "full-width space"),
        ("(size:\u{a0}(8, 8))", "special space (U+00A0)"),
        ("(size: (8, 8), win_rate: 60%)", "0.6 for 60%"),
        ("(size: (8, 8), board: [\"...\"])", "not both"),
        (
            "(size: (8, 8), weights: {Red: 1, red: 2})",
            "`Red` is repeated",
        ),
        (
            "(size: (8, 8), weights: {Toffee: 2})",
            "not one of the level's `colors`",
        ),
        ("(size: (8, 8), scoring: (chain: 1.234))", "two decimals"),
        ("(size: (8, 8), stars: [9, 1])", "no lower"),
        ("(size: (8, 8), goals: [Score(5)])", "never ends"),
        (
            "(size: (8, 8), goals: [Collect(Toffee, 5)])",
            "Toffee, which this level never has",
        ),
        ("(size: (8, 8), goals: [Fire(Bee, 1)])", "`squares`"),
        (
            "(size: (3, 3), counts: {Red: 4, Blue: 4, Green: 4})",
            "only 9 cells",
        ),
        ("(size: (4, 4), mode: Cross)", "needs empty cells"),
        ("(size: (2, 2))", "legal move"),
        ("(board: [\"..r.\", \"....\"])", "did you mean `R`?"),
        ("(board: [\"....\", \"...\", \"....\"])", "has 3 cells"),
        ("(board: [\"GGG.\", \"....\"])", "a1 b1 c1"),
        (
            "(board: [\"x...\"], legend: {'x': [Jely(1)]})",
            "did you mean `Jelly`?",
        ),
        (
            "(board: [\"x...\"], legend: {'x': [Ice(4)]})",
            "from 1 to 3",
        ),
        (
            "(board: [\"x...\"], legend: {'x': [Ice(1), Lock]})",
            "cannot be in one cell",
        ),
        (
            "(board: [\"x...\"], legend: {'x': [Portal(1)]})",
            "two cells",
        ),
        ("(board: [\"....\"], legend: {'R': [Lock]})", "built in"),
        (
            "(mode: Pop, board: [\"x...\"], legend: {'x': [Wrapped]})",
            "Pop mode has no `Wrapped`",
        ),
        (
            "(board: [\"j...\"], floor: [\"j...\"], legend: {'j': [Jelly(1)]})",
            "both `floor` and `board`",
        ),
        (
            "(board: [\"_....\"], floor: [\"j....\"], legend: {'j': [Jelly(1)]})",
            "under a hole",
        ),
        (
            "(board: [\"....\"], above: [\"i...\"], legend: {'i': [Ice(1)]})",
            "only loose pieces",
        ),
        (
            "(board: [\"rrl.\"], legend: {'r': [Conveyor(Right)], 'l': [Conveyor(Left)]})",
            "run into b1",
        ),
    ];
    for (text, cause) in cases {
        let message = said(text, Severity::Error);
        assert!(
            message.contains(cause) && message.contains("level.ron:1:"),
            "{text}\n{message}"
        );
    }
}

#[test]
fn likely_mistakes_are_warnings() {
    let walled = |row: &str, more: &str| {
        format!(
            "(board: [\".....\", \".....\", \"#####\", {row:?}], \
              legend: {{'#': [Stone], {more}}})"
        )
    };
    let cases = [
        (walled(".....", ""), "can ever fill these cells: a4 b4"),
        (walled("#####", "'u': [Lock]"), "`u` is never used"),
        (
            walled("####j", "'j': [Stone, Jelly(1)]"),
            "reach this Jelly: e4",
        ),
        (
            walled("#####", "'c': [Cherry]").replacen('.', "c", 1),
            "no way to an exit: a1",
        ),
    ];
    for (text, cause) in cases {
        let message = said(&text, Severity::Warning);
        assert!(message.contains(cause), "{text}\n{message}");
    }
}

#[test]
fn what_can_never_happen_is_a_warning() {
    let pop = |rest: &str| format!("(mode: Pop, size: (5, 5), {rest})");
    let cross = |rest: &str| format!("(mode: Cross, board: [\"R-R\", \"G-G\"], {rest})");
    let cases = [
        (
            pop("counts: {Red: 12, Blue: 13}, goals: [Collect(Red, 13)]"),
            "at most 12 Red",
        ),
        (
            pop("colors: [Red, Blue], counts: {Blue: 20}, \
                 above: [\"..R--\"], goals: [Collect(Red, 9)]"),
            "at most 8 Red",
        ),
        (
            pop("counts: {Red: 12, Blue: 12, Green: 1}, goals: [Leave(0)]"),
            "only one Green",
        ),
        (
            pop("goals: [Score(900)], stars: [800, 1000]"),
            "below the goal `Score(900)`",
        ),
        (
            pop("drops: [(piece: [Swirl], every: 2, most: 1)]"),
            "`drops` enter with the refill",
        ),
        (
            pop("tutorial: [(say: \"Wait\", move: \"wait:3\")]"),
            "not a move that a player makes",
        ),
        (
            cross("above: [\"s--\"], goals: [Clear(Swirl)], legend: {'s': [Swirl]}"),
            "waits `above` for ever",
        ),
        (cross("refill: Random"), "`refill` does nothing"),
        (
            cross("moves: 1, goals: [Leave(0)], tutorial: [(say: \"Tap\", move: \"b1\")]"),
            "`b1` loses the level",
        ),
    ];
    for (text, cause) in cases {
        let message = said(&text, Severity::Warning);
        assert!(message.contains(cause), "{text}\n{message}");
    }
    for possible in [
        "counts: {Red: 12, Blue: 12, Green: 1}, goals: [Collect(Red, 12), Leave(1)]",
        "goals: [Collect(Red, 25)]",
    ] {
        assert_eq!(
            Level::check("level.ron".as_ref(), &pop(possible))
                .report
                .to_string(),
            ""
        );
    }
}

#[test]
fn the_editors_text_is_the_same_level() {
    for level in (0..60).map(random_level) {
        let rewritten = Sketch::read(&level.source)
            .unwrap()
            .write(&level.source, &mut Default::default())
            .unwrap();
        assert_eq!(crate::level(&rewritten).setup(), level.setup());
    }
}

#[test]
fn every_level_in_the_docs_is_valid() {
    for page in ["docs/designing.md", "docs/levels.md"] {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page))
            .unwrap()
            .replace('\r', "");
        let examples: Vec<_> = text
            .split("```ron\n")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
            .collect();
        assert!(examples.len() >= 2);
        for example in examples {
            if example.contains("worlds:") {
                sugarfall::level::Campaign::parse(page.as_ref(), example).unwrap();
            } else {
                assert_eq!(
                    Level::check(page.as_ref(), &level(example).source)
                        .report
                        .to_string(),
                    ""
                );
            }
        }
    }
}
