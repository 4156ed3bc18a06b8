//! The first screen. One tap leads to the board.

use bevy::prelude::*;

use super::view::View;
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::Navigation,
        schedule::Dialog,
        ui::{BLUE, Element, INK, PINK, column, row},
    },
};

pub fn page(view: &View, is_opening: bool) -> Element {
    let mut parts = vec![logo(view).popping_if(is_opening, 0.0, 0.5)];
    if !view.viewport.is_wide() {
        let mascot = view.icon(Icon::MascotHappy, 110.0);
        parts.push(mascot.popping_if(is_opening, 0.2, 0.0));
    }
    parts.push(play_button(view));
    parts.push(large_buttons(view));
    parts.push(small_buttons(view));
    view.page(column(4.0, parts))
        .justified(JustifyContent::SpaceEvenly)
}

fn logo(view: &View) -> Element {
    let widest = if view.viewport.is_wide() {
        500.0
    } else {
        374.0
    };
    let width = (view.viewport.room().y * 0.85).min(widest);
    Element::image(ImageNode::new(view.pictures.logo.clone())).size(width, width / 2.0)
}

/// With no game to continue, it says which level it starts.
fn play_button(view: &View) -> Element {
    let button = |id| {
        view.main_button(Navigation::Continue, Icon::IconPlay, &view.say(id))
            .min_width(px(240))
    };
    if view.profile.in_play.is_some() {
        return column(6.0, [button("continue")]);
    }
    let number = view.profile.frontier(&view.levels) + 1;
    let level = view.locale.say_with("level-number", number);
    column(
        6.0,
        [button("play"), view.title(&level, TextSize::Body, INK)],
    )
}

fn large_buttons(view: &View) -> Element {
    let map = view.button(
        Navigation::Home,
        PINK,
        Some(Icon::IconMap),
        &view.say("map"),
    );
    let ways = view.button(
        Navigation::Open(Dialog::Ways),
        BLUE,
        Some(Icon::IconModes),
        &view.say("ways"),
    );
    row(12.0, [map, ways])
}

fn small_buttons(view: &View) -> Element {
    let opener = |dialog, icon: Icon| view.round_button(Navigation::Open(dialog), BLUE, icon);
    let mut buttons = vec![
        opener(Dialog::Settings, Icon::IconSettings),
        opener(Dialog::Records, Icon::Trophy),
        opener(Dialog::Credits, Icon::IconInfo),
    ];
    if cfg!(desktop) {
        buttons.push(view.round_button(Navigation::Quit, PINK, Icon::IconQuit));
    }
    row(12.0, buttons)
}
