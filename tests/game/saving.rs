//! Nothing that the player has done is lost.

use std::{fs, path::Path, time::Duration};

use bevy::{time::TimeUpdateStrategy, window::AppLifecycle};
use serde_json::Value;
use sugarfall::{
    bots::hint,
    game::{
        Dialog, Launch, SugarfallPlugin,
        messages::{Attempt, LevelCommand, Navigation, Trouble},
        player::{Booster, Count, LevelRecord, Settings, WayToPlay},
        session::Start,
        storage::{Contents, Store, read_save},
    },
    level::{Level, Library, Replay},
};

use crate::harness::{Harness, one_level};

fn with_stars(home: &Path, id: &str) -> Result<(), Trouble> {
    let (mut store, mut profile, _) = Store::open(home);
    profile.levels.insert(
        id.into(),
        LevelRecord {
            stars: 2,
            ..LevelRecord::default()
        },
    );
    store.save(profile)
}

#[test]
fn a_game_left_in_mid_cascade_resumes_at_its_last_move_though_its_file_has_changed() {
    let (home, levels) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let open = |text: &str| {
        fs::write(levels.path().join("a.ron"), text).unwrap();
        let mut harness = Harness::new(
            Launch::Campaign {
                library: Library::open(levels.path()).unwrap().into(),
                folder: None,
            },
            Some(home.path()),
        );
        harness.press(Navigation::Continue);
        harness
    };
    let mut first = open("(size: (7, 7), moves: 20, goals: [Collect(Red, 99)])");
    first.start(hint(&first.session().shown).unwrap());
    first.frames(4);
    assert!(!first.session().is_still());
    first.send(AppLifecycle::Suspended);
    first.frames(1);

    let mut second = open("(size: (5, 5), mode: Pop)");
    assert_eq!(
        second.session().shown.snapshot(),
        first.session().settled.snapshot()
    );
    second.assert_sprites_equal_board();
    assert!(second.can_undo());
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
    harness.press(Navigation::Continue);
    harness.play_out();
    harness.flush();
    let (id, standing) = (
        &harness.session().level.id,
        harness.session().shown.standing(),
    );
    let (_, profile, trouble) = Store::open(home.path());
    assert_eq!(
        (profile.levels[id].best, profile.in_play, trouble),
        (Some(standing.score), None, None)
    );
    assert_eq!(
        Replay::load(&home.path().join(format!("replays/best/{id}.json")))
            .unwrap()
            .outcome()
            .unwrap()
            .standing(),
        standing
    );
    let lines: Vec<serde_json::Value> = fs::read_to_string(events)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let count = |event: &str| lines.iter().filter(|line| line["event"] == event).count() as u32;
    let first: Vec<_> = lines[..3].iter().map(|line| &line["event"]).collect();
    assert_eq!(first, ["start", "move", "match"]);
    assert_eq!((count("start"), count("end")), (1, 1));
    assert_eq!(count("move"), standing.tally.turns);
    assert_eq!(count("fire"), standing.tally.fired.iter().sum::<u32>());
    assert!(lines.last().is_some_and(|end| end["event"] == "end"
        && end["status"] == "won"
        && end["score"] == standing.score));
}

#[test]
fn a_launch_starts_its_level_once() {
    let folder = tempfile::tempdir().unwrap();
    let (level, events) = (
        Level::parse("a.ron", "(size: (5, 5))").unwrap(),
        folder.path().join("events.jsonl"),
    );
    Harness::of(SugarfallPlugin {
        launch: one_level(level, 1),
        home: None,
        events: Some(events.clone()),
    })
    .flush();
    assert_eq!(fs::read_to_string(events).unwrap().lines().count(), 1);
}

