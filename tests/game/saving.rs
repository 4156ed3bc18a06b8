//! Nothing that the player has done is lost.

use std::{fs, path::Path};

use bevy::window::AppLifecycle;
use sugarfall::{
    bots::hint,
    game::{
        Dialog, Launch, SugarfallPlugin,
        save::{Booster, Count, LevelRecord, Store, Trouble},
        session::{Start, Way},
        ui::Order,
    },
    level::{Level, Library, Replay},
};

use crate::harness::{Harness, one_level};

fn with_stars(home: &Path, id: &str) -> Result<(), Trouble> {
    let (mut store, mut profile, _) = Store::open(home);
    profile.levels.insert(id.into(), LevelRecord { stars: 2, ..LevelRecord::default() });
    store.save(profile)
}

#[test]
fn a_game_left_in_mid_cascade_resumes_at_its_last_move_though_its_file_has_changed() {
    let (home, levels) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let open = |text: &str| {
        fs::write(levels.path().join("a.ron"), text).unwrap();
        let mut harness = Harness::new(
            Launch::Campaign { library: Library::open(levels.path()).unwrap().into(), folder: None },
            Some(home.path()),
        );
        harness.press(Order::Continue);
        harness
    };
    let mut first = open("(size: (7, 7), moves: 20, goals: [Collect(Red, 99)])");
    first.start(hint(&first.session().game).unwrap());
    first.frames(4);
    assert!(!first.session().is_still());
    first.send(AppLifecycle::Suspended);
    first.frames(1);

    let mut second = open("(size: (5, 5), mode: Pop)");
    assert_eq!(second.session().game.snapshot(), first.session().settled.snapshot());
    second.assert_sprites_equal_board();
    assert!(second.session().can_undo());
}

#[test]
fn a_win_is_kept_with_its_replay_and_its_events() {
    let home = tempfile::tempdir().unwrap();
    let events = home.path().join("events.jsonl");
    let mut harness = Harness::of(SugarfallPlugin {
        launch: Launch::built_in().unwrap(),
        home: Some(home.path().into()),
        events: Some(events.clone()),
    });
    harness.press(Order::Continue);
    harness.play_out();
    harness.flush();
    let (id, standing) = (&harness.session().level.id, harness.session().game.standing());
    let (_, profile, trouble) = Store::open(home.path());
    assert_eq!((profile.levels[id].best, profile.in_play, trouble), (Some(standing.score), None, None));
    assert_eq!(
        Replay::load(&home.path().join(format!("replays/best/{id}.json"))).unwrap().outcome().unwrap().standing(),
        standing
    );
    let lines: Vec<serde_json::Value> =
        fs::read_to_string(events).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((lines.len() as u32, &lines[0]["event"]), (standing.tally.turns + 2, &"start".into()));
    assert!(
        lines
            .last()
            .is_some_and(|end| end["event"] == "end" && end["status"] == "won" && end["score"] == standing.score)
    );
}

#[test]
fn a_launch_starts_its_level_once() {
    let folder = tempfile::tempdir().unwrap();
    let (level, events) = (Level::parse("a.ron", "(size: (5, 5))").unwrap(), folder.path().join("events.jsonl"));
    Harness::of(SugarfallPlugin { launch: one_level(level, 1), home: None, events: Some(events.clone()) }).flush();
    assert_eq!(fs::read_to_string(events).unwrap().lines().count(), 1);
}

