//! Random input through every screen.

use std::{collections::HashSet, mem::discriminant};

use bevy::{
    input::{ButtonState, touch::TouchPhase},
    prelude::*,
    window::AppLifecycle,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use sugarfall::game::{Dialog, Launch, Screen, Turn, Viewport, session::Start, ui::Order};

use crate::harness::Harness;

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
const PHASES: [TouchPhase; 5] =
    [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Canceled];

#[test]
fn a_monkey_breaks_nothing() {
    let mut harness = Harness::new(Launch::built_in().unwrap(), None);
    let (dice, mut seen, mut boards_checked) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), HashSet::new(), 0);
    for input in 1..=INPUTS {
        let point =
            harness.get::<Viewport>().size * Vec2::new(dice.random_range(-0.05..1.05), dice.random_range(-0.05..1.05));
        let in_level = harness.state::<Screen>() == Screen::Level;
        match dice.random_range(0..1000) {
            0 => harness.resize(dice.random_range(320.0..700.0), dice.random_range(320.0..700.0)),
            1..3 => harness
                .send(*[AppLifecycle::Suspended, AppLifecycle::Running, AppLifecycle::Running].choose(dice).unwrap()),
            3 => _ = harness.app.world_mut().write_message(Start::Campaign(dice.random_range(0..180), Vec::new())),
            4 => _ = harness.app.world_mut().write_message(Order::Home),
            5..14 => harness.key(KeyCode::Escape),
            14..24 => harness.buttons().choose(dice).into_iter().for_each(|(_, bounds)| harness.tap(bounds.center())),
            24..50 if in_level => {
                harness.session().game.legal_moves().choose(dice).into_iter().for_each(|&mv| harness.start(mv))
            }
            24..200 => harness.key(*KEYS.choose(dice).unwrap()),
            200..600 => harness.touch(dice.random_range(0..2), *PHASES.choose(dice).unwrap(), point),
            _ => harness.mouse(
                point,
                *[None, Some(ButtonState::Pressed), Some(ButtonState::Released), Some(ButtonState::Released)]
                    .choose(dice)
                    .unwrap(),
            ),
        }
        harness.frames(dice.random_bool(0.15).into());
        seen.insert(discriminant(&harness.state::<Dialog>()));
        if input % 250 == 0 {
            harness.settle();
            if harness.state::<Screen>() == Screen::Level && harness.state::<Turn>() == Turn::Waiting {
                harness.assert_sprites_equal_board();
                assert_eq!(harness.session().game.snapshot(), harness.session().settled.snapshot());
                boards_checked += 1;
            }
        }
    }
    assert!(seen.len() == 8 && boards_checked > 100, "{} dialogs, {boards_checked} boards", seen.len());
}
