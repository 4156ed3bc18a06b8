//! A game with a clock pauses when the player goes away, so that they are ready when it goes on.

use bevy::{prelude::*, window::WindowEvent};

use crate::game::{
    runtime::Lifecycle,
    schedule::{Dialog, Step, Stepped},
    session::Session,
};

pub fn plugin(app: &mut App) {
    app.add_step(Step::PauseWhenAway, pause_when_away);
}

fn means_away(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::AppLifecycle(state) => Lifecycle::from(*state).suspended,
        WindowEvent::WindowFocused(focus) => !focus.focused,
        WindowEvent::WindowOccluded(window) => window.occluded,
        _ => false,
    }
}

fn pause_when_away(
    mut events: MessageReader<WindowEvent>,
    session: Option<Res<Session>>,
    dialog: Res<State<Dialog>>,
    mut commands: Commands,
) {
    let clock_runs = *dialog == Dialog::None && session.is_some_and(|session| session.is_timed());
    for event in events.read() {
        if clock_runs && means_away(event) {
            commands.set_state_if_neq(Dialog::Pause);
        }
    }
}
