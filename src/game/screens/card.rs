//! A level's card: its goals, and the boosters to start with.

use bevy::prelude::*;

use super::View;
use crate::{
    art::{Drawing, Icon},
    game::{
        locale::figure,
        look::TextSize,
        messages::Navigation,
        player::Booster,
        ui::{Element, GOLD, GREEN, INK, PINK, VIOLET, column, row},
    },
    rules::{Assist, Goal, Mode, Progress},
};

pub fn panel(view: &View, index: usize) -> Element {
    let title = view.locale.say_with("level-number", index + 1);
    let Some(level) = view
        .levels
        .campaign()
        .get(index)
        .and_then(|entry| entry.level.as_ref().ok())
    else {
        return view.panel(&title, [], []);
    };
    let (setup, record) = (level.setup(), view.profile.record(&view.levels, index));
    let limits = [
        setup
            .moves
            .map(|moves| view.locale.say_with("limit-moves", moves)),
        setup
            .seconds
            .map(|seconds| view.locale.say_with("limit-seconds", seconds)),
    ];
    let facts = [view.say(&format!("mode-{}", setup.mode).to_lowercase())]
        .into_iter()
        .chain(limits.into_iter().flatten());
    let facts = row(
        6.0,
        facts.map(|fact| {
            row(0.0, [view.text(fact, TextSize::Body, Color::WHITE)])
                .filled(view.accent(), 12.0)
                .padded(10.0, 2.0)
        }),
    );
    let hard = level.is_hard().then(|| {
        row(
            2.0,
            [
                view.icon(Icon::Flame, 24.0),
                view.text(view.say("hard-level"), TextSize::Body, PINK),
            ],
        )
    });
    let best = record.best.map(|best| {
        view.text(
            view.locale.say_with("best", figure(best)),
            TextSize::Body,
            INK,
        )
    });
    let starter = |(booster, _): (Booster, _)| match view.choices.starters.contains(&booster) {
        true => view
            .round_button(Navigation::ToggleStarter(booster), GOLD, booster.drawing())
            .holding([view.icon(Icon::Tick, 24.0).at(26.0, 24.0)]),
        false => view
            .round_button(
                Navigation::ToggleStarter(booster),
                VIOLET,
                booster.drawing(),
            )
            .holding([view.badge(view.profile.stock(booster).to_string(), GREEN)]),
    };
    // A starting special could land on a candy that the tutorial needs.
    let offers_starters = setup.mode == Mode::Swap
        && (level.tutorial.iter().all(|lesson| lesson.mv.is_none()) || record != default());
    let starters = offers_starters.then(|| {
        column(
            4.0,
            [
                view.text(view.say("start-with"), TextSize::Body, INK),
                row(16.0, Booster::STARTERS.map(starter)),
            ],
        )
    });
    let goals = goals(
        view,
        setup.mode,
        &level.start(level.seed.unwrap_or(0), Assist::OFF).progress(),
    );
    let body = [
        Some(view.text(view.locale.pick(&level.name), TextSize::Heading, INK)),
        Some(view.stars(record.stars, 44.0)),
        hard,
        best,
        Some(facts),
        Some(goals),
        starters,
    ];
    view.panel(
        &title,
        body.into_iter().flatten(),
        [view.main_button(Navigation::Play(index), Icon::IconPlay, &view.say("play"))],
    )
}

/// Each goal's icon, what it still lacks, and a word for it.
pub fn goals(view: &View, mode: Mode, progress: &[Progress]) -> Element {
    let goal = |&Progress { goal, missing }: &Progress| {
        let verb = match goal {
            Goal::Score(_) => "goal-score",
            Goal::Collect(..) => "goal-collect",
            Goal::Clear(_) | Goal::Leave(_) => "goal-clear",
            Goal::Deliver(_) => "goal-deliver",
            Goal::Fire(..) => "goal-fire",
        };
        let count = if missing > 0 {
            view.text(figure(missing), TextSize::Label, INK)
        } else {
            view.icon(Icon::Tick, 25.0)
        };
        column(
            0.0,
            [
                view.text(view.say(verb), TextSize::Caption, view.accent()),
                view.icon(Drawing::goal(goal, mode), 46.0),
                count,
            ],
        )
    };
    let free_play = progress
        .is_empty()
        .then(|| view.text(view.say("free-play"), TextSize::Body, INK));
    view.well(row(16.0, progress.iter().map(goal).chain(free_play)).wraps())
}