#[test]
fn classic_pop_carries_its_score_and_allows_no_booster() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::campaign(home.path());
    harness.app.world_mut().write_message(Start::Way(Way::ClassicPop { stage: 0, carried: 0 }));
    harness.settle();
    assert!(!harness.buttons().iter().any(|&(order, _)| order == Order::Use(Booster::Hammer)));
    harness.play_out();
    let carried = harness.session().game.standing().score;
    harness.press(Order::Continue);
    assert_eq!(
        (harness.session().way, harness.state(), harness.profile().bests["classic-pop"]),
        (Way::ClassicPop { stage: 1, carried }, Dialog::None, carried)
    );
    assert_eq!(harness.session().game.setup().goals, [sugarfall::rules::Goal::Score(3000 - carried)]);

    harness.app.world_mut().write_message(Start::Campaign(0, Vec::new()));
    harness.settle();
    harness.app.world_mut().write_message(Order::Begin(Way::ClassicPop { stage: 0, carried: 0 }));
    harness.settle();
    assert_eq!(harness.session().way, Way::ClassicPop { stage: 1, carried });
}

#[test]
fn a_damaged_save_is_set_aside_for_the_last_good_one() {
    let home = tempfile::tempdir().unwrap();
    with_stars(home.path(), "a").unwrap();
    fs::write(home.path().join("save.json"), "{\"vers").unwrap();
    let mut harness = Harness::campaign(home.path());
    harness.await_threads(|harness| harness.texts().contains("set aside"));
    assert_eq!(harness.profile().stars(), 2);
    assert!(
        fs::read_dir(home.path())
            .unwrap()
            .any(|file| fs::read(file.unwrap().path()).is_ok_and(|bytes| bytes == b"{\"vers"))
    );
}

#[test]
fn a_newer_save_is_never_overwritten_and_a_bad_disk_is_reported() {
    let home = tempfile::tempdir().unwrap();
    let (file, newer) = (home.path().join("save.json"), "{\"version\": 2}");
    fs::write(&file, newer).unwrap();
    assert_eq!((with_stars(home.path(), "a"), fs::read_to_string(&file).unwrap()), (Err(Trouble::Newer), newer.into()));
    assert_eq!(with_stars(&file.join("under-a-file"), "a"), Err(Trouble::Unwritable));
}

#[test]
fn two_copies_lose_no_progress() {
    let home = tempfile::tempdir().unwrap();
    let copies = ["a", "b"].map(|id| (id, Store::open(home.path())));
    std::thread::scope(|scope| {
        for (id, (mut store, mut profile, _)) in copies {
            scope.spawn(move || {
                for level in 0..10 {
                    profile.levels.insert(format!("{id}{level}"), LevelRecord { stars: 1, ..LevelRecord::default() });
                    profile.add(Count::Games, 1);
                    store.save(profile.clone()).unwrap();
                }
            });
        }
    });
    let (_, profile, _) = Store::open(home.path());
    assert_eq!((profile.stars(), profile.count(Count::Games)), (20, 20));
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let fixture = include_str!("../fixtures/v1/save.json");
    fs::write(home.path().join("save.json"), fixture).unwrap();
    let mut harness = Harness::campaign(home.path());
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&serde_json::to_string(harness.profile()).unwrap()).unwrap(),
        serde_json::from_str::<serde_json::Value>(fixture).unwrap()["profile"]
    );
    let position = harness.profile().in_play.clone().unwrap().position;
    harness.press(Order::Continue);
    assert_eq!(harness.session().game.snapshot(), position);
}

#[test]
fn only_what_a_killed_game_half_wrote_is_swept_away() {
    let home = tempfile::tempdir().unwrap();
    std::mem::forget(atomic_write_file::AtomicWriteFile::open(home.path().join("save.json")).unwrap());
    fs::write(home.path().join(".save.json.mine"), "").unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 2);
    Store::open(home.path());
    let mut left: Vec<_> = home.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, [".save.json.mine", "save.lock"]);
}

#[test]
fn a_whole_save_is_never_swept_away_whatever_its_name() {
    let home = tempfile::tempdir().unwrap();
    with_stars(home.path(), "a").unwrap();
    let copy = home.path().join(".save.json.backup");
    fs::copy(home.path().join("save.json"), &copy).unwrap();
    Store::open(home.path());
    assert!(copy.exists());
}
