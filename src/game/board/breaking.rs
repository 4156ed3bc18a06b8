//! How pieces and layers leave the board.

use bevy::prelude::*;

use super::{
    Layer, Pose,
    cast::{EFFECTS_DEPTH, Stagehand},
    geometry::place,
};
use crate::{
    art::{Drawing, Rgb},
    game::{look::color, messages::Sound, tween::ease},
    rules::{Block, Cell, Cover, Goal, Mode, Pattern, Piece, Target, Tile},
};

fn tint_of(piece: Piece) -> Color {
    piece.color().map_or(
        if piece == Piece::Swirl {
            Color::srgb(0.2, 0.15, 0.25)
        } else {
            Color::srgb(1.0, 0.85, 0.4)
        },
        |candy| color(Rgb::of(candy)),
    )
}

impl Stagehand<'_, '_> {
    /// The old layer breaks away over the new one.
    pub fn strip(
        &mut self,
        cell: Cell,
        before: &Tile,
        after: &Tile,
        delay: f32,
        counters: &[(Goal, Vec2)],
    ) {
        let over = match (before.cover, before.block) {
            (Some(Cover::Ice(_)), _) => (Sound::Ice, Target::Ice, 0xbfefff),
            (Some(Cover::Lock), _) => (Sound::Lock, Target::Lock, 0xc9c9d9),
            (_, Some(Block::Chocolate)) => (Sound::Chocolate, Target::Chocolate, 0x6b3a1e),
            _ => (Sound::Frosting, Target::Frosting, 0xfff0e0),
        };
        let layers = [
            (
                Layer::Over,
                Drawing::over(before),
                Drawing::over(after),
                over,
            ),
            (
                Layer::Jelly,
                Drawing::under(before),
                Drawing::under(after),
                (Sound::Jelly, Target::Jelly, 0xff7ac0),
            ),
        ];
        for (layer, old, new, (sound, target, tint)) in
            layers.into_iter().filter(|(_, old, new, _)| old != new)
        {
            let rest = self.rest(cell, layer);
            if let Some(entity) = self.retire(cell, layer) {
                self.animate(
                    entity,
                    self.holds_up_play(),
                    (delay, self.theme.clear),
                    move |t| Pose {
                        depth: rest.depth + 0.5,
                        ..rest.scaled(1.0 + 0.25 * t).faded(1.0 - t * t)
                    },
                );
            }
            match (new, old) {
                (Some(new), _) => _ = self.show(cell, layer, new),
                (None, Some(old)) => self.send_to_counter(
                    old,
                    rest.at,
                    delay,
                    |goal| goal == Goal::Clear(target),
                    counters,
                ),
                (None, None) => {}
            }
            self.shards(rest.at, color(Rgb::hex(tint)), delay, 4);
            self.cue(sound, delay);
        }
    }

    fn holds_up_play(&self) -> bool {
        self.session.level.setup().mode != Mode::Cross
    }

    pub fn remove(
        &mut self,
        cell: Cell,
        piece: Piece,
        delay: f32,
        gathers_at: Option<Cell>,
        counters: &[(Goal, Vec2)],
    ) {
        let Some(entity) = self.retire(cell, Layer::Piece) else {
            return;
        };
        let rest = self.rest(cell, Layer::Piece);
        if !self.holds_up_play() {
            let (aside, drop) = (
                rand::random_range(-2.0..2.0),
                self.geometry.size.max_element() + 6.0,
            );
            self.animate(entity, false, (0.1, self.theme.drop_off), move |t| Pose {
                offset: Vec2::new(aside * t, (drop + 7.0) * t * t - 7.0 * t),
                angle: 2.0 * aside * t,
                depth: EFFECTS_DEPTH + 1.0,
                ..rest.scaled(1.0 + 0.5 * ease(EaseFunction::CubicOut, t * 3.0))
            });
        } else if let Some(host) = gathers_at {
            self.animate(entity, true, (delay, self.theme.gather), move |t| {
                rest.moved(rest.at.lerp(place(host), ease(EaseFunction::BackIn, t)))
                    .scaled(1.0 - 0.3 * t)
            });
        } else {
            self.animate(entity, true, (delay, self.theme.clear), move |t| {
                rest.scaled(
                    (1.0 + 0.9 * t) * (1.0 - ease(EaseFunction::QuadraticIn, 1.6 * t - 0.6)),
                )
            });
            self.shards(rest.at, tint_of(piece), delay + self.theme.clear * 0.4, 5);
        }
        if piece == Piece::Swirl {
            self.cue(Sound::Swirl, delay);
        }
        let wants = |goal| match goal {
            Goal::Collect(candy, _) => piece.color() == Some(candy),
            Goal::Clear(target) => target.is(Pattern::Exact(piece)),
            Goal::Fire(power, _) => piece.power() == Some(power),
            _ => false,
        };
        self.send_to_counter(
            Drawing::piece(piece, self.session.level.setup().mode),
            rest.at,
            delay,
            wants,
            counters,
        );
    }

    fn send_to_counter(
        &mut self,
        drawing: Drawing,
        from: Vec2,
        delay: f32,
        wants: impl Fn(Goal) -> bool,
        counters: &[(Goal, Vec2)],
    ) {
        let Some(&(_, to)) = counters.iter().find(|&&(goal, _)| wants(goal)) else {
            return;
        };
        let timing = (
            delay + self.theme.clear / 2.0,
            self.theme.to_goal * rand::random_range(0.85..1.15),
        );
        self.flash(self.pictures.sprite(drawing), false, timing, move |t| {
            Pose::new(
                from.lerp(to, ease(EaseFunction::BackIn, t)),
                EFFECTS_DEPTH + 3.0,
            )
            .scaled(0.9 - 0.3 * t)
            .faded((t * 20.0).min(1.0))
        });
        self.cue(Sound::Goal, timing.0 + timing.1);
    }
}
