//! A level's card: its goals, and the boosters to start with.

use bevy::prelude::*;

use super::view::View;
use crate::{
    art::{Drawing, Icon},
    game::{
        locale::figure,
        look::TextSize,
        messages::Navigation,
        player::{Booster, LevelRecord},
        ui::{Element, GOLD, GREEN, INK, PINK, VIOLET, column, row},
    },
    level::Level,
    rules::{Assist, Goal, Mode, Progress, Setup},
};

pub fn panel(view: &View, index: usize) -> Element {
    let title = view.locale.say_with("level-number", index + 1);
    let Some(Ok(level)) = view.levels.campaign().get(index).map(|entry| &entry.level) else {
        return view.panel(&title, [], []);
    };
    let record = view.profile.record(&view.levels, index);

    let mut body = vec![
        view.text(view.locale.pick(&level.name), TextSize::Heading, INK),
        view.stars(record.stars, 44.0),
    ];
    if level.is_hard() {
        let warning = view.text(view.say("hard-level"), TextSize::Body, PINK);
        body.push(row(2.0, [view.icon(Icon::Flame, 24.0), warning]));
    }
    if let Some(best) = record.best {
        let best = view.locale.say_with("best", figure(best));
        body.push(view.text(best, TextSize::Body, INK));
    }
    body.push(mode_and_limits(view, level.setup()));
    // How much a goal asks for may depend on what is on the board.
    let opening = level.start(level.seed.unwrap_or(0), Assist::OFF);
    body.push(goals(view, level.setup().mode, &opening.progress()));
    if offers_starters(level, &record) {
        body.push(starters(view));
    }

    let play = view.main_button(Navigation::Play(index), Icon::IconPlay, &view.say("play"));
    view.panel(&title, body, [play])
}

fn mode_and_limits(view: &View, setup: &Setup) -> Element {
    let mut facts = vec![view.say(match setup.mode {
        Mode::Swap => "mode-swap",
        Mode::Pop => "mode-pop",
        Mode::Cross => "mode-cross",
    })];
    if let Some(moves) = setup.moves {
        facts.push(view.locale.say_with("limit-moves", moves));
    }
    if let Some(seconds) = setup.seconds {
        facts.push(view.locale.say_with("limit-seconds", seconds));
    }
    row(6.0, facts.into_iter().map(|fact| tag(view, fact)))
}

fn tag(view: &View, text: String) -> Element {
    row(0.0, [view.text(text, TextSize::Body, Color::WHITE)])
        .filled(view.accent(), 12.0)
        .padded(10.0, 2.0)
}

/// There are none while a tutorial asks for moves, since one could land on a candy that it needs.
/// A level that has been played before skips its tutorial.
fn offers_starters(level: &Level, record: &LevelRecord) -> bool {
    let teaches_moves = level.tutorial.iter().any(|lesson| lesson.mv.is_some());
    let was_played = *record != LevelRecord::default();
    level.setup().mode == Mode::Swap && (was_played || !teaches_moves)
}

fn starters(view: &View) -> Element {
    let heading = view.text(view.say("start-with"), TextSize::Body, INK);
    let buttons = Booster::STARTERS.map(|(booster, _)| starter_button(view, booster));
    column(4.0, [heading, row(16.0, buttons)])
}

fn starter_button(view: &View, booster: Booster) -> Element {
    let action = Navigation::ToggleStarter(booster);
    if view.choices.starters.contains(&booster) {
        let tick = view.icon(Icon::Tick, 24.0).at(26.0, 24.0);
        view.round_button(action, GOLD, booster.drawing())
            .holding([tick])
    } else {
        let stock = view.badge(view.profile.stock(booster).to_string(), GREEN);
        view.round_button(action, VIOLET, booster.drawing())
            .holding([stock])
    }
}

/// Each goal's icon, what it still lacks, and a word for it.
pub fn goals(view: &View, mode: Mode, progress: &[Progress]) -> Element {
    let mut goals = row(16.0, progress.iter().map(|each| goal(view, mode, each)));
    if progress.is_empty() {
        goals.push(view.text(view.say("free-play"), TextSize::Body, INK));
    }
    view.inset(goals.wraps())
}

fn goal(view: &View, mode: Mode, progress: &Progress) -> Element {
    let verb_id = match progress.goal {
        Goal::Score(_) => "goal-score",
        Goal::Collect(..) => "goal-collect",
        Goal::Clear(_) | Goal::Leave(_) => "goal-clear",
        Goal::Deliver(_) => "goal-deliver",
        Goal::Fire(..) => "goal-fire",
    };
    let verb = view.text(view.say(verb_id), TextSize::Caption, view.accent());
    let icon = view.icon(Drawing::goal(progress.goal, mode), 46.0);
    let count = if progress.missing > 0 {
        view.text(figure(progress.missing), TextSize::Label, INK)
    } else {
        view.icon(Icon::Tick, 25.0)
    };
    column(0.0, [verb, icon, count])
}
