//! Best scores and achievements.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    View,
    menus::{best_of, icon_of},
};
use crate::{
    art::{Drawing, Icon},
    game::{
        look::TextSize,
        player::{Achievement, WayToPlay},
        ui::{Element, INK, column, row},
    },
};

pub fn panel(view: &View) -> Element {
    let line = |icon: Drawing, name: String, value: String| {
        row(
            8.0,
            [
                view.icon(icon, 28.0),
                view.text(name, TextSize::Body, INK),
                row(0.0, []).grows(),
                view.text(value, TextSize::Body, INK),
            ],
        )
        .wide()
    };
    let stars = line(
        Icon::Star.into(),
        view.say("way-campaign"),
        format!(
            "{} / {}",
            view.profile.stars(),
            3 * view.levels.campaign().len()
        ),
    );
    let bests = WayToPlay::others().map(|way| {
        line(
            icon_of(way),
            view.say(&format!("way-{}", way.name())),
            best_of(view, way).unwrap_or("-".into()),
        )
    });
    let achievement = |&achievement: &Achievement| {
        let (reached, needed) = achievement.progress(&view.profile);
        let name = view.text(
            view.say(&format!("achievement-{achievement}")),
            TextSize::Body,
            INK,
        );
        let about = view.text(
            view.locale
                .say_with(&format!("achievement-{achievement}-about"), needed),
            TextSize::Caption,
            INK,
        );
        let bar = view.bar(row(0.0, []).style(|node| {
            node.width = percent(100.0 * reached.clamp(0, needed) as f32 / needed as f32)
        }));
        let icon = view.tinted_icon(
            achievement.icon(),
            44.0,
            Color::WHITE.with_alpha(if reached >= needed { 1.0 } else { 0.35 }),
        );
        let words = column(1.0, [name, about, bar])
            .grows()
            .style(|node| node.align_items = AlignItems::Start);
        view.well(
            row(8.0, [icon, words])
                .holding((reached >= needed).then(|| view.icon(Icon::Tick, 28.0))),
        )
        .wide()
    };
    let top = [
        view.well(column(2.0, [stars].into_iter().chain(bests)))
            .wide(),
        view.text(view.say("achievements"), TextSize::Label, view.accent()),
    ];
    view.panel(
        &view.say("records"),
        top.into_iter()
            .chain(Achievement::VARIANTS.iter().map(achievement)),
        [],
    )
}
