//! Playing a designer's own files: reloading them, and what the corner says about them.

use std::{fs, path::Path};

use sugarfall::{
    bots::hint,
    game::{
        Dialog, Launch,
        messages::{Action, Navigation},
    },
    level::{Level, Library},
    rules::Assist,
};

use crate::harness::{Harness, folder_of};

fn play_file(file: &Path, seed: Option<u64>) -> Harness {
    let launch = Launch::Level {
        level: Level::load(file).unwrap().into(),
        file: Some(file.into()),
        seed,
        assist: Assist::OFF,
    };
    Harness::new(launch, None)
}

fn play_folder(folder: &Path) -> Harness {
    let launch = Launch::Campaign {
        library: Library::open(folder).unwrap().into(),
        folder: Some(folder.into()),
    };
    Harness::new(launch, None)
}

#[test]
fn a_save_reloads_on_the_same_seed_and_a_broken_one_leaves_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.ron");
    let save_by_renaming = |moves: &str| {
        let temporary = folder.path().join("a.tmp");
        let text = format!("(size: (7, 7), moves: {moves}, goals: [Collect(Red, 20)])");
        fs::write(&temporary, text).unwrap();
        fs::rename(&temporary, &file).unwrap();
    };
    save_by_renaming("20");
    let mut harness = play_file(&file, None);
    let opening = harness.session().shown.snapshot().board;
    save_by_renaming("33");
    harness.start(hint(&harness.session().shown).unwrap());
    harness.await_threads(|harness| {
        harness.session().level.setup().moves == Some(33) && harness.texts().contains("Bots win")
    });
    save_by_renaming("34");
    harness.await_threads(|harness| harness.session().shown.standing().moves_left == Some(34));
    harness.settle();
    harness.assert_sprites_equal_board();
    assert_eq!(harness.session().shown.snapshot().board, opening);

    save_by_renaming("many");
    harness.await_threads(|harness| harness.texts().contains("a.ron:1:"));
    assert_eq!(harness.session().shown.standing().moves_left, Some(34));
}

#[test]
fn the_map_pages_through_every_level_of_a_large_folder() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..60 {
        let file = folder.path().join(format!("{number}.ron"));
        fs::write(file, "(size: (5, 5))").unwrap();
    }
    let mut harness = play_folder(folder.path());
    harness.press(Navigation::Home);
    let mut cards = Vec::new();
    for page in 0..3 {
        if page > 0 {
            harness.press(Navigation::MapPage(page));
        }
        for (action, _) in harness.buttons() {
            if let Action::Navigate(Navigation::Open(Dialog::Card(level))) = action {
                cards.push(level);
            }
        }
    }
    cards.sort();
    assert_eq!(cards, Vec::from_iter(0..60));
    for (action, _) in harness.buttons() {
        assert_ne!(action, Navigation::MapPage(3).into());
    }
}

#[test]
fn reloading_goes_on_after_the_folder_is_deleted_and_made_again() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("pack");
    let make_folder = |moves: u32| {
        fs::create_dir(&folder).unwrap();
        let text = format!("(size: (5, 5), moves: {moves})");
        fs::write(folder.join("a.ron"), text).unwrap();
    };
    make_folder(1);
    let mut harness = play_folder(&folder);
    harness.press(Navigation::Continue);
    for moves in [2, 3] {
        fs::remove_dir_all(&folder).unwrap();
        if moves == 2 {
            harness.await_threads(|harness| harness.texts().contains("error"));
        }
        make_folder(moves);
        harness.await_threads(|harness| harness.session().level.setup().moves == Some(moves));
    }
}

#[test]
fn the_corner_measures_the_deal_that_is_played() {
    let hopeless =
        "(mode: Pop, size: (5, 5), colors: [Red, Green, Blue], goals: [Leave(2)], seed: 15)";
    let seeded_by_file = (hopeless.to_owned(), None);
    let seeded_by_launch = (hopeless.replace(", seed: 15", ""), Some(15));
    for (text, seed) in [seeded_by_file, seeded_by_launch] {
        let folder = folder_of(&[&text]);
        let mut harness = play_file(&folder.path().join("0.ron"), seed);
        harness.await_threads(|harness| harness.texts().contains("Bots win"));
        let texts = harness.texts();
        assert!(texts.contains("Bots win 0%"), "{texts}");
    }
}
