//! The parts of the HUD that the player presses: the tools, and the tutorial's speech bubble.

use bevy::prelude::*;

use super::view::View;
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::{LevelCommand, Navigation},
        player::{Booster, WayToPlay},
        schedule::Dialog,
        session::{Session, Tutorial},
        tween::hump,
        ui::{BLUE, Element, GOLD, GREEN, INK, PINK, VIOLET, column, row},
    },
};

/// The tutorial's hand taps only for a while, so that an idle game can sleep.
const HAND_TAPS: f32 = 14.0;
const HAND_SECONDS: f32 = 10.0;

/// Pause, and then whichever of the boosters, undo and hint this game offers.
pub fn tool_buttons(view: &View, session: &Session, tutorial: &Tutorial) -> Vec<Element> {
    let pause = Navigation::Open(Dialog::Pause);
    let mut buttons = vec![view.round_button(pause, PINK, Icon::IconPause)];
    let setup = session.level.setup();
    let has_limit = setup.moves.is_some() || setup.seconds.is_some();
    let taught = tutorial.taught_move(&session.settled).and_then(Booster::of);
    for booster in Booster::IN_PLAY {
        let is_offered = session.way.offers_boosters() || taught == Some(booster);
        if is_offered && (has_limit || booster != Booster::Extra) {
            buttons.push(booster_button(view, session, tutorial, booster));
        }
    }
    if session.offers_undo() {
        buttons.push(view.round_button(LevelCommand::Undo, BLUE, Icon::IconUndo));
    }
    if session.way != WayToPlay::Watch {
        buttons.push(view.round_button(LevelCommand::Hint, BLUE, Icon::IconHint));
    }
    buttons
}

fn booster_button(
    view: &View,
    session: &Session,
    tutorial: &Tutorial,
    booster: Booster,
) -> Element {
    let adds_time = booster == Booster::Extra && session.level.setup().moves.is_none();
    let drawing = if adds_time {
        Icon::BoosterTime.into()
    } else {
        booster.drawing()
    };
    let armed = view.controls.armed;
    let color = if armed == Some(booster) { GOLD } else { VIOLET };
    let mut button = view.round_button(LevelCommand::Use(booster), color, drawing);
    if !session.is_free(booster, tutorial) {
        let stock = view.profile.stock(booster);
        button.push(view.badge(stock.to_string(), if stock > 0 { GREEN } else { PINK }));
    }
    let is_taught = tutorial.taught_move(&session.settled).and_then(Booster::of) == Some(booster);
    if is_taught && armed.is_none() {
        button.push(tapping_hand(view));
    }
    button
}

fn tapping_hand(view: &View) -> Element {
    let tap = |progress: f32| {
        let depth = 7.0 * hump((progress * HAND_TAPS).fract());
        UiTransform::from_translation(Val2::px(0.0, depth))
    };
    view.icon(Icon::Pointer, 44.0)
        .at(12.0, 14.0)
        .animated(0.0, HAND_SECONDS, tap)
        .with(GlobalZIndex(5))
}

/// The tutorial's words, or how to use the armed booster. `None` if there is nothing to say.
pub fn speech_bubble(view: &View, session: &Session, tutorial: &Tutorial) -> Option<Element> {
    let Some(lesson) = tutorial.lesson(&session.settled) else {
        let booster = view.controls.armed?;
        return Some(bubble(view, &view.say(&format!("use-{booster}"))));
    };
    let button = if tutorial.taught_move(&session.settled).is_some() {
        view.round_button(LevelCommand::SkipTutorial, PINK, Icon::IconClose)
    } else {
        view.round_button(LevelCommand::NextLesson, GREEN, Icon::IconNext)
    };
    Some(bubble(view, &view.locale.pick(&lesson.say)).holding([button]))
}

fn bubble(view: &View, words: &str) -> Element {
    let mascot = view.icon(Icon::MascotTalk, 56.0);
    let words = column(0.0, [view.text(words, TextSize::Body, INK)]).grows();
    view.card(row(6.0, [mascot, words]))
        .padded(8.0, 5.0)
        .wide()
        .max_width(px(520))
        .popping(0.0, 0.85)
}
