//! Going to the background and coming back, and the screen's safe area.

use bevy::{
    prelude::*,
    window::{AppLifecycle, WindowEvent},
};

use crate::game::schedule::{Step, Stepped};

/// Whether a phone has put the game in the background.
#[derive(Resource, Default, PartialEq, Eq)]
pub struct Lifecycle {
    pub suspended: bool,
}

impl From<AppLifecycle> for Lifecycle {
    fn from(state: AppLifecycle) -> Self {
        Self {
            suspended: matches!(state, AppLifecycle::WillSuspend | AppLifecycle::Suspended),
        }
    }
}

/// How far notches and system bars reach into the window. The interface keeps clear of them.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct SafeArea(
    /// From the left, top, right and bottom, in physical pixels.
    pub [f32; 4],
);

pub fn plugin(app: &mut App) {
    app.init_resource::<Lifecycle>()
        .init_resource::<SafeArea>()
        .add_step(Step::FollowLifecycle, follow_lifecycle);
}

fn follow_lifecycle(mut events: MessageReader<WindowEvent>, mut lifecycle: ResMut<Lifecycle>) {
    for event in events.read() {
        if let WindowEvent::AppLifecycle(state) = event {
            lifecycle.set_if_neq(Lifecycle::from(*state));
        }
    }
}
