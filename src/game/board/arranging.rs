//! Pieces taking their places other than by falling: swapped, refused, carried or reshuffled.

use bevy::prelude::*;

use super::{Layer, Pose, cast::Stagehand, geometry::place};
use crate::{
    art::Drawing,
    game::{
        messages::Sound,
        tween::{ease, hump},
    },
    rules::{Cell, Color as Candy, IllegalMove, Mode, Move, Piece},
};

impl Stagehand<'_, '_> {
    /// The turn waits for none of it, so the clock runs on and the next move is taken at once.
    pub fn refuse(&mut self, mv: Move, why: IllegalMove) {
        let (cells, seconds) = (mv.cells(), 2.0 * self.theme.refuse);
        for (index, &cell) in cells.iter().enumerate() {
            let Some(&entity) = self.cast.get(&(cell, Layer::Piece)) else {
                continue;
            };
            let rest = self.rest(cell, Layer::Piece);
            if let Some(&other) = cells.get(1 - index).filter(|_| why == IllegalMove::NoMatch) {
                self.animate(entity, false, (0.0, seconds), move |t| {
                    rest.moved(rest.at.lerp(place(other), 0.85 * hump(t)))
                });
            } else {
                self.animate(entity, false, (0.0, seconds), move |t| Pose {
                    angle: 0.25 * (t * 12.0).sin() * (1.0 - t),
                    ..rest
                });
            }
        }
        if !matches!(mv, Move::Wait(_)) {
            self.cue(Sound::Refuse, 0.0);
        }
    }

    pub fn glide(&mut self, layer: Layer, steps: &[(Cell, Cell)], timing: (f32, f32), curl: f32) {
        for (order, (entity, from, to)) in self.recast(layer, steps).into_iter().enumerate() {
            let (rest, start) = (self.rest(to, layer), place(from));
            // What a belt carries off its end comes back at its start.
            let wraps = curl == 0.0 && !from.is_next_to(to);
            self.animate(entity, true, timing, move |t| {
                match ease(EaseFunction::SineInOut, t) {
                    _ if t >= 1.0 => rest,
                    t if wraps => rest
                        .moved(if t < 0.5 { start } else { rest.at })
                        .scaled((2.0 * t - 1.0).abs()),
                    t => Pose {
                        depth: rest.depth + if order == 0 { 0.5 } else { 0.0 },
                        ..rest.moved(
                            start.lerp(rest.at, t) + (rest.at - start).perp() * curl * hump(t),
                        )
                    },
                }
            });
        }
    }

    pub fn appear(&mut self, entity: Entity, rest: Pose, delay: f32, awaited: bool) {
        self.animate(entity, awaited, (delay, self.theme.clear), move |t| {
            rest.scaled(ease(EaseFunction::BackOut, t) * (1.0 + 0.3 * hump(t)))
        });
    }

    /// Pieces that went round and round through portals drop out of sight, and into the cells where they came to rest.
    pub fn circle(&mut self, pieces: &[(Cell, Option<Piece>)], delay: f32) {
        let seconds = self.theme.clear;
        for &(cell, piece) in pieces {
            if self
                .session
                .shown
                .tile(cell)
                .is_some_and(|tile| tile.cover.is_some())
            {
                continue;
            }
            let rest = self.rest(cell, Layer::Piece);
            if let Some(old) = self.retire(cell, Layer::Piece) {
                self.animate(old, true, (delay, seconds), move |t| {
                    rest.moved(rest.at + Vec2::Y * t).faded(1.0 - t)
                });
            }
            if let Some(piece) = piece {
                let new = self.show_piece(cell, piece);
                self.animate(new, true, (delay, seconds), move |t| {
                    rest.moved(rest.at - Vec2::Y * (1.0 - t)).faded(t)
                });
            }
        }
        self.cue(Sound::Portal, delay);
    }

    pub fn reshuffle(&mut self, colors: &[(Cell, Option<Candy>)], mode: Mode) {
        let old: Vec<_> = colors
            .iter()
            .filter_map(|&(cell, _)| Some((cell, self.retire(cell, Layer::Piece)?)))
            .collect();
        let (middle, timing) = (
            self.geometry.middle(),
            (self.theme.banner / 2.0, self.theme.shuffle),
        );
        // Each candy whirls into the middle, and its successor whirls out.
        let whirl = move |rest: Pose, depth: f32| {
            rest.moved(
                middle
                    + Vec2::from_angle(depth * 3.0).rotate(rest.at - middle) * (1.0 - depth.abs()),
            )
        };
        for (cell, entity) in old {
            let rest = self.rest(cell, Layer::Piece);
            self.animate(entity, true, (timing.0, timing.1 / 2.0), move |t| {
                whirl(rest, ease(EaseFunction::SineIn, t))
            });
        }
        for (cell, candy) in colors
            .iter()
            .filter_map(|&(cell, candy)| Some((cell, candy?)))
        {
            let (entity, rest) = (
                self.show(
                    cell,
                    Layer::Piece,
                    Drawing::piece(Piece::plain(candy), mode),
                ),
                self.rest(cell, Layer::Piece),
            );
            self.animate(
                entity,
                true,
                (timing.0 + timing.1 / 2.0, timing.1 / 2.0),
                move |t| {
                    if t >= 1.0 {
                        rest
                    } else {
                        whirl(rest, ease(EaseFunction::SineOut, t) - 1.0)
                            .faded((t * 100.0).min(1.0))
                    }
                },
            );
        }
        self.cue(Sound::Shuffle, timing.0);
    }
}
