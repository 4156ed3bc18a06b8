//! Every figure is of the game that a player gets, and `tune` recommends nothing that it has not found.

use std::fs;

use crate::{json, run};

fn folder_with(level: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), level).unwrap();
    folder
}

#[test]
fn a_fixed_deal_is_measured_unless_another_seed_is_given() {
    let folder = folder_with(
        "(mode: Pop, size: (5, 5), colors: [Red, Green, Blue], goals: [Leave(2)], seed: 15)",
    );
    let own = &json(folder.path(), "playtest a.ron --json")[0];
    assert!(own["wins"] == 0 && own["fixed_seed"] == 15, "{own}");
    let (_, table, _) = run(folder.path(), "playtest a.ron --seed 15");
    assert!(
        table.contains("over many deals") && !table.contains(" 0.0% "),
        "{table}"
    );
}

#[test]
fn the_solver_follows_the_tutorial_unless_asked_not_to() {
    let folder = folder_with(
        r#"(moves: 1, goals: [Collect(Red, 3)], refill: Off, board: ["WWTW", "RRMR"], tutorial: [(say: "Swap", move: "c1-d1")])"#,
    );
    let (taught, free) = (
        json(folder.path(), "solve a.ron --json"),
        json(folder.path(), "solve a.ron --json --skip-tutorial"),
    );
    assert_eq!(
        [&taught["status"], &taught["moves"], &free["status"]],
        ["lost", "c1-d1", "won"]
    );
    assert_eq!(free["proven"], true);
}

#[test]
fn a_rate_that_is_out_of_reach_changes_nothing_and_fails() {
    let level = "(size: (6, 6), moves: 20, goals: [Collect(Red, 1000000)])";
    let folder = folder_with(level);
    for arguments in [
        "tune a.ron --win-rate 0.5 --games 100",
        "tune a.ron --win-rate 0.02 --games 100 --write",
    ] {
        let (status, printed, said) = run(folder.path(), arguments);
        assert!(
            status == 1 && printed.is_empty() && said.contains("nothing is changed"),
            "{printed}{said}"
        );
        assert_eq!(
            fs::read_to_string(folder.path().join("a.ron")).unwrap(),
            level
        );
    }
}

#[test]
fn tuning_leaves_the_level_true_to_its_win_rate() {
    let folder =
        folder_with("(size: (7, 7), moves: 30, goals: [Collect(Red, 30)], win_rate: 0.95)");
    assert_eq!(
        run(
            folder.path(),
            "tune a.ron --win-rate 40% --games 500 --write"
        )
        .0,
        0
    );
    assert!(
        fs::read_to_string(folder.path().join("a.ron"))
            .unwrap()
            .contains("win_rate: 0.4")
    );
    // The field is the greedy bot's rate, whichever bot the level is tuned for.
    assert_eq!(
        run(folder.path(), "tune a.ron --bot casual --games 500 --write").0,
        0
    );
    let result = &json(folder.path(), "playtest a.ron --json")[0];
    assert!(
        result["off_intent"] == false && result["intended_win_rate"].as_f64() > Some(0.5),
        "{result}"
    );
}

#[test]
fn a_coarse_step_gives_its_nearer_side_and_that_rate() {
    // One move wins about 6%, and two about 36%.
    let folder = folder_with("(size: (7, 7), moves: 30, goals: [Collect(Red, 6)], win_rate: 0.95)");
    let (status, printed, _) = run(folder.path(), "tune a.ron --win-rate 0.25 --write");
    assert!(
        status == 0 && printed.contains("One step is too coarse"),
        "{printed}"
    );
    let result = &json(folder.path(), "playtest a.ron --json")[0];
    assert!(
        result["off_intent"] == false && result["intended_win_rate"].as_f64() > Some(0.3),
        "{result}"
    );
}

#[test]
fn a_very_long_level_gets_a_remark() {
    let folder = folder_with("(size: (6, 6), moves: 20, goals: [Collect(Red, 200)])");
    let (status, printed, _) = run(folder.path(), "tune a.ron --win-rate 0.5 --games 200");
    assert!(
        status == 0 && printed.contains("make a very long level"),
        "{printed}"
    );
}
