//! Shards, rings, rays and floating points. They belong to no cell, and no turn waits for them.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*, sprite::Text2dShadow};
use rand::random_range;

use super::{
    animator::{Animator, Pacing, Timing},
    geometry::{Geometry, centre_of},
    particles::{Particle, ParticleQueue},
    pose::{Motion, Pose, depth},
    projection::{PixelsPerCell, Shake},
};
use crate::{
    art::{Icon, Rgb},
    game::{
        look::{Fonts, Pictures, TextSize, color},
        tween::{ease, hump, tween},
        ui::INK,
    },
    rules::{Cell, Color as Candy},
};

pub const PALE_GOLD: Color = Color::srgb(1.0, 0.93, 0.6);
const MISS_COLOR: Color = Color::srgb(1.0, 0.15, 0.2);

const MISS_SECONDS: f32 = 0.5;
const RAY_FADE_SECONDS: f32 = 0.22;
const SHAKE_SECONDS: f32 = 0.3;
const SPARKS_PER_CELL: f32 = 3.0;

/// A straight beam of light, in cells.
pub struct Ray {
    pub from: Vec2,
    pub to: Vec2,
    pub width: f32,
    pub tint: Color,
}

/// Text that is one cell high at a scale of 1.
pub fn label(fonts: &Fonts, text: String) -> impl Bundle + use<> {
    (
        fonts.font(&text, TextSize::ON_BOARD),
        Text2d(text),
        PixelsPerCell(TextSize::ON_BOARD.units()),
        Text2dShadow {
            offset: Vec2::new(2.0, -4.0),
            color: INK,
        },
    )
}

#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    pub animator: Animator<'w, 's>,
    pub pictures: Res<'w, Pictures>,
    pub geometry: Res<'w, Geometry>,
    fonts: Res<'w, Fonts>,
    particles: ResMut<'w, ParticleQueue>,
    shake: Single<'w, 's, Entity, With<Shake>>,
}

impl Effects<'_, '_> {
    /// Queues a sprite that may be dropped if the board is crowded.
    fn particle(&mut self, icon: Icon, tint: Color, timing: Timing, motion: impl Motion) {
        let speed = self.animator.speed();
        self.particles.push(Particle {
            icon,
            tint,
            timing: Timing::after(timing.delay / speed, timing.seconds / speed),
            motion: Box::new(motion),
        });
    }

    /// Spawns a sprite that is always shown.
    fn flash(&mut self, icon: Icon, tint: Color, timing: Timing, motion: impl Motion) {
        let sprite = self.pictures.tinted(icon, tint);
        self.animator
            .spawn_transient(sprite, Pacing::Background, timing, motion);
    }

    /// A glow, and `count` shards that fly out all round it and fall. Every fourth is a spark.
    pub fn shards(&mut self, at: Vec2, tint: Color, delay: f32, count: u32) {
        let origin = Pose::new(at, depth::EFFECT);
        if !self.animator.reduces_motion() {
            let pale = tint.mix(&Color::WHITE, 0.6);
            let glow = move |t: f32| origin.scaled(0.8 + t).with_alpha(1.0 - t);
            self.particle(Icon::FxGlow, pale, Timing::after(delay, 0.25), glow);
        }
        for index in 0..count {
            let heading = (index as f32 + random_range(0.0..1.0)) / count as f32 * TAU;
            let speed: f32 = random_range(0.7..1.5);
            let velocity = Vec2::from_angle(heading) * speed - Vec2::Y * 0.6;
            let size: f32 = random_range(0.25..0.45);
            let spin: f32 = random_range(-8.0..8.0);
            let timing = Timing::after(delay, random_range(0.4..0.6));
            let fly = move |t: f32| Pose {
                offset: velocity * ease(EaseFunction::QuadraticOut, t) + Vec2::Y * 1.4 * t * t,
                angle: spin * t,
                ..origin.scaled(size * (1.0 - t * t))
            };
            if index % 4 == 3 {
                self.particle(Icon::FxSpark, Color::WHITE, timing, fly);
            } else {
                self.particle(Icon::FxShard, tint, timing, fly);
            }
        }
    }

