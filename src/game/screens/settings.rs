//! The settings: a line for each, with its name and its control.

use bevy::prelude::*;

use super::view::View;
use crate::{
    art::Icon,
    game::{
        look::TextSize,
        messages::{Errand, Navigation},
        player::Setting,
        ui::{BLUE, Button, Element, GREEN, INK, column, row},
    },
};

const KNOB_SHADE: Color = Color::srgb(0.88, 0.85, 0.95);

pub fn panel(view: &View) -> Element {
    let settings = view.profile.settings;
    let music = stepper(view, Setting::Music, settings.music.to_string());
    let effects = stepper(view, Setting::Effects, settings.effects.to_string());
    let speed = stepper(view, Setting::Speed, format!("{}%", settings.speed_percent));
    let reduced_motion = switch(Setting::ReducedMotion, settings.reduced_motion);
    let mut lines = vec![
        line(view, "language", language_button(view)),
        line(view, "music", music),
        line(view, "effects", effects),
        line(view, "speed", speed),
        line(view, "hints", switch(Setting::Hints, settings.hints)),
        line(view, "assist", switch(Setting::Assist, settings.assist)),
        line(view, "reduced-motion", reduced_motion),
        line(
            view,
            "vibration",
            switch(Setting::Vibration, settings.vibration),
        ),
    ];
    if cfg!(desktop) {
        let full_screen = switch(Setting::FullScreen, settings.full_screen);
        lines.push(line(view, "full-screen", full_screen));
    }
    // They stay in sight below the lines, which scroll in a low window.
    let buttons = view.exchange.is_some().then(|| progress_buttons(view));
    view.panel(&view.say("settings"), lines, buttons)
}

fn line(view: &View, name_id: &str, control: Element) -> Element {
    let name = view.text(view.say(name_id), TextSize::Body, INK);
    row(6.0, [name, control]).spread().wide()
}

fn progress_buttons(view: &View) -> Element {
    let export = view.button(
        Navigation::Run(Errand::Export),
        BLUE,
        None,
        &view.say("export"),
    );
    let import = view.button(
        Navigation::Run(Errand::Import),
        BLUE,
        None,
        &view.say("import"),
    );
    let about = view.text(view.say("progress-about"), TextSize::Caption, INK);
    column(4.0, [about, row(10.0, [export, import])]).wide()
}

fn language_button(view: &View) -> Element {
    let action = Navigation::Change(Setting::Language);
    view.button(action, BLUE, None, &view.say("language-name"))
}

/// A value between a minus and a plus. `change_by` makes the change for so many steps.
fn stepper(view: &View, change_by: fn(i8) -> Setting, value: String) -> Element {
    let less = view.round_button(Navigation::Change(change_by(-1)), BLUE, Icon::IconMinus);
    let value = view.text(value, TextSize::Body, INK).width(px(54));
    let more = view.round_button(Navigation::Change(change_by(1)), BLUE, Icon::IconPlus);
    row(2.0, [less, value, more])
}

fn switch(setting: Setting, is_on: bool) -> Element {
    let knob = Element::empty()
        .size(32.0, 32.0)
        .shaded(Color::WHITE, KNOB_SHADE, 16.0);
    let (color, knob_side) = if is_on {
        (GREEN, JustifyContent::End)
    } else {
        (INK.with_alpha(0.35), JustifyContent::Start)
    };
    let track = row(0.0, [knob])
        .size(74.0, 40.0)
        .filled(color, 20.0)
        .padded(4.0, 0.0)
        .justified(knob_side);
    // The button is larger than the track, to be as tall as a finger.
    row(0.0, [track])
        .size(82.0, 48.0)
        .filled(Color::NONE, 24.0)
        .with(Button::new(Navigation::Change(setting)))
}
