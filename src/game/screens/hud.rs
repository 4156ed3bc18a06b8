//! What surrounds the board: above and below it on an upright screen, beside it on a wide one.

use bevy::prelude::*;

use super::{
    View,
    readouts::{Readout, SECOND_STAR_AT},
};
use crate::{
    art::{Drawing, Icon},
    game::{
        board::{BoardArea, GoalCounter},
        locale::figure,
        look::TextSize,
        messages::{LevelCommand, Navigation},
        player::{Booster, WayToPlay},
        schedule::Dialog,
        session::Session,
        tween::hump,
        ui::{BLUE, Element, GOLD, GREEN, INK, PINK, VIOLET, column, row},
    },
};

pub fn page(view: &View, session: &Session) -> Element {
    let board = row(0.0, [])
        .grows()
        .with(BoardArea)
        .style(|node| node.align_self = AlignSelf::Stretch);
    let (pause, tools) = (
        view.round_button(Navigation::Open(Dialog::Pause), PINK, Icon::IconPause),
        tools(view, session),
    );
    let name = view.title(&name(view, session), TextSize::Body, INK);
    if view.viewport.is_wide() {
        let facts = column(
            8.0,
            [
                name,
                row(6.0, limits(view, session)),
                goals(view, session),
                score(view, session).wide(),
            ],
        )
        .style(|node| node.width = px(190));
        // A low window has room for the tools only in two columns.
        let across = if view.viewport.room().y < 420.0 {
            104
        } else {
            52
        };
        let tools = row(6.0, [pause].into_iter().chain(tools))
            .wraps()
            .style(|node| node.width = px(across));
        let middle = column(4.0, [board].into_iter().chain(speech(view, session)))
            .grows()
            .style(|node| node.height = percent(100));
        // The sides stay near the board however wide the window is.
        let setup = session.level.setup();
        let widest = view.viewport.room().y
            * (f32::from(setup.width) / f32::from(setup.height.max(7))).max(0.85)
            + 30.0;
        view.page(row(
            10.0,
            [
                facts,
                middle.style(|node| node.max_width = px(widest)),
                tools,
            ],
        ))
    } else {
        // Beside two limits there is room for one goal only.
        let setup = session.level.setup();
        let is_crowded = setup.moves.and(setup.seconds).is_some() && setup.goals.len() > 1;
        let (goals, score) = (goals(view, session), score(view, session));
        let (beside, beneath) = match is_crowded {
            true => (vec![score.grows()], Some(goals)),
            false => (
                vec![goals.grows(), score.style(|node| node.width = px(124))],
                None,
            ),
        };
        let facts = row(6.0, limits(view, session).chain(beside)).wide();
        let facts =
            facts.style(|node| (node.align_items, node.min_height) = (AlignItems::Stretch, px(76)));
        let facts = column(5.0, [facts])
            .holding(beneath)
            .wide()
            .style(|node| node.max_width = px(520));
        let tools = row(5.0, [pause].into_iter().chain(tools));
        view.page(column(
            5.0,
            [name, facts, board]
                .into_iter()
                .chain(speech(view, session))
                .chain([tools]),
        ))
    }
}

pub fn name(view: &View, session: &Session) -> String {
    let name = view.locale.pick(&session.level.name);
    match (
        session.way,
        session.way.stage(),
        view.levels.index_of(&session.level.id),
    ) {
        (_, Some((stage, _)), _) => format!("{name}  {}", view.locale.say_with("stage", stage + 1)),
        (WayToPlay::Daily { .. }, ..) => view.say("way-daily"),
        (WayToPlay::Watch, ..) => view.locale.say_with("replay-of", name),
        (WayToPlay::Campaign, _, Some(index)) => format!("{}. {name}", index + 1),
        _ => name.into(),
    }
}

fn limits(view: &View, session: &Session) -> impl Iterator<Item = Element> {
    let setup = session.level.setup();
    let limits = [
        (setup.moves, "moves", Readout::Moves),
        (setup.seconds, "time", Readout::Seconds),
    ];
    limits
        .into_iter()
        .filter(|(limit, ..)| limit.is_some())
        .map(|(_, word, readout)| {
            let figures = column(
                0.0,
                [
                    view.label(view.say(word), TextSize::Caption),
                    view.label(
                        "",
                        if readout == Readout::Moves {
                            TextSize::Figure
                        } else {
                            TextSize::Heading
                        },
                    )
                    .with(readout),
                ],
            );
            view.candy(view.accent(), 22.0, [figures])
                .padded(6.0, 2.0)
                .style(|node| (node.min_width, node.min_height) = (px(76), px(74)))
        })
}

