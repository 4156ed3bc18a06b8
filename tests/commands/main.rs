//! The program, as a designer runs it.

mod figures;
mod outputs;

use std::{fs, path::Path, process::Command};

use serde_json::Value;
use sugarfall::level::Replay;

const LEVEL: &str = "// My idea.\r\n(\r\n    name: \"<b>Café</b>\",\r\n    moves: 5, // too few?\r\n    goals: [Collect(Red, 30)],\r\n    size: (8, 8),\r\n)\r\n";

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sugarfall"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .env_remove("DISPLAY")
        .env("SUGARFALL_HOME", folder);
    command
}

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = command(folder, arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), LEVEL).unwrap();
    folder
}

fn json(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&run(folder, arguments).1).unwrap()
}

#[test]
fn the_exit_status_tells_a_bad_level_or_move_from_bad_usage() {
    let folder = folder();
    let status = |arguments| run(folder.path(), arguments).0;
    assert_eq!(
        [
            "check a.ron",
            "check b.ron",
            "show a.ron --moves a1-c1",
            "show a.ron --assist 9",
            "render a.ron --out a.ron"
        ]
        .map(status),
        [0, 1, 1, 2, 2]
    );
}

#[test]
fn every_way_of_saving_gives_the_same_game() {
    let folder = folder();
    let clean = json(folder.path(), "show a.ron --json");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{LEVEL}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<_>>()
    };
    for bytes in [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        LEVEL.replace('\n', "").into(),
        format!("\u{feff}{LEVEL}").into(),
        LEVEL.to_uppercase().replace("    ", "\t").into(),
    ] {
        fs::write(folder.path().join("b.ron"), bytes).unwrap();
        assert_eq!(json(folder.path(), "show b.ron --json"), clean);
    }
    fs::write(folder.path().join("b.ron"), vec![b' '; (1 << 20) + 1]).unwrap();
    assert!(run(folder.path(), "check b.ron").2.contains("1 MiB"));
}

#[test]
fn a_playtest_does_not_depend_on_threads() {
    let folder = folder();
    assert_eq!(
        json(folder.path(), "playtest . --games 300 --json --threads 1"),
        json(folder.path(), "playtest . --games 300 --json --threads 3")
    );
}

#[test]
fn a_game_with_no_limit_is_cut_off() {
    let folder = folder();
    fs::write(folder.path().join("b.ron"), "(size: (8, 8))").unwrap();
    let result = &json(
        folder.path(),
        "playtest b.ron --games 3 --bot random --json",
    )[0];
    assert_eq!(
        [&result["moves"], &result["cut_off"], &result["wins"]],
        [3000, 3, 0]
    );
}

#[test]
fn tuning_changes_only_its_figures() {
    let folder = folder();
    assert_eq!(
        run(
            folder.path(),
            "tune a.ron --win-rate 50% --games 300 --write"
        )
        .0,
        0
    );
    let tuned = fs::read_to_string(folder.path().join("a.ron")).unwrap();
    let without_figures =
        |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
    assert_eq!(
        without_figures(&tuned),
        without_figures(LEVEL).replace("    size", "    stars: [, ],\r\n    size")
    );
    assert!(!tuned.contains("moves: 5,"));
}

#[test]
fn the_report_and_the_losses_are_written() {
    let folder = folder();
    assert_eq!(
        run(
            folder.path(),
            "playtest a.ron --games 30 --html r.html --save-losses lost"
        )
        .0,
        0
    );
    let page = fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert!(page.contains("&lt;b&gt;Café") && page.contains("<svg") && !page.contains("src="));
    let losses: Vec<_> = fs::read_dir(folder.path().join("lost"))
        .unwrap()
        .map(|file| Replay::load(&file.unwrap().path()).unwrap())
        .collect();
    assert!(
        losses.len() == 20
            && losses
                .iter()
                .all(|replay| replay.outcome().unwrap().standing().status
                    == sugarfall::rules::Status::Lost)
    );
    assert_eq!(run(folder.path(), "render a.ron --out a.png").0, 0);
    assert!(
        fs::read(folder.path().join("a.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[cfg(all(feature = "game", target_os = "linux"))]
#[test]
fn no_display_is_said_in_a_sentence() {
    let (status, _, said) = run(folder().path(), "play a.ron");
    assert!(
        status == 1 && said.lines().count() == 1 && said.contains("no display"),
        "{said}"
    );
}

#[test]
fn a_folders_other_files_are_checked_and_are_not_played() {
    let folder = folder();
    fs::write(
        folder.path().join("campaign.ron"),
        "(worlds: [(name: \"W\", levels: [\"a\"])])",
    )
    .unwrap();
    fs::write(folder.path().join("theme.ron"), "(swap: 0.2)").unwrap();
    let (status, said, _) = run(folder.path(), "check a.ron campaign.ron theme.ron");
    assert_eq!(
        (status, said.trim()),
        (0, "1 level checked: 0 errors, 0 warnings")
    );
    assert_eq!(
        run(
            folder.path(),
            "playtest a.ron campaign.ron theme.ron --games 5"
        )
        .0,
        0
    );
    assert!(
        run(folder.path(), "show theme.ron")
            .2
            .contains("is not a level")
    );

    fs::write(folder.path().join("theme.ron"), "(swap: fast)").unwrap();
    let (status, _, said) = run(folder.path(), "check .");
    assert!(status == 1 && said.contains("theme.ron:1:"), "{said}");
}

#[test]
fn a_playtest_plays_every_level_that_it_can() {
    let folder = folder();
    fs::write(
        folder.path().join("campaign.ron"),
        "(worlds: [(name: \"W\", levels: [\"broken\", \"a\"])])",
    )
    .unwrap();
    fs::write(folder.path().join("broken.ron"), "(size: 8)").unwrap();
    fs::write(folder.path().join("forgotten.ron"), LEVEL).unwrap();
    let (status, table, said) = run(folder.path(), "playtest . --games 5");
    assert!(status == 1 && said.contains("broken.ron:1:"), "{said}");
    assert!(
        table.contains("2 ./a.ron")
            && table.contains("forgotten.ron")
            && table.contains("not in campaign.ron"),
        "{table}"
    );
}

#[cfg(unix)]
#[test]
fn no_file_can_command_the_terminal() {
    let folder = folder();
    let escapes = "\u{1b}[2J\u{9b}2J\u{7}";
    fs::write(folder.path().join(format!("good{escapes}.ron")), LEVEL).unwrap();
    fs::write(
        folder.path().join(format!("bad{escapes}.ron")),
        format!("(board: [\"..{escapes}\"])"),
    )
    .unwrap();
    for arguments in [
        "check .",
        "playtest . --games 2",
        "playtest . --games 2 --json",
        "show a.ron --moves @",
        "show a.ron @",
        "show @",
    ] {
        let output = command(folder.path(), &arguments.replace('@', escapes))
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            said.contains("2J")
                && !said.contains("\u{1b}[2J")
                && !said.contains(['\u{9b}', '\u{7}']),
            "{arguments}: {said:?}"
        );
    }
}
