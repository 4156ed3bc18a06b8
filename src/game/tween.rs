//! Tweens as plain functions of time, for the board and the interface alike.
//!
//! Wherever a curve is written, `t` is its progress: 0 at the start and 1 at the end.

use std::time::Duration;

use bevy::{ecs::component::Mutable, prelude::*};
use bevy_tweening::{Lens, Tween, TweenAnim};

/// `bevy_tweening` never applies a tween of no length, so each lasts at least this long.
const SHORTEST_SECONDS: f32 = 0.001;

/// A delay and then a curve, as one lens.
struct DelayedCurve<T> {
    delay: f32,
    seconds: f32,
    value: Box<dyn Fn(f32) -> T + Send + Sync>,
}

impl<T: Component<Mutability = Mutable>> Lens<T> for DelayedCurve<T> {
    fn lerp(&mut self, mut target: Mut<T>, ratio: f32) {
        let total = self.delay + self.seconds;
        let elapsed = ratio * total;
        // Rounding must not leave the last value short of the end.
        let progress = if elapsed >= total {
            1.0
        } else {
            ((elapsed - self.delay) / self.seconds).clamp(0.0, 1.0)
        };
        *target = (self.value)(progress);
    }
}

/// A tween that holds `value(0)` for `delay` seconds, and then goes to `value(1)` in `seconds`.
/// Both pass `speed` times as fast. Insert the pair on an entity to play it.
pub fn tween<T>(
    delay: f32,
    seconds: f32,
    speed: f32,
    value: impl Fn(f32) -> T + Send + Sync + 'static,
) -> (T, TweenAnim)
where
    T: Component<Mutability = Mutable>,
{
    let seconds = seconds.max(SHORTEST_SECONDS);
    let first = value(0.0);
    let curve = DelayedCurve {
        delay,
        seconds,
        value: Box::new(value),
    };
    let duration = Duration::from_secs_f32(delay + seconds);
    let tween = Tween::new(EaseFunction::Linear, duration, curve);
    (first, TweenAnim::new(tween).with_speed(speed.into()))
}

/// An easing curve's value. A `t` below 0 or above 1 counts as that end.
pub fn ease(function: EaseFunction, t: f32) -> f32 {
    function.sample_clamped(t)
}

/// A parabola that is 0 at both ends and 1 in the middle.
pub fn hump(t: f32) -> f32 {
    (4.0 * t * (1.0 - t)).max(0.0)
}
