//! Random input through every screen, and through kills and resumes.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fs,
    mem::discriminant,
};

use bevy::{
    input::{ButtonState, touch::TouchPhase},
    prelude::*,
    window::AppLifecycle,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice, seq::IndexedRandom};
use sugarfall::{
    game::{
        Dialog, Launch, Levels, Screen, SugarfallPlugin, Turn, Viewport,
        messages::{Action, LevelCommand, Navigation},
        player::{Booster, Count, Profile},
        session::{Session, Start},
        storage::Store,
    },
    rules::Move,
};

use crate::harness::{Harness, folder_of, pack};

const INPUTS: u32 = 100_000;
const KEYS: [KeyCode; 10] = [
    KeyCode::ArrowUp,
    KeyCode::ArrowDown,
    KeyCode::ArrowLeft,
    KeyCode::ArrowRight,
    KeyCode::Enter,
    KeyCode::Space,
    KeyCode::Tab,
    KeyCode::KeyH,
    KeyCode::KeyU,
    KeyCode::ArrowLeft,
];
const PHASES: [TouchPhase; 5] = [
    TouchPhase::Started,
    TouchPhase::Moved,
    TouchPhase::Moved,
    TouchPhase::Ended,
    TouchPhase::Canceled,
];

/// One random input, and now and then a frame.
fn fidget(harness: &mut Harness, dice: &mut Dice) {
    let point = harness.get::<Viewport>().size
        * Vec2::new(
            dice.random_range(-0.05..1.05),
            dice.random_range(-0.05..1.05),
        );
    let in_level = harness.state::<Screen>() == Screen::Level;
    let levels = harness.get::<Levels>().campaign().len();
    match dice.random_range(0..1000) {
        0 => harness.resize(
            dice.random_range(320.0..700.0),
            dice.random_range(320.0..700.0),
        ),
        1..3 => harness.send(
            *[
                AppLifecycle::Suspended,
                AppLifecycle::Running,
                AppLifecycle::Running,
            ]
            .choose(dice)
            .unwrap(),
        ),
        3 => harness.write(Start::Campaign(dice.random_range(0..levels), Vec::new())),
        4 => harness.write(Navigation::Home),
        5..14 => harness.key(KeyCode::Escape),
        14..24 => {
            if let Some((_, bounds)) = harness.buttons().choose(dice) {
                harness.tap(bounds.center());
            }
        }
        24..50 if in_level => {
            if let Some(&mv) = harness.session().shown.legal_moves().choose(dice) {
                harness.start(mv);
            }
        }
        24..200 => harness.key(*KEYS.choose(dice).unwrap()),
        200..600 => harness.touch(
            dice.random_range(0..2),
            *PHASES.choose(dice).unwrap(),
            point,
        ),
        _ => {
            let states = [
                None,
                Some(ButtonState::Pressed),
                Some(ButtonState::Released),
                Some(ButtonState::Released),
            ];
            harness.mouse(point, *states.choose(dice).unwrap());
        }
    }
    harness.frames(dice.random_bool(0.15).into());
}

#[test]
fn a_monkey_breaks_nothing() {
    let mut harness = Harness::new(Launch::built_in().unwrap(), None);
    let (dice, mut seen, mut boards_checked) = (&mut Dice::seed_from_u64(1), HashSet::new(), 0);
    for input in 1..=INPUTS {
        fidget(&mut harness, dice);
        seen.insert(discriminant(&harness.state::<Dialog>()));
        if input % 250 == 0 {
            harness.settle();
            if harness.state::<Screen>() == Screen::Level
                && harness.state::<Turn>() == Turn::Waiting
            {
                harness.assert_sprites_equal_board();
                assert_eq!(
                    harness.session().shown.snapshot(),
                    harness.session().settled.snapshot()
                );
                boards_checked += 1;
            }
        }
    }
    assert!(
        seen.len() >= 8 && boards_checked > 100,
        "{} dialogs, {boards_checked} boards",
        seen.len()
    );
}

/// What the profile ought to say, worked out from the log of events alone.
#[derive(Debug, Default, PartialEq)]
struct Ledger {
    games: u32,
    losses: u32,
    boosters_used: BTreeMap<Booster, u32>,
}