    /// A ring that spreads until it is `size` cells across.
    pub fn ring(&mut self, at: Vec2, size: f32, timing: Timing) {
        let spread = move |t: f32| {
            Pose::new(at, depth::EFFECT).scaled(size * ease(EaseFunction::CubicOut, t))
        };
        self.flash(Icon::FxRing, PALE_GOLD, timing, move |t| {
            spread(t).with_alpha(1.0 - t * t)
        });
        if !self.animator.reduces_motion() {
            self.flash(Icon::FxGlow, PALE_GOLD, timing, move |t| {
                spread(t).with_alpha(0.9 * (1.0 - t))
            });
        }
    }

    /// A ray grows to its length within `growth`, and then thins away.
    pub fn ray(&mut self, ray: Ray, growth: Timing) {
        let angle = (ray.to - ray.from).to_angle();
        let timing = Timing::after(growth.delay, growth.seconds + RAY_FADE_SECONDS);
        self.flash(Icon::FxBeam, ray.tint, timing, move |t: f32| {
            let elapsed = t * timing.seconds;
            let grown = (elapsed / growth.seconds.max(0.001)).min(1.0);
            let thinned = ((elapsed - growth.seconds) / RAY_FADE_SECONDS).max(0.0);
            let tip = ray.from.lerp(ray.to, grown);
            Pose {
                scale: Vec2::new(ray.from.distance(tip), ray.width * (1.0 - thinned)),
                angle,
                ..Pose::new(ray.from.midpoint(tip), depth::EFFECT)
            }
        });
    }

    /// A trail of sparks from a Cross tap to a bean.
    pub fn spark_trail(&mut self, from: Vec2, to: Vec2, candy: Candy) {
        let count = (from.distance(to) * SPARKS_PER_CELL) as u32;
        for index in 0..=count {
            let along = index as f32 / count.max(1) as f32;
            let pose = Pose {
                offset: Vec2::splat(0.08 * (index as f32 * 1.9).sin()),
                ..Pose::new(from.lerp(to, along), depth::EFFECT)
            };
            let timing = Timing::after(0.1 * along, 0.4);
            let shrink = move |t: f32| pose.scaled(0.7 * (1.0 - t * t));
            if index % 2 == 0 {
                self.particle(Icon::FxGlow, color(Rgb::of(candy)), timing, shrink);
            } else {
                self.particle(Icon::FxSpark, Color::WHITE, timing, shrink);
            }
        }
    }

    /// Marks a Cross tap that missed.
    pub fn cross_out(&mut self, cell: Cell) {
        let centre = centre_of(cell);
        let timing = Timing::now(MISS_SECONDS);
        self.flash(Icon::FxCell, MISS_COLOR, timing, move |t: f32| {
            Pose::new(centre, depth::EFFECT).with_alpha(0.85 * (1.0 - t * t))
        });
        self.flash(Icon::Cross, Color::WHITE, timing, move |t| {
            Pose::new(centre, depth::OVER_EFFECT).scaled(hump(t).sqrt())
        });
    }

    /// Text that swells, rises by a cell and shrinks away.
    pub fn floating_text(&mut self, text: String, at: Vec2, tint: Color) {
        // It takes more cells on a large board, where they are small.
        let size = (self.geometry.size.max_element() / 20.0).max(0.5);
        let label = (label(&self.fonts, text), TextColor(tint));
        let timing = Timing::now(self.animator.theme.float);
        let rise = move |t: f32| {
            let swell = ease(EaseFunction::BackOut, t * 4.0)
                * (1.0 - ease(EaseFunction::CubicIn, t * 5.0 - 4.0));
            Pose {
                offset: -Vec2::Y * ease(EaseFunction::QuadraticOut, t),
                ..Pose::new(at, depth::FLOATING_TEXT).scaled(size * swell)
            }
        };
        self.animator
            .spawn_transient(label, Pacing::Background, timing, rise);
    }

    /// Shakes the whole board, for the same time at any speed of play.
    pub fn shake_board(&mut self) {
        if self.animator.reduces_motion() {
            return;
        }
        let reach = self.animator.theme.shake;
        let shaking = tween(0.0, SHAKE_SECONDS, 1.0, move |t| {
            Shake(Vec2::new((t * 40.0).sin(), (t * 31.0).sin()) * reach * (1.0 - t))
        });
        self.animator.commands.entity(*self.shake).insert(shaking);
    }
}
