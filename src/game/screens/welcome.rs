//! The first screen. One tap leads to the board.

use bevy::prelude::*;

use super::View;
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::Navigation,
        schedule::Dialog,
        ui::{BLUE, Element, INK, PINK, column, row},
    },
};

pub fn page(view: &View, fresh: bool) -> Element {
    let width = (view.viewport.room().y * 0.85).min(if view.viewport.is_wide() {
        500.0
    } else {
        374.0
    });
    let logo = Element::picture(ImageNode::new(view.pictures.logo.clone()))
        .size(width, width / 2.0)
        .popping(fresh, 0.0, 0.5);
    let (play, next) = match &view.profile.in_play {
        Some(_) => (view.say("continue"), None),
        None => (
            view.say("play"),
            Some(
                view.locale
                    .say_with("level-number", view.profile.frontier(&view.levels) + 1),
            ),
        ),
    };
    let play = column(
        6.0,
        [view
            .main_button(Navigation::Continue, Icon::IconPlay, &play)
            .style(|node| node.min_width = px(240))],
    )
    .holding(next.map(|next| view.title(&next, TextSize::Body, INK)));
    let places = [
        view.button(
            Navigation::Home,
            PINK,
            Some(Icon::IconMap),
            &view.say("map"),
        ),
        view.button(
            Navigation::Open(Dialog::Ways),
            BLUE,
            Some(Icon::IconModes),
            &view.say("ways"),
        ),
    ];
    let small = [
        (Dialog::Settings, Icon::IconSettings),
        (Dialog::Records, Icon::Trophy),
        (Dialog::Credits, Icon::IconInfo),
    ];
    let small = small
        .map(|(dialog, icon)| view.round_button(Navigation::Open(dialog), BLUE, icon))
        .into_iter()
        .chain(cfg!(desktop).then(|| view.round_button(Navigation::Quit, PINK, Icon::IconQuit)));
    let mascot = (!view.viewport.is_wide())
        .then(|| view.icon(Icon::MascotHappy, 110.0).popping(fresh, 0.2, 0.0));
    let page = column(
        4.0,
        [logo]
            .into_iter()
            .chain(mascot)
            .chain([play, row(12.0, places), row(12.0, small)]),
    );
    view.page(page)
        .style(|node| node.justify_content = JustifyContent::SpaceEvenly)
}