impl Ledger {
    /// Also returns how many games were played on after a loss.
    fn of_events(log: &str) -> (Self, usize) {
        // Each game has a seed of its own, and keeps it when it is resumed.
        let mut games: HashMap<u64, (Vec<Move>, Vec<bool>)> = HashMap::new();
        let mut seed = 0;
        for line in log.lines() {
            let event: serde_json::Value = serde_json::from_str(line).unwrap();
            seed = event["seed"].as_u64().unwrap_or(seed);
            let (moves, endings) = games.entry(seed).or_default();
            match event["event"].as_str().unwrap() {
                "move" => moves.push(event["move"].as_str().unwrap().parse().unwrap()),
                "undo" => assert!(moves.pop().is_some()),
                "end" => endings.push(event["status"] == "lost"),
                _ => {}
            }
        }
        let mut ledger = Self::default();
        for (moves, endings) in games.values() {
            ledger.games += u32::from(!endings.is_empty());
            ledger.losses += u32::from(endings.first() == Some(&true));
            for booster in moves.iter().copied().filter_map(Booster::of) {
                *ledger.boosters_used.entry(booster).or_default() += 1;
            }
        }
        (
            ledger,
            games
                .values()
                .filter(|(_, endings)| endings.len() > 1)
                .count(),
        )
    }

    fn of_profile(profile: &Profile) -> Self {
        Self {
            games: profile.count(Count::Games) - EARLIER_GAMES,
            losses: profile.levels.values().map(|record| record.losses).sum(),
            boosters_used: profile
                .boosters_used
                .clone()
                .into_iter()
                .filter(|&(_, used)| used > 0)
                .collect(),
        }
    }
}

/// They have earned the monkey plenty of boosters.
const EARLIER_GAMES: u32 = 4000;
const KILLS: usize = 25;

#[test]
fn games_losses_and_boosters_add_up_across_kills() {
    let levels = folder_of(&[
        "(size: (6, 6), moves: 2, goals: [Collect(Red, 14)])",
        "(size: (6, 6), moves: 3, goals: [Collect(Red, 3)])",
        "(mode: Pop, size: (6, 6), seconds: 2, goals: [Leave(0)])",
    ]);
    let home = tempfile::tempdir().unwrap();
    let events = home.path().join("events.jsonl");
    let (mut store, mut profile, _) = Store::open(home.path());
    profile.add(Count::Games, EARLIER_GAMES);
    store.save(profile.clone()).unwrap();

    let dice = &mut Dice::seed_from_u64(2);
    let actions: [Action; 5] = [
        LevelCommand::Use(Booster::Extra).into(),
        LevelCommand::Use(Booster::Shuffle).into(),
        LevelCommand::Undo.into(),
        Navigation::Continue.into(),
        Navigation::Again.into(),
    ];
    for _ in 0..KILLS {
        let home = Some(home.path().into());
        let mut harness = Harness::of(SugarfallPlugin {
            launch: pack(levels.path()),
            home,
            events: Some(events.clone()),
        });
        assert_eq!(harness.profile(), &profile);
        harness.press(Navigation::Continue);
        if let Some(saved) = &profile.in_play {
            assert_eq!(harness.session().settled.snapshot(), saved.position);
        }
        for _ in 0..dice.random_range(10..60) {
            for _ in 0..20 {
                fidget(&mut harness, dice);
            }
            let session = harness.app.world().get_resource::<Session>();
            let legal = session.map_or(Vec::new(), |session| session.settled.legal_moves());
            match legal.choose(dice).filter(|_| dice.random_bool(0.7)) {
                Some(&mv) => harness.play(mv),
                None => harness.act(*actions.choose(dice).unwrap()),
            }
        }
        // A kill leaves on the disk what some frame ended with, perhaps in the middle of a cascade.
        for _ in 0..dice.random_range(0..200) {
            fidget(&mut harness, dice);
        }
        harness.flush();
        profile = harness.profile().clone();
        assert_eq!(
            Ledger::of_profile(&profile),
            Ledger::of_events(&fs::read_to_string(&events).unwrap()).0
        );
    }
    let (ledger, played_on) = Ledger::of_events(&fs::read_to_string(&events).unwrap());
    assert!(
        ledger.losses > 10 && ledger.games > ledger.losses && played_on > 2,
        "{ledger:?}, {played_on} played on"
    );
}
