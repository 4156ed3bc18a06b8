//! Shards, beams, rings and floating points. None of it is ever awaited but the blasts themselves.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::random_range;

use super::{
    Pose,
    cast::{EFFECTS_DEPTH, Stagehand},
    geometry::place,
    motion::PixelsPerCell,
    particles::Particle,
};
use crate::{
    art::{Drawing, Icon, Look, Rgb},
    game::{
        look::{TextSize, color},
        messages::{Cue, Sound},
        tween::{ease, hump},
        ui::INK,
    },
    rules::{Blast, Cell, Color as Candy},
};

const GOLD: Color = Color::srgb(1.0, 0.93, 0.6);

impl Stagehand<'_, '_> {
    pub fn cue(&mut self, sound: Sound, delay: f32) {
        let delay = delay / self.speed();
        self.cues.write(Cue {
            delay,
            ..sound.into()
        });
    }

    fn particle(
        &mut self,
        icon: Icon,
        tint: Color,
        timing: (f32, f32),
        pose: impl Fn(f32) -> Pose + Send + Sync + 'static,
    ) {
        let (delay, seconds) = (timing.0 / self.speed(), timing.1 / self.speed());
        self.cast.particles.push(Particle {
            icon,
            tint,
            delay,
            seconds,
            pose: Box::new(pose),
        });
    }

    pub fn shards(&mut self, at: Vec2, tint: Color, delay: f32, count: u32) {
        let origin = Pose::new(at, EFFECTS_DEPTH);
        if !self.profile.settings.reduced_motion {
            self.particle(
                Icon::FxGlow,
                tint.mix(&Color::WHITE, 0.6),
                (delay, 0.25),
                move |t| origin.scaled(0.8 + t).faded(1.0 - t),
            );
        }
        for index in 0..count {
            let velocity =
                Vec2::from_angle((index as f32 + random_range(0.0..1.0)) / count as f32 * TAU)
                    * random_range(0.7..1.5)
                    - Vec2::Y * 0.6;
            let (size, spin) = (random_range(0.25..0.45), random_range(-8.0..8.0));
            let (icon, tint) = if index % 4 == 3 {
                (Icon::FxSpark, Color::WHITE)
            } else {
                (Icon::FxShard, tint)
            };
            self.particle(icon, tint, (delay, random_range(0.4..0.6)), move |t| Pose {
                offset: velocity * ease(EaseFunction::QuadraticOut, t) + Vec2::Y * 1.4 * t * t,
                angle: spin * t,
                ..origin.scaled(size * (1.0 - t * t))
            });
        }
    }

    pub fn ring(&mut self, at: Vec2, size: f32, (delay, seconds): (f32, f32)) {
        let pose = move |t: f32| {
            Pose::new(at, EFFECTS_DEPTH)
                .scaled(size * ease(EaseFunction::CubicOut, t))
                .faded(1.0 - t * t)
        };
        self.flash(
            self.pictures.tinted(Icon::FxRing, GOLD),
            false,
            (delay, seconds),
            pose,
        );
        if !self.profile.settings.reduced_motion {
            self.flash(
                self.pictures.tinted(Icon::FxGlow, GOLD),
                false,
                (delay, seconds),
                move |t| pose(t).faded(0.9 * (1.0 - t)),
            );
        }
    }

    /// Grows from `from` to `to` in `seconds`, then thins away.
    fn ray(
        &mut self,
        (from, to): (Vec2, Vec2),
        width: f32,
        tint: Color,
        (delay, seconds): (f32, f32),
    ) {
        const FADE: f32 = 0.22;
        let angle = (to - from).to_angle();
        self.flash(
            self.pictures.tinted(Icon::FxBeam, tint),
            false,
            (delay, seconds + FADE),
            move |t| {
                let time = t * (seconds + FADE);
                let (tip, left) = (
                    from.lerp(to, (time / seconds.max(0.001)).min(1.0)),
                    1.0 - ((time - seconds) / FADE).max(0.0),
                );
                Pose {
                    scale: Vec2::new(from.distance(tip), width * left),
                    angle,
                    ..Pose::new(from.midpoint(tip), EFFECTS_DEPTH)
                }
            },
        );
    }

    /// A trail of sparks from a Cross tap to a bean.
    pub fn ribbon(&mut self, from: Vec2, to: Vec2, candy: Candy) {
        let count = (from.distance(to) * 3.0) as u32;
        for step in 0..=count {
            let along = step as f32 / count.max(1) as f32;
            let pose = Pose {
                offset: Vec2::splat(0.08 * (step as f32 * 1.9).sin()),
                ..Pose::new(from.lerp(to, along), EFFECTS_DEPTH)
            };
            let (icon, tint) = if step % 2 == 0 {
                (Icon::FxGlow, color(Rgb::of(candy)))
            } else {
                (Icon::FxSpark, Color::WHITE)
            };
            self.particle(icon, tint, (0.1 * along, 0.4), move |t| {
                pose.scaled(0.7 * (1.0 - t * t))
            });
        }
    }

