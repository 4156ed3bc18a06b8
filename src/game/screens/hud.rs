//! What surrounds the board: above and below it on an upright screen, beside it on a wide one.
//!
//! Its figures are left blank here, for `readouts` to fill in.

use bevy::prelude::*;

use super::{
    hud_tools::{speech_bubble, tool_buttons},
    readouts::{Readout, SECOND_STAR_AT},
    view::View,
    ways,
};
use crate::{
    art::{Drawing, Icon},
    game::{
        board::{BoardArea, GoalCounter},
        look::TextSize,
        player::WayToPlay,
        session::{Session, Tutorial},
        ui::{Element, INK, column, row},
    },
    rules::Setup,
};

/// A wide window of fewer units from top to bottom has room for the tools only in two columns.
const LOW_WINDOW: f32 = 420.0;
/// An upright HUD with more goals than this shows them small.
const MOST_LARGE_GOALS: usize = 3;
/// How far along the meter each star is drawn.
const STAR_PLACES: [f32; 3] = [0.1, SECOND_STAR_AT, 0.97];

pub fn page(view: &View, session: &Session, tutorial: &Tutorial) -> Element {
    if view.viewport.is_wide() {
        view.page(wide_layout(view, session, tutorial))
    } else {
        view.page(upright_layout(view, session, tutorial))
    }
}

fn wide_layout(view: &View, session: &Session, tutorial: &Tutorial) -> Element {
    let setup = session.level.setup();
    let window_height = view.viewport.room().y;

    let status = [
        title(view, session),
        row(6.0, limits(view, setup)),
        goals(view, session),
        score(view, setup).wide(),
    ];
    let status = column(8.0, status).width(px(190));

    // The sides stay near the board however wide the window is.
    let board_aspect = f32::from(setup.width) / f32::from(setup.height.max(7));
    let middle = column(4.0, [board_area()])
        .holding(speech_bubble(view, session, tutorial))
        .grows()
        .height(percent(100))
        .max_width(px(window_height * board_aspect.max(0.85) + 30.0));

    let tools_width = if window_height < LOW_WINDOW { 104 } else { 52 };
    let tools = row(6.0, tool_buttons(view, session, tutorial))
        .wraps()
        .width(px(tools_width));

    row(10.0, [status, middle, tools])
}

fn upright_layout(view: &View, session: &Session, tutorial: &Tutorial) -> Element {
    let mut parts = vec![
        title(view, session),
        upright_status(view, session),
        board_area(),
    ];
    parts.extend(speech_bubble(view, session, tutorial));
    parts.push(row(5.0, tool_buttons(view, session, tutorial)));
    column(5.0, parts)
}

/// The limits, the goals and the score, in one row if they fit.
fn upright_status(view: &View, session: &Session) -> Element {
    let setup = session.level.setup();
    let goals = goals(view, session);
    let score = score(view, setup);
    let first_row = row(6.0, limits(view, setup))
        .wide()
        .aligned(AlignItems::Stretch)
        .min_height(px(76));
    // Beside two limits there is room for one goal only.
    let is_crowded = setup.moves.is_some() && setup.seconds.is_some() && setup.goals.len() > 1;
    let rows = if is_crowded {
        vec![first_row.holding([score.grows()]), goals]
    } else {
        vec![first_row.holding([goals.grows(), score.width(px(124))])]
    };
    column(5.0, rows).wide().max_width(px(520))
}

/// The room that the board is fitted into.
fn board_area() -> Element {
    Element::empty()
        .grows()
        .style(|node| node.align_self = AlignSelf::Stretch)
        .with(BoardArea)
}

fn title(view: &View, session: &Session) -> Element {
    view.title(&game_name(view, session), TextSize::Body, INK)
}

/// The level's name, with its number or its stage if it has one.
pub fn game_name(view: &View, session: &Session) -> String {
    let name = view.locale.pick(&session.level.name);
    if let Some((stage, _)) = session.way.stage() {
        return format!("{name}  {}", view.locale.say_with("stage", stage + 1));
    }
    match (session.way, view.levels.index_of(&session.level.id)) {
        (WayToPlay::Daily { .. }, _) => view.say("way-daily"),
        (WayToPlay::Watch, _) => view.locale.say_with("replay-of", name),
        (WayToPlay::Campaign, Some(index)) => format!("{}. {name}", index + 1),
        _ => name.into(),
    }
}

fn limits(view: &View, setup: &Setup) -> Vec<Element> {
    let mut limits = Vec::new();
    if setup.moves.is_some() {
        limits.push(limit(view, "moves", Readout::Moves, TextSize::Figure));
    }
    if setup.seconds.is_some() {
        limits.push(limit(view, "time", Readout::Seconds, TextSize::Heading));
    }
    limits
}

fn limit(view: &View, caption_id: &str, readout: Readout, size: TextSize) -> Element {
    let caption = view.label(view.say(caption_id), TextSize::Caption);
    let figure = view.label("", size).with(readout);
    view.glossy(view.accent(), 22.0, [column(0.0, [caption, figure])])
        .padded(6.0, 2.0)
        .min_width(px(76))
        .min_height(px(74))
}

/// A level with no goals shows the score to beat in their place.
fn goals(view: &View, session: &Session) -> Element {
    let setup = session.level.setup();
    let is_small = setup.goals.len() > MOST_LARGE_GOALS && !view.viewport.is_wide();
    let (icon_size, text_size) = if is_small {
        (26.0, TextSize::Caption)
    } else {
        (40.0, TextSize::Label)
    };
    let mut goals = Vec::new();
    for (index, &goal) in setup.goals.iter().enumerate() {
        let icon = view.icon(Drawing::goal(goal, setup.mode), icon_size);
        let count = view.text("", text_size, INK).with(Readout::Goal(index));
        let tick = view.icon(Icon::Tick, icon_size * 0.54);
        let count_or_tick = row(0.0, [count, tick.with(Readout::GoalMet(index))]);
        goals.push(column(0.0, [icon.with(GoalCounter(index)), count_or_tick]));
    }
    if goals.is_empty() {
        let best = ways::best_score_or_dash(view, session.way);
        let best = view.text(best, TextSize::Body, INK);
        goals.push(column(0.0, [view.icon(Icon::Trophy, 34.0), best]));
    }
    view.card(row(icon_size / 5.0, goals).wraps())
        .padded(4.0, 3.0)
        .style(|node| node.align_content = AlignContent::Center)
}

fn score(view: &View, setup: &Setup) -> Element {
    let mut parts = vec![
        view.text(view.say("score"), TextSize::Caption, view.accent()),
        view.text("", TextSize::Label, INK).with(Readout::Score),
    ];
    if setup.stars.is_some() {
        parts.push(star_meter(view));
    }
    view.card(column(0.0, parts)).padded(10.0, 3.0)
}

fn star_meter(view: &View) -> Element {
    let mut meter = view
        .progress_bar(Element::empty().with(Readout::Meter))
        .style(|node| node.margin = UiRect::vertical(px(5)));
    for (index, place) in STAR_PLACES.into_iter().enumerate() {
        let unlit = view.icon(Icon::StarEmpty, 24.0);
        let lit = view.icon(Icon::Star, 24.0).at(0.0, 0.0);
        let star = row(0.0, [unlit, lit.with(Readout::Star(index))]);
        meter.push(star.at(0.0, -7.0).style(|node| {
            node.left = percent(100.0 * place);
            node.margin.left = px(-14);
        }));
    }
    meter
}