#[test]
fn classic_pop_carries_its_score_and_allows_no_booster() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::campaign(home.path());
    harness
        .app
        .world_mut()
        .write_message(Start::Way(WayToPlay::ClassicPop {
            stage: 0,
            carried: 0,
        }));
    harness.settle();
    assert!(
        !harness
            .buttons()
            .iter()
            .any(|&(action, _)| action == LevelCommand::Use(Booster::Hammer).into())
    );
    harness.play_out();
    let carried = harness.session().shown.standing().score;
    harness.press(Navigation::Continue);
    assert_eq!(
        (
            harness.session().way,
            harness.state(),
            harness.profile().bests["classic-pop"]
        ),
        (
            WayToPlay::ClassicPop { stage: 1, carried },
            Dialog::None,
            carried
        )
    );
    assert_eq!(
        harness.session().shown.setup().goals,
        [sugarfall::rules::Goal::Score(3000 - carried)]
    );

    harness
        .app
        .world_mut()
        .write_message(Start::Campaign(0, Vec::new()));
    harness.settle();
    harness
        .app
        .world_mut()
        .write_message(Navigation::Begin(WayToPlay::ClassicPop {
            stage: 0,
            carried: 0,
        }));
    harness.settle();
    assert_eq!(
        harness.session().way,
        WayToPlay::ClassicPop { stage: 1, carried }
    );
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
    let (file, newer) = (home.path().join("save.json"), "{\"version\": 3}");
    fs::write(&file, newer).unwrap();
    assert_eq!(
        (
            with_stars(home.path(), "a"),
            fs::read_to_string(&file).unwrap()
        ),
        (Err(Trouble::Newer), newer.into())
    );
    assert_eq!(
        with_stars(&file.join("under-a-file"), "a"),
        Err(Trouble::Unwritable)
    );
}

#[test]
fn two_copies_lose_no_progress() {
    let home = tempfile::tempdir().unwrap();
    let copies = ["a", "b"].map(|id| (id, Store::open(home.path())));
    std::thread::scope(|scope| {
        for (id, (mut store, mut profile, _)) in copies {
            scope.spawn(move || {
                for level in 0..10 {
                    profile.levels.insert(
                        format!("{id}{level}"),
                        LevelRecord {
                            stars: 1,
                            ..LevelRecord::default()
                        },
                    );
                    profile.add(Count::Games, 1);
                    profile.levels.entry("both".into()).or_default().losses += 1;
                    store.save(profile.clone()).unwrap();
                }
            });
        }
    });
    let (_, profile, _) = Store::open(home.path());
    assert_eq!(
        (
            profile.stars(),
            profile.count(Count::Games),
            profile.levels["both"].losses
        ),
        (20, 20, 20)
    );
}

/// Opens a save, and checks that all of its profile is there and that its game in play resumes.
fn open_whole(fixture: &str) -> (Harness, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("save.json"), fixture).unwrap();
    let mut harness = Harness::campaign(home.path());
    let stored = &serde_json::from_str::<Value>(fixture).unwrap()["profile"];
    assert_holds(
        &serde_json::from_str(&serde_json::to_string(harness.profile()).unwrap()).unwrap(),
        stored,
    );
    let position = harness.profile().in_play.clone().unwrap().position;
    harness.press(Navigation::Continue);
    assert_eq!(harness.session().shown.snapshot(), position);
    (harness, home)
}

/// A later format may add fields, and nothing else.
fn assert_holds(opened: &Value, stored: &Value) {
    match (opened, stored) {
        (Value::Object(opened), Value::Object(stored)) => {
            for (key, value) in stored {
                assert_holds(&opened[key], value);
            }
        }
        (Value::Array(opened), Value::Array(stored)) if opened.len() == stored.len() => {
            for (opened, stored) in opened.iter().zip(stored) {
                assert_holds(opened, stored);
            }
        }
        _ => assert_eq!(opened, stored),
    }
}

#[test]
fn a_save_of_format_1_opens_whole() {
    open_whole(include_str!("../fixtures/v1/save.json"));
}

#[test]
fn a_save_of_format_2_opens_whole_with_its_offer() {
    let (mut harness, _home) = open_whole(include_str!("../fixtures/v2/save.json"));
    let games = harness.profile().count(Count::Games);
    harness.press(LevelCommand::Use(Booster::Extra));
    harness.play_out();
    assert_eq!(harness.profile().count(Count::Games), games);
}

