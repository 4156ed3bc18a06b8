//! An idle game draws no frames.

use std::{
    sync::mpsc::{RecvTimeoutError, Sender, channel},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_tweening::TweenAnim;

use super::Waker;
use crate::game::schedule::{Screen, Turn};

/// Shaders compile in the background, so the first frames may lack their sprites.
const AFTER_LAUNCH: Duration = Duration::from_secs(4);
const AFTER_WORK: Duration = Duration::from_millis(400);
/// Gamepads wake nothing, so they are polled.
const GAMEPAD_POLL: Duration = Duration::from_millis(40);
/// Bevy draws a frame whenever the mode changes, so this never does, and an [`Alarm`] ends shorter sleeps.
const ASLEEP: UpdateMode = UpdateMode::Reactive {
    wait: Duration::from_secs(3600),
    react_to_device_events: false,
    react_to_user_events: true,
    react_to_window_events: true,
};
/// The most that one frame moves the game on: little after a sleep, or a new tween would be skipped.
const STEP_ON_WAKING: Duration = Duration::from_millis(16);
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// Systems say here, each frame, when they next need one.
#[derive(Resource, Default)]
pub struct Wakefulness(Option<Duration>);

impl Wakefulness {
    pub fn stay_awake(&mut self) {
        self.0 = Some(Duration::ZERO);
    }

    pub fn wake_in(&mut self, delay: Duration) {
        self.0 = Some(self.0.map_or(delay, |sooner| sooner.min(delay)));
    }
}

/// Wakes the game after the last delay that it was sent.
#[derive(Resource)]
struct Alarm(Sender<Duration>);

impl FromWorld for Alarm {
    fn from_world(world: &mut World) -> Self {
        let waker = Waker::from_world(world);
        let (sender, delays) = channel();
        std::thread::spawn(move || {
            let mut delay = Duration::MAX;
            loop {
                delay = match delays.recv_timeout(delay) {
                    Ok(new_delay) => new_delay,
                    Err(RecvTimeoutError::Timeout) => {
                        waker.wake();
                        Duration::MAX
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self(sender)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Wakefulness>().init_resource::<Alarm>();
    app.add_systems(
        First,
        read_the_clock
            .before(TimeSystems)
            .run_if(resource_exists::<WinitSettings>),
    );
    app.add_systems(
        Last,
        (notice_work, choose_mode)
            .chain()
            .run_if(resource_exists::<WinitSettings>),
    );
}

/// Bevy dates a frame by when the last one was drawn. The sleep would then fall in the second frame after waking,
/// in the middle of the animation that the first began.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    if matches!(
        *strategy,
        TimeUpdateStrategy::Automatic | TimeUpdateStrategy::ManualInstant(_)
    ) {
        *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
    }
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
    // Raw mouse motion also arrives while the pointer is over other windows.
    let touched = events
        .read()
        .filter(|event| !matches!(event, WindowEvent::MouseMotion(_)))
        .count()
        > 0;
    let mid_turn = turn.is_some_and(|turn| turn.is_under_way());
    if touched
        || mid_turn
        || *screen == Screen::Loading
        || !tweens.is_empty()
        || !changed.is_empty()
    {
        wakefulness.stay_awake();
    }
    if !gamepads.is_empty() {
        wakefulness.wake_in(GAMEPAD_POLL);
    }
}

fn choose_mode(
    mut wakefulness: ResMut<Wakefulness>,
    mut settings: ResMut<WinitSettings>,
    alarm: Res<Alarm>,
    real: Res<Time<Real>>,
    mut time: ResMut<Time<Virtual>>,
    mut busy_until: Local<Duration>,
) {
    let wait = wakefulness.0.take().unwrap_or(Duration::MAX);
    if wait.is_zero() {
        *busy_until = (real.elapsed() + AFTER_WORK).max(AFTER_LAUNCH);
    }
    let awake = real.elapsed() < *busy_until;
    if !awake {
        alarm
            .0
            .send(wait)
            .expect("the alarm's thread lives as long as the game");
    }
    settings.focused_mode = if awake {
        UpdateMode::Continuous
    } else {
        ASLEEP
    };
    settings.unfocused_mode = settings.focused_mode;
    time.set_max_delta(if awake { LONGEST_STEP } else { STEP_ON_WAKING });
}
