//! Best scores and achievements.

use bevy::prelude::*;
use strum::VariantArray;

use super::{view::View, ways};
use crate::{
    art::{Drawing, Icon},
    game::{
        look::TextSize,
        player::{Achievement, WayToPlay},
        ui::{Element, INK, column, row},
    },
};

pub fn panel(view: &View) -> Element {
    let mut body = vec![
        best_scores(view),
        view.text(view.say("achievements"), TextSize::Label, view.accent()),
    ];
    for &achievement in Achievement::VARIANTS {
        body.push(achievement_line(view, achievement));
    }
    view.panel(&view.say("records"), body, [])
}

fn best_scores(view: &View) -> Element {
    let most_stars = 3 * view.levels.campaign().len();
    let stars = format!("{} / {most_stars}", view.profile.stars());
    let campaign = view.say("way-campaign");
    let mut lines = vec![score_line(view, Icon::Star.into(), campaign, stars)];
    for way in WayToPlay::others() {
        let name = ways::name_of(view, way);
        let best = ways::best_score_or_dash(view, way);
        lines.push(score_line(view, ways::icon_of(way), name, best));
    }
    view.inset(column(2.0, lines)).wide()
}

fn score_line(view: &View, icon: Drawing, name: String, score: String) -> Element {
    let parts = [
        view.icon(icon, 28.0),
        view.text(name, TextSize::Body, INK),
        Element::empty().grows(),
        view.text(score, TextSize::Body, INK),
    ];
    row(8.0, parts).wide()
}

fn achievement_line(view: &View, achievement: Achievement) -> Element {
    let (reached, needed) = achievement.progress(&view.profile);
    let is_earned = reached >= needed;
    let name = view.say(&format!("achievement-{achievement}"));
    let about_id = format!("achievement-{achievement}-about");
    let about = view.locale.say_with(&about_id, needed);
    let filled = percent(100.0 * reached.clamp(0, needed) as f32 / needed as f32);
    let details = [
        view.text(name, TextSize::Body, INK),
        view.text(about, TextSize::Caption, INK),
        view.progress_bar(Element::empty().width(filled)),
    ];

    let tint = Color::WHITE.with_alpha(if is_earned { 1.0 } else { 0.35 });
    let mut parts = vec![
        view.tinted_icon(achievement.icon(), 44.0, tint),
        column(1.0, details).grows().aligned(AlignItems::Start),
    ];
    if is_earned {
        parts.push(view.icon(Icon::Tick, 28.0));
    }
    view.inset(row(8.0, parts)).wide()
}
