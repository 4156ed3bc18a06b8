//! Tweens as plain functions of time, for the board and the interface alike.

use std::time::Duration;

use bevy::{ecs::component::Mutable, prelude::*};
use bevy_tweening::{Lens, Tween, TweenAnim};

/// A value as a function of the seconds since its tween began.
struct Timeline<T>(f32, Box<dyn Fn(f32) -> T + Send + Sync>);

impl<T: Component<Mutability = Mutable>> Lens<T> for Timeline<T> {
    fn lerp(&mut self, mut target: Mut<T>, ratio: f32) {
        *target = self.1(ratio * self.0);
    }
}

/// A tween that holds `value(0)` for `delay` seconds, and then goes to `value(1)` in `seconds`.
pub fn tween<T>(
    delay: f32,
    seconds: f32,
    speed: f32,
    value: impl Fn(f32) -> T + Send + Sync + 'static,
) -> (T, TweenAnim)
where
    T: Component<Mutability = Mutable>,
{
    // A tween of no length would never apply.
    let seconds = seconds.max(0.001);
    let total = delay + seconds;
    let first = value(0.0);
    let at = move |time: f32| {
        value(if time >= total {
            1.0
        } else {
            ((time - delay) / seconds).clamp(0.0, 1.0)
        })
    };
    let tween = Tween::new(
        EaseFunction::Linear,
        Duration::from_secs_f32(total),
        Timeline(total, Box::new(at)),
    );
    (first, TweenAnim::new(tween).with_speed(speed.into()))
}

pub fn ease(function: EaseFunction, t: f32) -> f32 {
    function.sample_clamped(t)
}

/// 0 at both ends and 1 in the middle.
pub fn hump(t: f32) -> f32 {
    (4.0 * t * (1.0 - t)).max(0.0)
}
