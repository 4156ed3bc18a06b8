//! The files that the commands write. Writing one never costs the designer another, and never
//! depends on anyone reading what is printed.

use std::{fs, io};

use sugarfall::{level::Replay, rules::Status};

use crate::folder::{Folder, LEVEL, assert_contains};

#[test]
fn tuning_changes_only_its_figures() {
    let folder = Folder::with(LEVEL);
    folder.succeeds("tune a.ron --win-rate 50% --games 300 --write");
    let tuned = folder.read("a.ron");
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
    let folder = Folder::with(LEVEL);
    folder.succeeds("playtest a.ron --games 30 --html r.html --save-losses lost");

    let page = folder.read("r.html");
    assert_contains(&page, "&lt;b&gt;Café");
    assert_contains(&page, "<svg");
    assert!(!page.contains("src="), "the page needs another file");

    let losses = folder.files_in("lost");
    assert_eq!(losses.len(), 20);
    for file in losses {
        let game = Replay::load(&file).unwrap().outcome().unwrap();
        assert_eq!(game.standing().status, Status::Lost);
    }
}

#[test]
fn a_picture_is_written() {
    let folder = Folder::with(LEVEL);
    folder.succeeds("render a.ron --out a.png");
    let picture = fs::read(folder.path("a.png")).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
}

#[test]
fn no_output_replaces_or_extends_a_file_of_another_kind() {
    let folder = Folder::with(LEVEL);
    for name in ["v1.ron", "notes.png"] {
        folder.write(name, LEVEL);
        let mut commands = vec![
            format!("playtest --games 2 --html {name} a.ron"),
            format!("render a.ron --out {name}"),
        ];
        if cfg!(feature = "game") {
            commands.push(format!("play a.ron --events {name}"));
        }
        for arguments in commands {
            let run = folder.run(&arguments);
            assert_ne!(run.status, 0, "{arguments}");
            assert_eq!(run.stdout, "", "{arguments}");
            assert_contains(&run.stderr, name);
            assert_eq!(folder.read(name), LEVEL, "{arguments}");
        }
    }
}

#[test]
fn an_output_replaces_its_own_kind() {
    let folder = Folder::with(LEVEL);
    for _ in 0..2 {
        folder.succeeds("playtest a.ron --games 2 --html r.html --save-losses lost");
        folder.succeeds("render a.ron --out a.png");
    }
}

#[test]
fn a_read_only_level_is_not_tuned() {
    let folder = Folder::with(LEVEL);
    let file = folder.path("a.ron");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();

    let run = folder.fails("tune a.ron --win-rate 0.5 --games 200 --write");
    assert_contains(&run.stderr, "read-only");
    assert_eq!(folder.read("a.ron"), LEVEL);
}

/// A pipe that nobody reads.
fn closed_pipe() -> io::PipeWriter {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    writer
}

#[test]
fn closed_pipes_change_neither_the_files_nor_the_exit_status() {
    let folder = Folder::with(LEVEL);
    let run_unheard = |arguments| {
        let mut command = folder.command(arguments);
        command.stdout(closed_pipe()).stderr(closed_pipe());
        command.status().unwrap().code()
    };

    let status = run_unheard("playtest a.ron --games 5 --html r.html --save-losses lost");
    assert_eq!(status, Some(0));
    assert_contains(&folder.read("r.html"), "<svg");
    assert_eq!(folder.files_in("lost").len(), 5);

    let status = run_unheard("tune a.ron --win-rate 0.5 --games 200 --write");
    assert_eq!(status, Some(0));
    assert_ne!(folder.read("a.ron"), LEVEL);

    assert_eq!(run_unheard("check missing.ron"), Some(1));
}

#[test]
fn levels_of_one_name_each_keep_their_losses() {
    let folder = Folder::with(LEVEL);
    folder.write("w1/01.ron", LEVEL);
    folder.write("w2/01.ron", LEVEL);
    folder.succeeds("playtest w1/01.ron w2/01.ron --games 5 --save-losses lost");
    assert_eq!(folder.files_in("lost").len(), 10);
}
