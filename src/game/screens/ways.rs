//! The ways to play beside the campaign.

use bevy::prelude::*;

use super::view::View;
use crate::{
    art::{Drawing, Icon, Look},
    game::{
        locale::figure,
        look::TextSize,
        messages::Navigation,
        player::WayToPlay,
        ui::{BLUE, Button, Element, INK, PINK, column},
    },
    level::Difficulty,
    rules::Color as CandyColor,
};

pub fn panel(view: &View) -> Element {
    let mut body = Vec::new();
    for way in WayToPlay::others() {
        if way.level(&view.levels).is_some() {
            let is_first = body.is_empty();
            body.push(way_button(view, way, is_first));
        }
    }
    if body.is_empty() {
        body.push(view.text(view.say("no-ways"), TextSize::Body, INK));
    }
    view.panel(&view.say("ways-title"), body, [])
}

fn way_button(view: &View, way: WayToPlay, is_main: bool) -> Element {
    let about = match view.profile.unfinished(way) {
        Some(_) => view.say("continue"),
        None => view.say(&format!("way-{}-about", way.name())),
    };
    let name = view.label(name_of(view, way), TextSize::Label);
    let about = view.text(about, TextSize::Caption, Color::WHITE);
    let words = column(0.0, [name, about])
        .grows()
        .aligned(AlignItems::Start);

    let mut content = vec![view.icon(icon_of(way), 44.0), words];
    if let Some(best) = best_score(view, way) {
        let trophy = view.icon(Icon::Trophy, 22.0);
        content.push(column(0.0, [trophy, view.label(best, TextSize::Caption)]));
    }
    view.glossy(if is_main { PINK } else { BLUE }, 18.0, content)
        .padded(8.0, 4.0)
        .width(percent(96))
        .with(Button {
            action: Navigation::Begin(way).into(),
            is_main,
        })
}

pub fn name_of(view: &View, way: WayToPlay) -> String {
    view.say(&format!("way-{}", way.name()))
}

pub fn icon_of(way: WayToPlay) -> Drawing {
    match way {
        WayToPlay::Daily { .. } => Icon::Calendar.into(),
        WayToPlay::ClassicPop { .. } => Drawing::Colored(Look::Star, CandyColor::Purple),
        WayToPlay::ClassicCross { difficulty, .. } => {
            let color = match difficulty {
                Difficulty::Easy => CandyColor::Green,
                Difficulty::Normal => CandyColor::Yellow,
                Difficulty::Hard => CandyColor::Red,
            };
            Drawing::Colored(Look::Bean, color)
        }
        WayToPlay::Blitz => Icon::Bolt.into(),
        _ => Icon::Infinity.into(),
    }
}

/// The player's record, written out. `None` if they have set none.
fn best_score(view: &View, way: WayToPlay) -> Option<String> {
    let best = view.profile.bests.get(&way.record_key()?)?;
    Some(figure(*best))
}

/// The same, or a dash in its place.
pub fn best_score_or_dash(view: &View, way: WayToPlay) -> String {
    best_score(view, way).unwrap_or_else(|| "-".into())
}