fn goals(view: &View, session: &Session) -> Element {
    let setup = session.level.setup();
    let (size, text_size) = if setup.goals.len() > 3 && !view.viewport.is_wide() {
        (26.0, TextSize::Caption)
    } else {
        (40.0, TextSize::Label)
    };
    let goal = |(index, &goal)| {
        let icon = view
            .icon(Drawing::goal(goal, setup.mode), size)
            .with(GoalCounter(index));
        let count = row(
            0.0,
            [
                view.text("", text_size, INK).with(Readout::Goal(index)),
                view.icon(Icon::Tick, size * 0.54)
                    .with(Readout::GoalMet(index)),
            ],
        );
        column(0.0, [icon, count])
    };
    let best = session
        .way
        .record_key()
        .and_then(|key| view.profile.bests.get(&key))
        .map_or("-".into(), |&best| figure(best));
    let to_beat = setup.goals.is_empty().then(|| {
        column(
            0.0,
            [
                view.icon(Icon::Trophy, 34.0),
                view.text(best, TextSize::Body, INK),
            ],
        )
    });
    view.card(
        row(
            size / 5.0,
            setup.goals.iter().enumerate().map(goal).chain(to_beat),
        )
        .wraps(),
    )
    .padded(4.0, 3.0)
    .style(|node| node.align_content = AlignContent::Center)
}

fn score(view: &View, session: &Session) -> Element {
    let meter = session.level.setup().stars.map(|_| {
        let star = |(number, share): (u8, f32)| {
            let lit = view
                .icon(Icon::Star, 24.0)
                .at(0.0, 0.0)
                .with(Readout::Star(number));
            row(0.0, [view.icon(Icon::StarEmpty, 24.0), lit])
                .at(0.0, -7.0)
                .style(|node| (node.left, node.margin.left) = (percent(100.0 * share), px(-14)))
        };
        let shares = [(0, 0.1), (1, SECOND_STAR_AT), (2, 0.97)];
        view.bar(row(0.0, []).with(Readout::Meter))
            .holding(shares.map(star))
            .style(|node| node.margin = UiRect::vertical(px(5)))
    });
    view.card(
        column(
            0.0,
            [
                view.text(view.say("score"), TextSize::Caption, view.accent()),
                view.text("", TextSize::Label, INK).with(Readout::Score),
            ],
        )
        .holding(meter),
    )
    .padded(10.0, 3.0)
}

fn tools(view: &View, session: &Session) -> Vec<Element> {
    let setup = session.level.setup();
    let taught = session.taught_move().and_then(Booster::of);
    let booster = |booster: Booster| {
        let drawing = if booster == Booster::Extra && setup.moves.is_none() {
            Icon::BoosterTime.into()
        } else {
            booster.drawing()
        };
        let stock = (!session.is_free(booster)).then(|| view.profile.stock(booster));
        let tap =
            |t: f32| UiTransform::from_translation(Val2::px(0.0, 7.0 * hump((t * 14.0).fract())));
        let pointer = (taught == Some(booster) && view.controls.armed.is_none()).then(|| {
            view.icon(Icon::Pointer, 44.0)
                .at(12.0, 14.0)
                .animated(0.0, 10.0, tap)
                .with(GlobalZIndex(5))
        });
        let button = view.round_button(
            LevelCommand::Use(booster),
            if view.controls.armed == Some(booster) {
                GOLD
            } else {
                VIOLET
            },
            drawing,
        );
        button
            .holding(
                stock.map(|stock| {
                    view.badge(stock.to_string(), if stock > 0 { GREEN } else { PINK })
                }),
            )
            .holding(pointer)
    };
    let has_limit = setup.moves.or(setup.seconds).is_some();
    let boosters = Booster::IN_PLAY
        .into_iter()
        .filter(|&booster| session.way.offers_help() && (has_limit || booster != Booster::Extra))
        .map(booster);
    let undo = session
        .offers_undo()
        .then(|| view.round_button(LevelCommand::Undo, BLUE, Icon::IconUndo));
    boosters
        .chain(undo)
        .chain(
            (session.way != WayToPlay::Watch)
                .then(|| view.round_button(LevelCommand::Hint, BLUE, Icon::IconHint)),
        )
        .collect()
}

/// The tutorial's words, or what an armed booster wants.
fn speech(view: &View, session: &Session) -> Option<Element> {
    let (words, button) = match (session.lesson(), view.controls.armed) {
        (Some(lesson), _) if session.taught_move().is_some() => (
            view.locale.pick(&lesson.say).into(),
            Some(view.round_button(LevelCommand::SkipTutorial, PINK, Icon::IconClose)),
        ),
        (Some(lesson), _) => (
            view.locale.pick(&lesson.say).into(),
            Some(view.round_button(LevelCommand::NextLesson, GREEN, Icon::IconNext)),
        ),
        (None, armed) => (view.say(&format!("use-{}", armed?)), None),
    };
    let bubble = view.card(
        row(
            6.0,
            [
                view.icon(Icon::MascotTalk, 56.0),
                column(0.0, [view.text(words, TextSize::Body, INK)]).grows(),
            ],
        )
        .holding(button),
    );
    Some(
        bubble
            .padded(8.0, 5.0)
            .wide()
            .style(|node| node.max_width = px(520))
            .popping(true, 0.0, 0.85),
    )
}
