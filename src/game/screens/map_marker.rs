//! One level on the map: its number, what kind of level it is, and how the player has done at it.

use bevy::prelude::*;

use super::view::View;
use crate::{
    art::{Drawing, Icon},
    game::{
        locale::figure,
        look::TextSize,
        messages::Navigation,
        schedule::Dialog,
        tween::hump,
        ui::{Button, Element, INK, row},
    },
    level::Level,
    rules::{Color as CandyColor, Mode, Piece},
};

pub const MARKER_SIZE: f32 = 72.0;

/// The mascot hops only for a while, so that an idle map can sleep.
const MASCOT_HOPS: f32 = 6.0;
const MASCOT_SECONDS: f32 = 4.0;

/// `frontier` is the furthest level that the player may play.
pub fn marker(view: &View, index: usize, frontier: usize, is_main: bool) -> Element {
    let record = view.profile.record(&view.levels, index);
    let level = view.levels.campaign()[index].level.as_deref().ok();
    let is_open = level.is_some() && (index <= frontier || view.launch.is_designers_folder());
    let face = if !is_open {
        Icon::NodeLocked
    } else if level.is_some_and(Level::is_hard) {
        Icon::NodeHard
    } else if record.stars > 0 {
        Icon::NodeDone
    } else {
        Icon::NodeOpen
    };
    let number = view
        .label((index + 1).to_string(), TextSize::Heading)
        .style(|node| node.margin.bottom = px(6));
    let mut marker = row(0.0, [view.icon(face, MARKER_SIZE).at(0.0, 0.0), number])
        .size(MARKER_SIZE, MARKER_SIZE)
        .filled(Color::NONE, MARKER_SIZE / 2.0);

    if record.stars > 0 {
        marker.push(centered_at(-15.0, view.stars(record.stars, 24.0)));
    }
    if let Some(best) = record.best {
        marker.push(centered_at(MARKER_SIZE - 6.0, score_tag(view, best)));
    }
    marker = marker.holding(kind_icons(view, level));
    if index == frontier && record.stars == 0 {
        marker.push(mascot(view));
    }
    if !is_open {
        return marker;
    }
    marker.with(Button {
        action: Navigation::Open(Dialog::Card(index)).into(),
        is_main,
    })
}

/// Centres something that may be wider than the marker.
fn centered_at(top: f32, element: Element) -> Element {
    row(0.0, [element])
        .at(-20.0, top)
        .style(|node| node.right = px(-20))
}

fn score_tag(view: &View, score: i64) -> Element {
    let text = view.text(figure(score), TextSize::Caption, Color::WHITE);
    row(0.0, [text])
        .filled(INK.with_alpha(0.8), 9.0)
        .padded(7.0, 0.0)
}

/// A flame for a hard level, a candy for a mode other than Swap, and a cross for a broken file.
fn kind_icons(view: &View, level: Option<&Level>) -> Vec<Element> {
    let right = MARKER_SIZE - 22.0;
    let Some(level) = level else {
        return vec![view.icon(Icon::Cross, 30.0).at(right, 0.0)];
    };
    let mut icons = Vec::new();
    if level.is_hard() {
        icons.push(view.icon(Icon::Flame, 32.0).at(right, MARKER_SIZE - 38.0));
    }
    let mode = level.setup().mode;
    if mode != Mode::Swap {
        let candy = Drawing::piece(Piece::plain(CandyColor::Yellow), mode);
        icons.push(view.icon(candy, 26.0).at(-6.0, MARKER_SIZE - 32.0));
    }
    icons
}

fn mascot(view: &View) -> Element {
    let hop = |progress: f32| {
        let height = 8.0 * hump((progress * MASCOT_HOPS).fract());
        UiTransform::from_translation(Val2::px(0.0, -height))
    };
    view.icon(Icon::MascotHappy, 54.0)
        .at(9.0, -44.0)
        .animated(0.0, MASCOT_SECONDS, hop)
}
