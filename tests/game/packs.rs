//! Each folder of levels has its own progress, and what release 0.1.0 kept for all of them together
//! is not lost.

use std::{
    fs,
    path::{Path, PathBuf},
};

use sugarfall::{
    game::{
        messages::Navigation,
        player::{Count, Profile},
        storage::{Store, pack_home},
    },
    level::Library,
};

use crate::harness::{Harness, folder_of};

const EASY: &str = "(size: (7, 7), moves: 9, goals: [Collect(Red, 3)])";
const OTHER: &str = "(size: (6, 6), moves: 9, goals: [Collect(Blue, 3)])";

fn home_of(pack: &Path, home: &Path) -> PathBuf {
    pack_home(home, pack, &Library::open(pack).unwrap())
}

fn profile_of(pack: &Path, home: &Path) -> Profile {
    let (_, profile, _) = Store::open(&home_of(pack, home));
    profile
}

/// Wins the first level, and leaves the second unfinished.
fn play(pack: &Path, own_home: &Path) -> Profile {
    let mut harness = Harness::pack(pack, own_home);
    harness.press(Navigation::Continue);
    harness.play_out();
    harness.act(Navigation::Play(1));
    harness.profile().clone()
}

#[test]
fn packs_with_the_same_file_names_share_only_the_players_settings() {
    let first = folder_of(&[EASY, EASY]);
    let second = folder_of(&[EASY, EASY]);
    let home = tempfile::tempdir().unwrap();
    let (mut store, mut fresh, _) = Store::open(home.path());
    fresh.settings.muted = true;
    store.save(fresh.clone()).unwrap();

    let played = play(first.path(), &home_of(first.path(), home.path()));
    assert_eq!(profile_of(second.path(), home.path()), fresh);
    assert_eq!(profile_of(&first.path().join("."), home.path()), played);
}

#[test]
fn the_shared_save_goes_to_the_pack_that_it_came_from_and_stays_as_it_was() {
    let own = folder_of(&[EASY, EASY]);
    let other = folder_of(&[OTHER, OTHER]);
    let home = tempfile::tempdir().unwrap();
    let shared = play(own.path(), &home.path().join("workshop"));
    let shared_bytes = || fs::read(home.path().join("workshop/save.json")).unwrap();
    let before = shared_bytes();
    assert_eq!(profile_of(own.path(), home.path()), shared);
    assert_eq!(profile_of(other.path(), home.path()), Profile::default());
    assert_eq!(shared_bytes(), before);
}

#[test]
fn a_pack_gets_its_stars_even_if_another_with_its_file_names_was_opened_first() {
    let own = folder_of(&[EASY, EASY]);
    let other = folder_of(&[OTHER, OTHER]);
    let home = tempfile::tempdir().unwrap();
    let shared = play(own.path(), &home.path().join("workshop"));
    assert_eq!(profile_of(other.path(), home.path()).count(Count::Games), 1);
    let inherited = profile_of(own.path(), home.path());
    assert_eq!(inherited.levels, shared.levels);
    assert_eq!(inherited.in_play, shared.in_play);
}
