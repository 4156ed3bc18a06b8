//! Every figure is of the game that a player gets, and `tune` recommends only what it has found.

use crate::folder::{Folder, LEVEL, assert_contains};

#[test]
fn a_playtest_does_not_depend_on_threads() {
    let folder = Folder::with(LEVEL);
    assert_eq!(
        folder.json("playtest . --games 300 --json --threads 1"),
        folder.json("playtest . --games 300 --json --threads 3")
    );
}

#[test]
fn a_command_has_no_assist_unless_it_is_given_one() {
    let folder = Folder::with(LEVEL);
    for command in ["show a.ron --seed 1", "playtest a.ron --games 50 --json"] {
        let output = |option| folder.succeeds(&format!("{command} {option}")).stdout;
        assert_eq!(folder.succeeds(command).stdout, output("--assist 0"));
        assert_ne!(output("--assist 0"), output("--assist 3"));
    }
}

#[test]
fn a_game_with_no_limit_is_cut_off() {
    let folder = Folder::with("(size: (8, 8))");
    let result = &folder.json("playtest a.ron --games 3 --bot random --json")[0];
    assert_eq!(result["moves"], 3000);
    assert_eq!(result["cut_off"], 3);
    assert_eq!(result["wins"], 0);
}

#[test]
fn a_fixed_deal_is_measured_unless_another_seed_is_given() {
    let folder = Folder::with(
        "(mode: Pop, size: (5, 5), colors: [Red, Green, Blue], goals: [Leave(2)], seed: 15)",
    );
    let own_deal = &folder.json("playtest a.ron --json")[0];
    assert_eq!(own_deal["wins"], 0);
    assert_eq!(own_deal["fixed_seed"], 15);

    let table = folder.succeeds("playtest a.ron --seed 15").stdout;
    assert_contains(&table, "over many deals");
    assert!(!table.contains(" 0.0% "), "{table}");
}

#[test]
fn the_solver_follows_the_tutorial_unless_asked_not_to() {
    let folder = Folder::with(
        r#"(
            moves: 1,
            goals: [Collect(Red, 3)],
            refill: Off,
            board: ["WWTW", "RRMR"],
            tutorial: [(say: "Swap", move: "c1-d1")],
        )"#,
    );
    let taught = folder.json("solve a.ron --json");
    assert_eq!(taught["status"], "lost");
    assert_eq!(taught["moves"], "c1-d1");

    let free = folder.json("solve a.ron --json --skip-tutorial");
    assert_eq!(free["status"], "won");
    assert_eq!(free["proven"], true);
}

#[test]
fn a_rate_that_is_out_of_reach_changes_nothing_and_fails() {
    let level = "(size: (6, 6), moves: 20, goals: [Collect(Red, 1000000)])";
    let folder = Folder::with(level);
    for arguments in [
        "tune a.ron --win-rate 0.5 --games 100",
        "tune a.ron --win-rate 0.02 --games 100 --write",
    ] {
        let run = folder.fails(arguments);
        assert_eq!(run.stdout, "");
        assert_contains(&run.stderr, "nothing is changed");
        assert_eq!(folder.read("a.ron"), level);
    }
}

#[test]
fn tuning_leaves_the_level_true_to_its_win_rate() {
    let folder =
        Folder::with("(size: (7, 7), moves: 30, goals: [Collect(Red, 30)], win_rate: 0.95)");
    folder.succeeds("tune a.ron --win-rate 40% --games 500 --write");
    assert_contains(&folder.read("a.ron"), "win_rate: 0.4");

    // The field is the greedy bot's rate, whichever bot the level is tuned for.
    folder.succeeds("tune a.ron --bot casual --games 500 --write");
    let result = &folder.json("playtest a.ron --json")[0];
    let stated_rate = result["intended_win_rate"].as_f64().unwrap();
    assert_eq!(result["off_intent"], false, "{result}");
    assert!(stated_rate > 0.5, "{result}");
}

#[test]
fn a_coarse_step_gives_its_nearer_side_and_that_rate() {
    // One move wins about 6%, and two about 36%.
    let folder =
        Folder::with("(size: (7, 7), moves: 30, goals: [Collect(Red, 6)], win_rate: 0.95)");
    let run = folder.succeeds("tune a.ron --win-rate 0.25 --write");
    assert_contains(&run.stdout, "One step is too coarse");

    let result = &folder.json("playtest a.ron --json")[0];
    let stated_rate = result["intended_win_rate"].as_f64().unwrap();
    assert_eq!(result["off_intent"], false, "{result}");
    assert!(stated_rate > 0.3, "{result}");
}

#[test]
fn a_very_long_level_gets_a_remark() {
    let folder = Folder::with("(size: (6, 6), moves: 20, goals: [Collect(Red, 200)])");
    let run = folder.succeeds("tune a.ron --win-rate 0.5 --games 200");
    assert_contains(&run.stdout, "make a very long level");
}
