//! Pieces that take their places other than by falling: swapped, carried, changed or reshuffled.

use bevy::prelude::*;

use super::{
    animator::{Animator, Pacing, Timing},
    geometry::centre_of,
    pose::{Pose, depth},
    sprites::{Layer, Relocation, Sprites},
};
use crate::{
    art::Icon,
    game::{
        messages::Sound,
        tween::{ease, hump},
    },
    rules::{Cell, Color as Candy, Game, IllegalMove, Move, Piece},
};

/// How far a piece goes towards its partner in a swap that makes no match.
const REFUSED_SWAP_REACH: f32 = 0.85;
/// The seconds in which a candy shrinks away as it becomes a special.
const CONVERSION_SECONDS: f32 = 0.05;
/// The radians through which a candy turns about the board's middle in half of a reshuffle.
const WHIRL_ANGLE: f32 = 3.0;

/// A swap that makes no match goes and comes back. Any other refused move wobbles its pieces.
/// The turn waits for none of it, so the clock runs on and the next move is taken at once.
pub fn refuse(sprites: &Sprites, animator: &mut Animator, mv: Move, why: IllegalMove) {
    let cells = mv.cells();
    let timing = Timing::now(2.0 * animator.theme.refuse);
    for (index, &cell) in cells.iter().enumerate() {
        let Some(entity) = sprites.piece_at(cell) else {
            continue;
        };
        let rest = sprites.resting_pose(cell, Layer::Piece);
        if why == IllegalMove::NoMatch
            && let Some(&partner) = cells.get(1 - index)
        {
            let target = centre_of(partner);
            animator.animate(entity, Pacing::Background, timing, move |t| {
                rest.moved_to(rest.at.lerp(target, REFUSED_SWAP_REACH * hump(t)))
            });
        } else {
            animator.animate(entity, Pacing::Background, timing, move |t: f32| Pose {
                angle: 0.25 * (t * 12.0).sin() * (1.0 - t),
                ..rest
            });
        }
    }
    if !matches!(mv, Move::Wait(_)) {
        animator.play_sound(Sound::Refuse, 0.0);
    }
}

pub fn swap(sprites: &mut Sprites, animator: &mut Animator, from: Cell, to: Cell) {
    let timing = Timing::now(animator.theme.swap);
    let steps = [(from, to), (to, from)];
    glide(sprites, animator, Layer::Piece, &steps, timing);
    animator.play_sound(Sound::Swap, 0.0);
}

/// Belts carry everything but Jelly.
pub fn convey(sprites: &mut Sprites, animator: &mut Animator, steps: &[(Cell, Cell)]) {
    let timing = Timing::now(animator.theme.belt);
    glide(sprites, animator, Layer::Piece, steps, timing);
    glide(sprites, animator, Layer::Over, steps, timing);
    animator.play_sound(Sound::Conveyor, 0.0);
}

fn glide(
    sprites: &mut Sprites,
    animator: &mut Animator,
    layer: Layer,
    steps: &[(Cell, Cell)],
    timing: Timing,
) {
    for (index, relocation) in sprites.relocate(layer, steps).into_iter().enumerate() {
        let Relocation { entity, from, to } = relocation;
        let start = centre_of(from);
        let rest = sprites.resting_pose(to, layer);
        // What a belt carries off its end shrinks away, and grows again at its start.
        let wraps = !from.is_next_to(to);
        // The piece that the player moved passes over its partner.
        let raise = if index == 0 { depth::RAISE } else { 0.0 };
        animator.animate(entity, Pacing::HoldsTurn, timing, move |t| {
            if t >= 1.0 {
                return rest;
            }
            let along = ease(EaseFunction::SineInOut, t);
            if wraps {
                let at = if along < 0.5 { start } else { rest.at };
                return rest.moved_to(at).scaled((2.0 * along - 1.0).abs());
            }
            Pose {
                depth: rest.depth + raise,
                ..rest.moved_to(start.lerp(rest.at, along))
            }
        });
    }
}

/// A new sprite swells from nothing, past its size and back.
pub fn pop_in(animator: &mut Animator, entity: Entity, rest: Pose, delay: f32) {
    let timing = Timing::after(delay, animator.theme.clear);
    animator.animate(entity, Pacing::HoldsTurn, timing, move |t| {
        rest.scaled(ease(EaseFunction::BackOut, t) * (1.0 + 0.3 * hump(t)))
    });
}

