//! Going to the background and coming back, and the screen's safe area.

use bevy::{
    prelude::*,
    window::{AppLifecycle, WindowEvent},
};

use crate::game::{
    schedule::{Dialog, Screen, Stage, Staged},
    session::Session,
};

#[derive(Resource, Default, PartialEq, Eq)]
pub struct Lifecycle {
    pub suspended: bool,
}

/// How far notches and system bars reach in from the left, top, right and bottom, in physical pixels.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct SafeArea(pub [f32; 4]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Lifecycle>()
        .init_resource::<SafeArea>()
        .add_to(Stage::Input, follow);
}

/// A game with a clock comes back paused, so that the player is ready for it.
fn follow(
    mut events: MessageReader<WindowEvent>,
    mut lifecycle: ResMut<Lifecycle>,
    session: Option<Res<Session>>,
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
    mut commands: Commands,
) {
    for event in events.read() {
        let away = match event {
            WindowEvent::AppLifecycle(state) => {
                lifecycle.set_if_neq(Lifecycle {
                    suspended: matches!(state, AppLifecycle::WillSuspend | AppLifecycle::Suspended),
                });
                lifecycle.suspended
            }
            WindowEvent::WindowFocused(focus) => !focus.focused,
            WindowEvent::WindowOccluded(window) => window.occluded,
            _ => false,
        };
        if away
            && *screen == Screen::Level
            && *dialog == Dialog::None
            && session.as_ref().is_some_and(|session| session.is_timed())
        {
            commands.set_state_if_neq(Dialog::Pause);
        }
    }
}
