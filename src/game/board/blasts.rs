//! What each kind of blast looks like, and how soon it reaches each of its cells.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::random_range;

use super::{
    animator::{Pacing, Timing},
    effects::{Effects, PALE_GOLD, Ray},
    geometry::centre_of,
    pose::{Pose, depth},
};
use crate::{
    art::{Drawing, Icon, Look, Rgb},
    game::{
        look::color,
        messages::Sound,
        tween::{ease, hump},
    },
    rules::{Blast, Cell, Color as Candy},
};

/// A Rainbow draws lightning to no more cells than this.
const MOST_BOLTS: usize = 60;
/// In cells.
const STRIPE_WIDTH: f32 = 1.1;
const BOLT_WIDTH: f32 = 0.35;

/// Where and when a blast goes off, and what it hits.
struct Spread<'a> {
    origin: Vec2,
    delay: f32,
    cells: &'a [Cell],
    /// The distance to the furthest cell. It is never 0.
    reach: f32,
}

/// Shows a blast that starts after `delay`, and returns when it reaches each of its cells.
pub fn show(
    effects: &mut Effects,
    from: Cell,
    blast: Blast,
    cells: &[Cell],
    delay: f32,
) -> Vec<f32> {
    let origin = centre_of(from);
    let distances = cells.iter().map(|&cell| centre_of(cell).distance(origin));
    let reach = distances.clone().fold(0.01, f32::max);
    let spread = Spread {
        origin,
        delay,
        cells,
        reach,
    };
    let theme = effects.animator.theme.clone();
    let (sound, seconds_to_furthest) = match blast {
        Blast::Row | Blast::Column => {
            let axis = if blast == Blast::Row {
                Vec2::X
            } else {
                Vec2::Y
            };
            stripe_beam(effects, &spread, axis);
            stripe_beam(effects, &spread, -axis);
            (Sound::Stripe, reach / theme.beam_speed)
        }
        Blast::Square(steps) => {
            let size = 2.6 * f32::from(steps) + 1.6;
            effects.ring(origin, size, Timing::after(delay, theme.ring * 2.5));
            (Sound::Wrapped, theme.ring)
        }
        Blast::Everything => {
            effects.ring(origin, 2.4 * reach, Timing::after(delay, theme.arc * 2.5));
            (Sound::Rainbow, theme.arc * 1.5)
        }
        Blast::Take(candy) => {
            lightning(effects, &spread, candy);
            (Sound::Rainbow, theme.arc)
        }
        Blast::TakeOff => {
            effects.ring(origin, 3.0, Timing::after(delay, theme.ring * 2.0));
            (Sound::Bee, theme.ring / 2.0)
        }
        Blast::Flight { to } => {
            let flight = Timing::after(delay, theme.flight);
            fly_bee(effects, origin, centre_of(to), flight);
            return vec![flight.end()];
        }
        Blast::Hammer => {
            let swing = Timing::after(delay, theme.flight * 0.7);
            swing_hammer(effects, origin, swing);
            return vec![swing.end()];
        }
    };
    effects.animator.play_sound(sound, delay);
    distances
        .map(|distance| delay + seconds_to_furthest * distance / reach)
        .collect()
}

/// A beam in one direction, to the far edge of the last cell that is hit there.
fn stripe_beam(effects: &mut Effects, spread: &Spread, direction: Vec2) {
    let furthest = spread
        .cells
        .iter()
        .map(|&cell| (centre_of(cell) - spread.origin).dot(direction))
        .fold(0.0, f32::max);
    let length = furthest + 0.5;
    let ray = Ray {
        from: spread.origin,
        to: spread.origin + direction * length,
        width: STRIPE_WIDTH,
        tint: PALE_GOLD,
    };
    let seconds = length / effects.animator.theme.beam_speed;
    effects.ray(ray, Timing::after(spread.delay, seconds));
}

/// A bolt to each cell, made of two rays that meet at a random bend.
fn lightning(effects: &mut Effects, spread: &Spread, candy: Candy) {
    let origin = spread.origin;
    let tint = color(Rgb::of(candy)).mix(&Color::WHITE, 0.5);
    let bolt = |from, to| Ray {
        from,
        to,
        width: BOLT_WIDTH,
        tint,
    };
    for &cell in spread.cells.iter().take(MOST_BOLTS) {
        let end = centre_of(cell);
        let bend = origin.midpoint(end) + (end - origin).perp() * random_range(-0.2..0.2);
        let seconds = effects.animator.theme.arc * end.distance(origin) / spread.reach;
        let first_half = Timing::after(spread.delay, seconds / 2.0);
        let second_half = Timing::after(first_half.end(), seconds / 2.0);
        effects.ray(bolt(origin, bend), first_half);
        effects.ray(bolt(bend, end), second_half);
    }
}

fn fly_bee(effects: &mut Effects, from: Vec2, to: Vec2, timing: Timing) {
    let drawing = Drawing::Colored(Look::Bee, Candy::Yellow);
    let bee = effects.pictures.sprite(drawing);
    let fly = move |t: f32| {
        let detour = Vec2::new(0.6 * (t * TAU).sin(), -1.5 * hump(t));
        let at = from.lerp(to, ease(EaseFunction::SineInOut, t)) + detour;
        Pose {
            angle: 0.3 * (t * 25.0).sin(),
            ..Pose::new(at, depth::STRIKER)
                .scaled(1.0 + 0.5 * hump(t))
                .with_alpha((t * 20.0).min(1.0))
        }
    };
    effects
        .animator
        .spawn_transient(bee, Pacing::HoldsTurn, timing, fly);
}

fn swing_hammer(effects: &mut Effects, at: Vec2, timing: Timing) {
    let hammer = effects.pictures.sprite(Icon::BoosterHammer);
    let animator = &mut effects.animator;
    animator.spawn_transient(hammer, Pacing::HoldsTurn, timing, move |t| {
        let raised = 1.0 - ease(EaseFunction::BackIn, t);
        Pose {
            offset: Vec2::new(0.5, -0.3 - 0.6 * raised),
            angle: 1.3 * raised - 0.7,
            ..Pose::new(at, depth::STRIKER).scaled(1.6)
        }
    });
    animator.play_sound(Sound::Hammer, timing.end());
}