#[test]
fn one_value_that_cannot_be_read_costs_only_itself() {
    let fixture = include_str!("../fixtures/v1/save.json");
    let Contents::Whole(mut expected) = read_save(fixture.as_bytes()) else {
        panic!("the fixture is whole")
    };
    expected.settings.music = Settings::default().music;
    expected.levels.get_mut("lagoon-crab").unwrap().best = None;
    let mut file: Value = serde_json::from_str(fixture).unwrap();
    file["profile"]["settings"]["music"] = "loud".into();
    file["profile"]["levels"]["lagoon-crab"]["best"] = 1.5.into();
    file["profile"]["counts"]["Unicorns"] = 1.into();

    let damaged = file.to_string();
    let home = tempfile::tempdir().unwrap();
    for name in ["save.json", "save.backup.json"] {
        fs::write(home.path().join(name), &damaged).unwrap();
    }
    // It is said once, and what was rescued is there at the next launch too.
    for trouble in [Some(Trouble::Salvaged), None] {
        let (_, profile, told) = Store::open(home.path());
        assert_eq!((&profile, told), (&expected, trouble));
    }
    let copies = fs::read_dir(home.path())
        .unwrap()
        .filter(|copy| fs::read_to_string(copy.as_ref().unwrap().path()).unwrap() == damaged);
    assert_eq!(copies.count(), 1);
}

#[test]
fn a_save_that_an_editor_gave_a_byte_order_mark_is_not_damaged() {
    let home = tempfile::tempdir().unwrap();
    with_stars(home.path(), "a").unwrap();
    let marked = format!(
        "\u{feff}{}",
        fs::read_to_string(home.path().join("save.json")).unwrap()
    );
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        fs::write(home.path().join("save.json"), bytes).unwrap();
        let (_, profile, trouble) = Store::open(home.path());
        assert_eq!((profile.stars(), trouble), (2, None));
    }
}

#[test]
fn what_the_disk_refused_is_written_once_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("disk");
    fs::write(&obstacle, "").unwrap();
    let home = obstacle.join("home");
    let mut harness = Harness::campaign(&home);
    harness.press(Navigation::Continue);
    harness.play_out();
    harness.flush();
    fs::remove_file(obstacle).unwrap();
    drop(harness);
    let (_, profile, _) = Store::open(&home);
    assert_eq!((profile.count(Count::Games), profile.levels.len()), (1, 1));
    assert_eq!(fs::read_dir(home.join("replays/best")).unwrap().count(), 1);
}

#[test]
fn two_copies_each_keep_their_own_unfinished_game() {
    let home = tempfile::tempdir().unwrap();
    let mut copies = [(); 2].map(|()| Harness::campaign(home.path()));
    let ways = [
        WayToPlay::Endless,
        WayToPlay::ClassicPop {
            stage: 0,
            carried: 0,
        },
    ];
    for (copy, way) in copies.iter_mut().zip(ways) {
        copy.act(Navigation::Begin(way));
    }
    for copy in [0, 1, 0, 1] {
        copies[copy].play(hint(&copies[copy].session().shown).unwrap());
        copies[copy].flush();
    }
    let (_, profile, _) = Store::open(home.path());
    assert_eq!(
        ways.map(|way| profile
            .unfinished(way)
            .map(|saved| saved.replay.steps.len())),
        [Some(2); 2]
    );
}

#[test]
fn endless_saves_a_bounded_tail_and_keeps_its_undo_and_its_records_replay() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::campaign(home.path());
    harness.act(Navigation::Begin(WayToPlay::Endless));
    harness
        .app
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            250,
        )));
    for _ in 0..620 {
        let mv = harness.session().shown.legal_moves()[0];
        harness.app.world_mut().write_message(Attempt(mv));
        harness.settle();
    }
    let before_last = harness.session().shown.snapshot();
    harness.play(harness.session().shown.legal_moves()[0]);
    let last = harness.session().shown.snapshot();
    assert_eq!(last.standing.tally.turns, 621);
    drop(harness);

    let best = Replay::load(&home.path().join("replays/best/endless.json")).unwrap();
    assert_eq!(
        best.outcome().unwrap().standing().score,
        last.standing.score
    );
    let mut harness = Harness::campaign(home.path());
    assert!(
        (200..300).contains(
            &harness
                .profile()
                .in_play
                .as_ref()
                .unwrap()
                .replay
                .steps
                .len()
        )
    );
    harness.press(Navigation::Continue);
    assert_eq!(harness.session().shown.snapshot(), last);
    harness.press(LevelCommand::Undo);
    assert_eq!(harness.session().shown.snapshot().board, before_last.board);
}

#[test]
fn only_what_a_killed_game_half_wrote_is_swept_away() {
    let home = tempfile::tempdir().unwrap();
    std::mem::forget(
        atomic_write_file::AtomicWriteFile::open(home.path().join("save.json")).unwrap(),
    );
    fs::write(home.path().join(".save.json.mine"), "").unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 2);
    Store::open(home.path());
    let mut left: Vec<_> = home
        .path()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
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