/// A candy becomes a special where it stands.
pub fn convert(
    sprites: &mut Sprites,
    animator: &mut Animator,
    cell: Cell,
    special: Piece,
    delay: f32,
) {
    let rest = sprites.resting_pose(cell, Layer::Piece);
    if let Some(old) = sprites.retire(&mut animator.commands, cell, Layer::Piece) {
        let timing = Timing::after(delay, CONVERSION_SECONDS);
        let shrink = move |t: f32| rest.scaled(1.0 - t);
        animator.animate(old, Pacing::HoldsTurn, timing, shrink);
    }
    let new = sprites.spawn_piece(&mut animator.commands, cell, special);
    pop_in(animator, new, rest, delay);
}

pub fn grow_chocolate(sprites: &mut Sprites, animator: &mut Animator, cell: Cell) {
    if let Some(eaten) = sprites.retire(&mut animator.commands, cell, Layer::Piece) {
        let rest = sprites.resting_pose(cell, Layer::Piece);
        let timing = Timing::now(animator.theme.clear);
        let shrink = move |t: f32| rest.scaled(1.0 - t * t);
        animator.animate(eaten, Pacing::HoldsTurn, timing, shrink);
    }
    let drawing = Icon::Chocolate.into();
    let chocolate = sprites.spawn(&mut animator.commands, cell, Layer::Over, drawing);
    let rest = sprites.resting_pose(cell, Layer::Over);
    pop_in(animator, chocolate, rest, 0.0);
    animator.play_sound(Sound::ChocolateGrow, 0.0);
}

/// Pieces that went round and round through portals drop out of sight, and then into the cells
/// where they came to rest. A covered piece cannot have moved.
pub fn circle(
    sprites: &mut Sprites,
    animator: &mut Animator,
    game: &Game,
    pieces: &[(Cell, Option<Piece>)],
    delay: f32,
) {
    let timing = Timing::after(delay, animator.theme.clear);
    for &(cell, piece) in pieces {
        if game.tile(cell).is_some_and(|tile| tile.cover.is_some()) {
            continue;
        }
        let rest = sprites.resting_pose(cell, Layer::Piece);
        if let Some(old) = sprites.retire(&mut animator.commands, cell, Layer::Piece) {
            animator.animate(old, Pacing::HoldsTurn, timing, move |t: f32| {
                rest.moved_to(rest.at + Vec2::Y * t).with_alpha(1.0 - t)
            });
        }
        if let Some(piece) = piece {
            let new = sprites.spawn_piece(&mut animator.commands, cell, piece);
            animator.animate(new, Pacing::HoldsTurn, timing, move |t: f32| {
                rest.moved_to(rest.at - Vec2::Y * (1.0 - t)).with_alpha(t)
            });
        }
    }
    animator.play_sound(Sound::Portal, delay);
}

/// Each candy whirls into the board's middle, and its successor whirls out.
pub fn reshuffle(
    sprites: &mut Sprites,
    animator: &mut Animator,
    colors: &[(Cell, Option<Candy>)],
    middle: Vec2,
) {
    let inward = Timing::after(animator.theme.banner / 2.0, animator.theme.shuffle / 2.0);
    let outward = Timing::after(inward.end(), inward.seconds);
    for &(cell, candy) in colors {
        let rest = sprites.resting_pose(cell, Layer::Piece);
        if let Some(old) = sprites.retire(&mut animator.commands, cell, Layer::Piece) {
            animator.animate(old, Pacing::HoldsTurn, inward, move |t| {
                whirled(rest, middle, ease(EaseFunction::SineIn, t))
            });
        }
        if let Some(candy) = candy {
            let new = sprites.spawn_piece(&mut animator.commands, cell, Piece::plain(candy));
            animator.animate(new, Pacing::HoldsTurn, outward, move |t| {
                if t >= 1.0 {
                    return rest;
                }
                // It is hidden until its half begins.
                whirled(rest, middle, ease(EaseFunction::SineOut, t) - 1.0)
                    .with_alpha((t * 100.0).min(1.0))
            });
        }
    }
    animator.play_sound(Sound::Shuffle, inward.delay);
}

/// A point on a spiral that passes through `rest` at an `amount` of 0, and `middle` at -1 and 1.
fn whirled(rest: Pose, middle: Vec2, amount: f32) -> Pose {
    let turned = Vec2::from_angle(amount * WHIRL_ANGLE).rotate(rest.at - middle);
    rest.moved_to(middle + turned * (1.0 - amount.abs()))
}
