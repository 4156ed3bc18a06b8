//! Errors that teach, warnings, and the examples in the docs.

use std::path::Path;

use sugarfall::level::{Level, Severity, Sketch};

use crate::{level, mixtures::random_level};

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
        ("(size: (8, 8), board: [\"...\"])", "not both"),
        ("(size: (8, 8), weights: {Red: 1, red: 2})", "`Red` is repeated"),
        ("(size: (8, 8), weights: {Toffee: 2})", "not one of the level's `colors`"),
        ("(size: (8, 8), scoring: (chain: 1.234))", "two decimals"),
        ("(size: (8, 8), stars: [9, 1])", "no lower"),
        ("(size: (8, 8), goals: [Score(5)])", "never ends"),
        ("(size: (8, 8), goals: [Collect(Toffee, 5)])", "Toffee, which this level never has"),
        ("(size: (8, 8), goals: [Fire(Bee, 1)])", "`squares`"),
        ("(size: (3, 3), counts: {Red: 4, Blue: 4, Green: 4})", "only 9 cells"),
        ("(size: (4, 4), mode: Cross)", "needs empty cells"),
        ("(size: (2, 2))", "legal move"),
        ("(board: [\"..r.\", \"....\"])", "did you mean `R`?"),
        ("(board: [\"....\", \"...\", \"....\"])", "has 3 cells"),
        ("(board: [\"GGG.\", \"....\"])", "a1 b1 c1"),
        ("(board: [\"x...\"], legend: {'x': [Jely(1)]})", "did you mean `Jelly`?"),
        ("(board: [\"x...\"], legend: {'x': [Ice(4)]})", "from 1 to 3"),
        ("(board: [\"x...\"], legend: {'x': [Ice(1), Lock]})", "cannot be in one cell"),
        ("(board: [\"x...\"], legend: {'x': [Portal(1)]})", "two cells"),
        ("(board: [\"....\"], legend: {'R': [Lock]})", "built in"),
        ("(mode: Pop, board: [\"x...\"], legend: {'x': [Wrapped]})", "Pop mode has no `Wrapped`"),
        ("(board: [\"j...\"], floor: [\"j...\"], legend: {'j': [Jelly(1)]})", "both `floor` and `board`"),
        ("(board: [\"_....\"], floor: [\"j....\"], legend: {'j': [Jelly(1)]})", "under a hole"),
        ("(board: [\"....\"], above: [\"i...\"], legend: {'i': [Ice(1)]})", "only loose pieces"),
        ("(board: [\"rrl.\"], legend: {'r': [Conveyor(Right)], 'l': [Conveyor(Left)]})", "run into b1"),
    ];
    for (text, cause) in cases {
        let message = said(text, Severity::Error);
        assert!(message.contains(cause) && message.contains("level.ron:1:"), "{text}\n{message}");
    }
}

#[test]
fn likely_mistakes_are_warnings() {
    let walled = |row: &str, more: &str| {
        format!("(board: [\".....\", \".....\", \"#####\", \"{row}\"], legend: {{'#': [Stone], {more}}})")
    };
    assert!(said(&walled(".....", ""), Severity::Warning).contains("can ever fill these cells: a4 b4"));
    assert!(said(&walled("#####", "'u': [Lock]"), Severity::Warning).contains("`u` is never used"));
    assert!(said(&walled("####j", "'j': [Stone, Jelly(1)]"), Severity::Warning).contains("reach this Jelly: e4"));
    assert!(
        said(&walled("#####", "'c': [Cherry]").replacen('.', "c", 1), Severity::Warning)
            .contains("no way to an exit: a1")
    );
}

#[test]
fn the_editors_text_is_the_same_level() {
    for level in (0..60).map(random_level) {
        let rewritten = Sketch::read(&level.source).unwrap().write(&level.source).unwrap();
        assert_eq!(crate::level(&rewritten).setup(), level.setup());
    }
}

#[test]
fn every_level_in_the_docs_is_valid() {
    for page in ["docs/designing.md", "docs/levels.md"] {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap().replace('\r', "");
        let examples: Vec<_> = text.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        assert!(examples.len() >= 2);
        for example in examples {
            if example.contains("worlds:") {
                sugarfall::level::from_ron::<sugarfall::level::Campaign>(page.as_ref(), example).unwrap();
            } else {
                assert_eq!(Level::check(page.as_ref(), &level(example).source).report.to_string(), "");
            }
        }
    }
}