    pub fn miss(&mut self, cell: Cell) {
        let pose = Pose::new(place(cell), EFFECTS_DEPTH);
        self.flash(
            self.pictures
                .tinted(Icon::FxCell, Color::srgb(1.0, 0.15, 0.2)),
            false,
            (0.0, 0.5),
            move |t| pose.faded(0.85 * (1.0 - t * t)),
        );
        self.flash(
            self.pictures.sprite(Icon::Cross),
            false,
            (0.0, 0.5),
            move |t| Pose {
                depth: EFFECTS_DEPTH + 1.0,
                ..pose.scaled(hump(t).sqrt())
            },
        );
        self.cue(Sound::Miss, 0.0);
    }

    pub fn float(&mut self, text: String, at: Vec2, tint: Color, delay: f32) {
        let size = 0.5_f32.max(self.geometry.size.max_element() / 20.0);
        let label = (self.label(text), TextColor(tint));
        self.flash(label, false, (delay, self.theme.float), move |t| {
            let swell = ease(EaseFunction::BackOut, t * 4.0)
                * (1.0 - ease(EaseFunction::CubicIn, t * 5.0 - 4.0));
            Pose {
                offset: -Vec2::Y * ease(EaseFunction::QuadraticOut, t),
                ..Pose::new(at, EFFECTS_DEPTH + 5.0).scaled(size * swell)
            }
        });
    }

    /// Text one cell high.
    pub fn label(&self, text: String) -> impl Bundle + use<> {
        (
            self.fonts.font(&text, TextSize::ON_BOARD),
            Text2d(text),
            PixelsPerCell(TextSize::ON_BOARD.units()),
            bevy::sprite::Text2dShadow {
                offset: Vec2::new(2.0, -4.0),
                color: INK,
            },
        )
    }

    /// Shows a blast that starts after `delay`, and returns when it reaches each of its cells.
    pub fn blast(&mut self, from: Cell, blast: Blast, cells: &[Cell], delay: f32) -> Vec<f32> {
        let (origin, theme) = (place(from), self.theme.clone());
        let distances = || cells.iter().map(|&cell| place(cell).distance(origin));
        let reach = distances().fold(0.01, f32::max);
        let (sound, seconds) = match blast {
            Blast::Row | Blast::Column => {
                let way = if blast == Blast::Row {
                    Vec2::X
                } else {
                    Vec2::Y
                };
                for way in [way, -way] {
                    let length = cells
                        .iter()
                        .map(|&cell| (place(cell) - origin).dot(way))
                        .fold(0.0, f32::max)
                        + 0.5;
                    self.ray(
                        (origin, origin + way * length),
                        1.1,
                        GOLD,
                        (delay, length / theme.beam_speed),
                    );
                }
                (Sound::Stripe, reach / theme.beam_speed)
            }
            Blast::Square(steps) => {
                self.ring(
                    origin,
                    2.6 * f32::from(steps) + 1.6,
                    (delay, theme.ring * 2.5),
                );
                (Sound::Wrapped, theme.ring)
            }
            Blast::Everything => {
                self.ring(origin, 2.4 * reach, (delay, theme.arc * 2.5));
                (Sound::Rainbow, theme.arc * 1.5)
            }
            Blast::Take(candy) => {
                for (&cell, distance) in cells.iter().zip(distances()).take(60) {
                    let (end, half) = (place(cell), theme.arc * distance / reach / 2.0);
                    let bend =
                        origin.midpoint(end) + (end - origin).perp() * random_range(-0.2..0.2);
                    let tint = color(Rgb::of(candy)).mix(&Color::WHITE, 0.5);
                    self.ray((origin, bend), 0.35, tint, (delay, half));
                    self.ray((bend, end), 0.35, tint, (delay + half, half));
                }
                (Sound::Rainbow, theme.arc)
            }
            Blast::TakeOff => {
                self.ring(origin, 3.0, (delay, theme.ring * 2.0));
                (Sound::Bee, theme.ring / 2.0)
            }
            Blast::Flight { to } => {
                let (end, sprite) = (
                    place(to),
                    self.pictures
                        .sprite(Drawing::Colored(Look::Bee, Candy::Yellow)),
                );
                self.flash(sprite, true, (delay, theme.flight), move |t| {
                    let at = origin.lerp(end, ease(EaseFunction::SineInOut, t))
                        + Vec2::new(0.6 * (t * TAU).sin(), -1.5 * hump(t));
                    Pose {
                        angle: 0.3 * (t * 25.0).sin(),
                        ..Pose::new(at, EFFECTS_DEPTH + 2.0)
                            .scaled(1.0 + 0.5 * hump(t))
                            .faded((t * 20.0).min(1.0))
                    }
                });
                return vec![delay + theme.flight];
            }
            Blast::Hammer => {
                let swing = theme.flight * 0.7;
                self.flash(
                    self.pictures.sprite(Icon::BoosterHammer),
                    true,
                    (delay, swing),
                    move |t| {
                        let raised = 1.0 - ease(EaseFunction::BackIn, t);
                        Pose {
                            offset: Vec2::new(0.5, -0.3 - 0.6 * raised),
                            angle: 1.3 * raised - 0.7,
                            ..Pose::new(origin, EFFECTS_DEPTH + 2.0).scaled(1.6)
                        }
                    },
                );
                self.cue(Sound::Hammer, delay + swing);
                return vec![delay + swing];
            }
        };
        self.cue(sound, delay);
        distances()
            .map(|distance| delay + seconds * distance / reach)
            .collect()
    }
}
