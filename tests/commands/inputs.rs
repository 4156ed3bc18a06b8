//! What the commands make of the arguments, files and folders that they are given.

use crate::folder::{Folder, LEVEL, assert_contains};

#[test]
fn the_exit_status_tells_a_bad_level_or_move_from_bad_usage() {
    let folder = Folder::with(LEVEL);
    folder.exits_with(0, "check a.ron");
    folder.exits_with(1, "check b.ron");
    folder.exits_with(1, "show a.ron --moves a1-c1");
    folder.exits_with(2, "show a.ron --assist 9");
    folder.exits_with(2, "render a.ron --out a.ron");
}

#[test]
fn every_way_of_saving_gives_the_same_game() {
    let folder = Folder::with(LEVEL);
    let expected = folder.json("show a.ron --json");
    let with_byte_order_mark = format!("\u{feff}{LEVEL}");
    let utf16 = with_byte_order_mark.encode_utf16();
    let files: [Vec<u8>; 5] = [
        utf16.clone().flat_map(u16::to_le_bytes).collect(),
        utf16.flat_map(u16::to_be_bytes).collect(),
        LEVEL.replace('\n', "").into(),
        with_byte_order_mark.into(),
        LEVEL.to_uppercase().replace("    ", "\t").into(),
    ];
    for bytes in files {
        folder.write("b.ron", bytes);
        assert_eq!(folder.json("show b.ron --json"), expected);
    }
}

#[test]
fn a_file_over_one_mebibyte_is_refused() {
    let folder = Folder::with(&" ".repeat((1 << 20) + 1));
    assert_contains(&folder.fails("check a.ron").stderr, "1 MiB");
}

#[cfg(all(feature = "game", target_os = "linux"))]
#[test]
fn no_display_is_said_in_a_sentence() {
    let run = Folder::with(LEVEL).fails("play a.ron");
    assert_contains(&run.stderr, "no display");
    assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
}

#[test]
fn a_folders_other_files_are_checked_and_are_not_played() {
    let folder = Folder::with(LEVEL);
    folder.write("campaign.ron", r#"(worlds: [(name: "W", levels: ["a"])])"#);
    folder.write("theme.ron", "(swap: 0.2)");
    let check = folder.succeeds("check a.ron campaign.ron theme.ron");
    assert_eq!(check.stdout.trim(), "1 level checked: 0 errors, 0 warnings");
    folder.succeeds("playtest a.ron campaign.ron theme.ron --games 5");
    assert_contains(&folder.fails("show theme.ron").stderr, "is not a level");

    folder.write("theme.ron", "(swap: fast)");
    assert_contains(&folder.fails("check .").stderr, "theme.ron:1:");
}

#[test]
fn a_playtest_plays_every_level_that_it_can() {
    let folder = Folder::with(LEVEL);
    let campaign = r#"(worlds: [(name: "W", levels: ["broken", "a"])])"#;
    folder.write("campaign.ron", campaign);
    folder.write("broken.ron", "(size: 8)");
    folder.write("forgotten.ron", LEVEL);
    let run = folder.fails("playtest . --games 5");
    assert_contains(&run.stderr, "broken.ron:1:");
    assert_contains(&run.stdout, "2 ./a.ron");
    assert_contains(&run.stdout, "forgotten.ron");
    assert_contains(&run.stdout, "not in campaign.ron");
}

#[cfg(unix)]
#[test]
fn no_file_can_command_the_terminal() {
    // Two ways to clear the screen, and the bell.
    let escapes = "\u{1b}[2J\u{9b}2J\u{7}";
    let folder = Folder::with(LEVEL);
    folder.write(&format!("good{escapes}.ron"), LEVEL);
    let bad_level = format!("(board: [\"..{escapes}\"])");
    folder.write(&format!("bad{escapes}.ron"), bad_level);
    for arguments in [
        "check .",
        "playtest . --games 2",
        "playtest . --games 2 --json",
        &format!("show a.ron --moves {escapes}"),
        &format!("show a.ron {escapes}"),
        &format!("show {escapes}"),
    ] {
        let mut command = folder.command(arguments);
        let output = command.env("CLICOLOR_FORCE", "1").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("2J"), "{arguments:?}: {printed:?}");
        for escape in ["\u{1b}[2J", "\u{9b}", "\u{7}"] {
            assert!(!printed.contains(escape), "{arguments:?}: {printed:?}");
        }
    }
}
