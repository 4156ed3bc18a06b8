//! The pause menu, the other ways to play, and the credits.

use bevy::prelude::*;

use super::{View, card, hud};
use crate::{
    art::{Drawing, Icon, Look},
    game::{
        locale::figure,
        look::TextSize,
        messages::Navigation,
        player::{Setting, WayToPlay},
        schedule::Dialog,
        session::Session,
        ui::{BLUE, Button, Element, INK, PINK, column, row},
    },
    level::Difficulty,
    rules::Color as Candy,
};

pub fn pause(view: &View, session: &Session) -> Element {
    let sound = if view.profile.settings.muted {
        Icon::IconMute
    } else {
        Icon::IconSound
    };
    let small = [
        view.round_button(Navigation::Change(Setting::Mute), BLUE, sound),
        view.round_button(Navigation::Open(Dialog::Settings), BLUE, Icon::IconSettings),
    ];
    let body = [
        view.text(hud::name(view, session), TextSize::Label, INK),
        card::goals(view, session.level.setup().mode, &session.shown.progress()),
        row(
            10.0,
            [
                view.button(
                    Navigation::Again,
                    BLUE,
                    Some(Icon::IconRetry),
                    &view.say("restart"),
                ),
                view.button(
                    Navigation::Home,
                    PINK,
                    Some(Icon::IconHome),
                    &view.say("home"),
                ),
            ],
        )
        .wraps(),
        row(12.0, small).holding(
            cfg!(desktop).then(|| view.round_button(Navigation::Quit, PINK, Icon::IconQuit)),
        ),
    ];
    view.panel(
        &view.say("paused"),
        body,
        [view.main_button(
            Navigation::Open(Dialog::None),
            Icon::IconPlay,
            &view.say("resume"),
        )],
    )
}

pub fn give_up(view: &View) -> Element {
    let level_name = view
        .choices
        .question
        .as_ref()
        .map_or("", |question| &question.level_name);
    let body = [
        view.icon(Icon::MascotSad, 84.0),
        view.text(level_name, TextSize::Label, view.accent()),
        view.text(view.say("give-up-cost"), TextSize::Body, INK),
    ];
    let buttons = [
        view.main_button(
            Navigation::KeepPlaying,
            Icon::IconPlay,
            &view.say("keep-playing"),
        ),
        view.button(
            Navigation::GiveUp,
            PINK,
            Some(Icon::IconRetry),
            &view.say("give-up"),
        ),
    ];
    view.panel(&view.say("give-up-title"), body, buttons)
}

pub fn icon_of(way: WayToPlay) -> Drawing {
    match way {
        WayToPlay::Daily { .. } => Icon::Calendar.into(),
        WayToPlay::ClassicPop { .. } => Drawing::Colored(Look::Star, Candy::Purple),
        WayToPlay::ClassicCross {
            difficulty: Difficulty::Easy,
            ..
        } => Drawing::Colored(Look::Bean, Candy::Green),
        WayToPlay::ClassicCross {
            difficulty: Difficulty::Normal,
            ..
        } => Drawing::Colored(Look::Bean, Candy::Yellow),
        WayToPlay::ClassicCross {
            difficulty: Difficulty::Hard,
            ..
        } => Drawing::Colored(Look::Bean, Candy::Red),
        WayToPlay::Blitz => Icon::Bolt.into(),
        _ => Icon::Infinity.into(),
    }
}

pub fn best_of(view: &View, way: WayToPlay) -> Option<String> {
    view.profile
        .bests
        .get(&way.record_key()?)
        .map(|&best| figure(best))
}

pub fn ways(view: &View) -> Element {
    let entry = |(index, way): (usize, WayToPlay)| {
        let in_play = view.profile.unfinished(way).is_some();
        let about = if in_play {
            view.say("continue")
        } else {
            view.say(&format!("way-{}-about", way.name()))
        };
        let words = column(
            0.0,
            [
                view.label(view.say(&format!("way-{}", way.name())), TextSize::Label),
                view.text(about, TextSize::Caption, Color::WHITE),
            ],
        )
        .grows()
        .style(|node| node.align_items = AlignItems::Start);
        let best = best_of(view, way).map(|best| {
            column(
                0.0,
                [
                    view.icon(Icon::Trophy, 22.0),
                    view.label(best, TextSize::Caption),
                ],
            )
        });
        let button = view.candy(
            if index == 0 { PINK } else { BLUE },
            18.0,
            [view.icon(icon_of(way), 44.0), words]
                .into_iter()
                .chain(best),
        );
        button
            .padded(8.0, 4.0)
            .style(|node| node.width = percent(96))
            .with(Button {
                action: Navigation::Begin(way).into(),
                is_main: index == 0,
            })
    };
    let offered: Vec<_> = WayToPlay::others()
        .into_iter()
        .filter(|way| way.level(&view.levels).is_some())
        .enumerate()
        .map(entry)
        .collect();
    let none = offered
        .is_empty()
        .then(|| view.text(view.say("no-ways"), TextSize::Body, INK));
    view.panel(&view.say("ways-title"), offered.into_iter().chain(none), [])
}

pub fn credits(view: &View) -> Element {
    let lines = [
        "credits-made",
        "credits-engine",
        "credits-fonts",
        "credits-privacy",
    ]
    .map(|line| view.text(view.say(line), TextSize::Body, INK));
    let version = view.text(
        concat!("Sugarfall ", env!("CARGO_PKG_VERSION")),
        TextSize::Label,
        view.accent(),
    );
    view.panel(
        &view.say("credits"),
        [view.icon(Icon::MascotHappy, 90.0), version]
            .into_iter()
            .chain(lines),
        [],
    )
}
