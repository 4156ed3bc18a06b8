//! Hot reload.

use std::fs;

use sugarfall::{
    bots::hint,
    game::{
        Dialog, Launch,
        messages::{Action, Navigation},
    },
    level::{Level, Library},
    rules::Assist,
};

use crate::harness::Harness;

#[test]
fn a_save_reloads_on_the_same_seed_and_a_broken_one_leaves_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.ron");
    let save_by_renaming = |moves: &str| {
        fs::write(
            folder.path().join("a.tmp"),
            format!("(size: (7, 7), moves: {moves}, goals: [Collect(Red, 20)])"),
        )
        .unwrap();
        fs::rename(folder.path().join("a.tmp"), &file).unwrap();
    };
    save_by_renaming("20");
    let mut harness = Harness::new(
        Launch::Level {
            level: Level::load(&file).unwrap().into(),
            file: Some(file.clone()),
            seed: None,
            assist: Assist::OFF,
        },
        None,
    );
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
    (0..60).for_each(|number| {
        std::fs::write(
            folder.path().join(format!("{number}.ron")),
            "(size: (5, 5))",
        )
        .unwrap()
    });
    let library = Library::open(folder.path()).unwrap().into();
    let mut harness = Harness::new(
        Launch::Campaign {
            library,
            folder: Some(folder.path().into()),
        },
        None,
    );
    harness.press(Navigation::Home);
    let mut cards = Vec::new();
    for page in 0..3 {
        if page > 0 {
            harness.press(Navigation::MapPage(page));
        }
        cards.extend(
            harness
                .buttons()
                .into_iter()
                .filter_map(|(action, _)| match action {
                    Action::Navigate(Navigation::Open(Dialog::Card(level))) => Some(level),
                    _ => None,
                }),
        );
    }
    cards.sort();
    assert_eq!(cards, Vec::from_iter(0..60));
    assert!(
        harness
            .buttons()
            .iter()
            .all(|&(action, _)| action != Navigation::MapPage(3).into())
    );
}

#[test]
fn reloading_goes_on_after_the_folder_is_deleted_and_made_again() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("pack");
    let make = |moves: u32| {
        fs::create_dir(&folder).unwrap();
        fs::write(
            folder.join("a.ron"),
            format!("(size: (5, 5), moves: {moves})"),
        )
        .unwrap();
    };
    make(1);
    let library = Library::open(&folder).unwrap().into();
    let mut harness = Harness::new(
        Launch::Campaign {
            library,
            folder: Some(folder.clone()),
        },
        None,
    );
    harness.press(Navigation::Continue);
    for moves in [2, 3] {
        fs::remove_dir_all(&folder).unwrap();
        if moves == 2 {
            harness.await_threads(|harness| harness.texts().contains("error"));
        }
        make(moves);
        harness.await_threads(|harness| harness.session().level.setup().moves == Some(moves));
    }
}

#[test]
fn the_corner_measures_the_deal_that_is_played() {
    let hopeless =
        "(mode: Pop, size: (5, 5), colors: [Red, Green, Blue], goals: [Leave(2)], seed: 15)";
    for (text, seed) in [
        (hopeless.into(), None),
        (hopeless.replace(", seed: 15", ""), Some(15)),
    ] {
        let folder = crate::harness::folder_of(&[&text]);
        let file = folder.path().join("0.ron");
        let level = Level::load(&file).unwrap().into();
        let mut harness = Harness::new(
            Launch::Level {
                level,
                file: Some(file),
                seed,
                assist: Assist::OFF,
            },
            None,
        );
        harness.await_threads(|harness| harness.texts().contains("Bots win"));
        assert!(
            harness.texts().contains("Bots win 0%"),
            "{}",
            harness.texts()
        );
    }
}
