//! The small dialogs: the pause menu, the question before a game is given up, and the credits.

use super::{card, hud, view::View};
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::Navigation,
        player::Setting,
        schedule::Dialog,
        session::Session,
        ui::{BLUE, Element, INK, PINK, row},
    },
};

const CREDITS: [&str; 4] = [
    "credits-made",
    "credits-engine",
    "credits-fonts",
    "credits-privacy",
];

pub fn pause(view: &View, session: &Session) -> Element {
    let restart = view.button(
        Navigation::Again,
        BLUE,
        Some(Icon::IconRetry),
        &view.say("restart"),
    );
    let home = view.button(
        Navigation::Home,
        PINK,
        Some(Icon::IconHome),
        &view.say("home"),
    );
    let body = [
        view.text(hud::game_name(view, session), TextSize::Label, INK),
        card::goals(view, session.level.setup().mode, &session.shown.progress()),
        row(10.0, [restart, home]).wraps(),
        small_pause_buttons(view),
    ];
    let close = Navigation::Open(Dialog::None);
    let resume = view.main_button(close, Icon::IconPlay, &view.say("resume"));
    view.panel(&view.say("paused"), body, [resume])
}

fn small_pause_buttons(view: &View) -> Element {
    let sound_icon = if view.profile.settings.muted {
        Icon::IconMute
    } else {
        Icon::IconSound
    };
    let mut buttons = vec![
        view.round_button(Navigation::Change(Setting::Mute), BLUE, sound_icon),
        view.round_button(Navigation::Open(Dialog::Settings), BLUE, Icon::IconSettings),
    ];
    if cfg!(desktop) {
        buttons.push(view.round_button(Navigation::Quit, PINK, Icon::IconQuit));
    }
    row(12.0, buttons)
}

pub fn give_up(view: &View) -> Element {
    let level_name = match &view.choices.question {
        Some(question) => question.level_name.as_str(),
        None => "",
    };
    let body = [
        view.icon(Icon::MascotSad, 84.0),
        view.text(level_name, TextSize::Label, view.accent()),
        view.text(view.say("give-up-cost"), TextSize::Body, INK),
    ];
    let keep = view.main_button(
        Navigation::KeepPlaying,
        Icon::IconPlay,
        &view.say("keep-playing"),
    );
    let give_up = view.button(
        Navigation::GiveUp,
        PINK,
        Some(Icon::IconRetry),
        &view.say("give-up"),
    );
    view.panel(&view.say("give-up-title"), body, [keep, give_up])
}

pub fn credits(view: &View) -> Element {
    let version = concat!("Sugarfall ", env!("CARGO_PKG_VERSION"));
    let mut body = vec![
        view.icon(Icon::MascotHappy, 90.0),
        view.text(version, TextSize::Label, view.accent()),
    ];
    for id in CREDITS {
        body.push(view.text(view.say(id), TextSize::Body, INK));
    }
    view.panel(&view.say("credits"), body, [])
}
