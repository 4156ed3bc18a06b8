//! The settings.

use bevy::prelude::*;

use super::View;
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::Navigation,
        player::Setting,
        ui::{BLUE, Button, Element, GREEN, INK, row},
    },
};

pub fn panel(view: &View) -> Element {
    let settings = view.profile.settings;
    let line = |name: &str, control: Element| {
        row(
            6.0,
            [view.text(view.say(name), TextSize::Body, INK), control],
        )
        .spread()
        .wide()
    };
    let stepper = |name, value: String, setting: fn(i8) -> Setting| {
        let value = view
            .text(value, TextSize::Body, INK)
            .style(|node| node.width = px(54));
        line(
            name,
            row(
                2.0,
                [
                    view.round_button(Navigation::Change(setting(-1)), BLUE, Icon::IconMinus),
                    value,
                    view.round_button(Navigation::Change(setting(1)), BLUE, Icon::IconPlus),
                ],
            ),
        )
    };
    let switch = |name, on: bool, setting| {
        let knob =
            row(0.0, [])
                .size(32.0, 32.0)
                .shaded(Color::WHITE, Color::srgb(0.88, 0.85, 0.95), 16.0);
        let track = row(0.0, [knob])
            .size(74.0, 40.0)
            .filled(if on { GREEN } else { INK.with_alpha(0.35) }, 20.0)
            .padded(4.0, 0.0);
        let track = track.style(|node| {
            node.justify_content = if on {
                JustifyContent::End
            } else {
                JustifyContent::Start
            }
        });
        line(
            name,
            row(0.0, [track])
                .size(82.0, 48.0)
                .filled(Color::NONE, 24.0)
                .with(Button::new(Navigation::Change(setting))),
        )
    };
    let lines = [
        Some(line(
            "language",
            view.button(
                Navigation::Change(Setting::Language),
                BLUE,
                None,
                &view.say("language-name"),
            ),
        )),
        Some(stepper("music", settings.music.to_string(), Setting::Music)),
        Some(stepper(
            "effects",
            settings.effects.to_string(),
            Setting::Effects,
        )),
        Some(stepper(
            "speed",
            format!("{}%", settings.speed_percent),
            Setting::Speed,
        )),
        Some(switch("hints", settings.hints, Setting::Hints)),
        Some(switch("assist", settings.assist, Setting::Assist)),
        Some(switch(
            "reduced-motion",
            settings.reduced_motion,
            Setting::ReducedMotion,
        )),
        Some(switch("vibration", settings.vibration, Setting::Vibration)),
        cfg!(desktop).then(|| switch("full-screen", settings.full_screen, Setting::FullScreen)),
    ];
    view.panel(&view.say("settings"), lines.into_iter().flatten(), [])
}
