//! Works out when the game next needs a frame, and asks for it. It changes no setting of the app.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_tweening::TweenAnim;

#[cfg(web)]
use super::browser::Alarm;
#[cfg(not(web))]
use super::native::Alarm;
use crate::game::schedule::{Screen, Turn};

/// Shaders compile in the background, so the first frames may lack their sprites.
const AWAKE_AFTER_LAUNCH: Duration = Duration::from_secs(4);
const AWAKE_AFTER_WORK: Duration = Duration::from_millis(400);
/// Gamepads wake nothing, so they are polled.
const GAMEPAD_POLL: Duration = Duration::from_millis(40);

/// Systems say here, in each frame, when they next need one.
#[derive(Resource, Default)]
pub struct Wakefulness {
    /// The shortest delay that was asked for in this frame.
    next_frame_in: Option<Duration>,
    /// Until this long after the launch, one frame follows another.
    awake_until: Duration,
}

impl Wakefulness {
    pub fn stay_awake(&mut self) {
        self.wake_in(Duration::ZERO);
    }

    pub fn wake_in(&mut self, delay: Duration) {
        let asked_before = self.next_frame_in.unwrap_or(Duration::MAX);
        self.next_frame_in = Some(asked_before.min(delay));
    }

    pub(super) fn is_awake(&self, real: &Time<Real>) -> bool {
        real.elapsed() < self.awake_until
    }
}

/// The end of a frame, in order. They run only in an app with an event loop.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pacing {
    Plan,
    /// Empty, unless the app lets the game choose its update mode.
    ChooseMode,
    RequestRedraw,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Wakefulness>().init_resource::<Alarm>();
    app.configure_sets(
        Last,
        (Pacing::Plan, Pacing::ChooseMode, Pacing::RequestRedraw)
            .chain()
            .run_if(resource_exists::<WinitSettings>),
    );
    app.add_systems(
        Last,
        (
            (notice_work, plan_next_frame).chain().in_set(Pacing::Plan),
            request_redraw.in_set(Pacing::RequestRedraw),
        ),
    );
}

fn notice_work(
    mut wakefulness: ResMut<Wakefulness>,
    mut events: MessageReader<WindowEvent>,
    screen: Res<State<Screen>>,
    turn: Option<Res<State<Turn>>>,
    tweens: Query<(), With<TweenAnim>>,
    changed: Query<(), Or<(Changed<Sprite>, Changed<Node>)>>,
    gamepads: Query<(), With<Gamepad>>,
) {
    for event in events.read() {
        // Raw mouse motion also arrives while the pointer is over other windows.
        if !matches!(event, WindowEvent::MouseMotion(_)) {
            wakefulness.stay_awake();
        }
    }
    let is_mid_turn = turn.is_some_and(|turn| turn.is_under_way());
    if is_mid_turn || *screen == Screen::Loading || !tweens.is_empty() || !changed.is_empty() {
        wakefulness.stay_awake();
    }
    if !gamepads.is_empty() {
        wakefulness.wake_in(GAMEPAD_POLL);
    }
}

fn plan_next_frame(mut wakefulness: ResMut<Wakefulness>, alarm: Res<Alarm>, real: Res<Time<Real>>) {
    let delay = wakefulness.next_frame_in.take().unwrap_or(Duration::MAX);
    if delay.is_zero() {
        wakefulness.awake_until = (real.elapsed() + AWAKE_AFTER_WORK).max(AWAKE_AFTER_LAUNCH);
    }
    if !wakefulness.is_awake(&real) {
        alarm.set(delay);
    }
}

/// Keeps the game moving in a host that draws only when it is asked to.
fn request_redraw(
    wakefulness: Res<Wakefulness>,
    real: Res<Time<Real>>,
    settings: Res<WinitSettings>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if wakefulness.is_awake(&real) && settings.focused_mode != UpdateMode::Continuous {
        redraws.write(RequestRedraw);
    }
}
