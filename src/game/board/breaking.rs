//! How pieces, covers, blocks and Jelly leave the board when they are hit.

use bevy::prelude::*;
use rand::random_range;

use super::{
    animator::{Pacing, Timing},
    counters::UnmetGoal,
    effects::Effects,
    geometry::centre_of,
    pose::{Pose, depth},
    sprites::{Layer, Sprites},
};
use crate::{
    art::{Drawing, Rgb},
    game::{look::color, messages::Sound, tween::ease},
    rules::{Block, Cell, Cover, Goal, Mode, Pattern, Piece, Target, Tile},
};

const SWIRL_SHARDS: Color = Color::srgb(0.2, 0.15, 0.25);
const COLORLESS_SHARDS: Color = Color::srgb(1.0, 0.85, 0.4);

/// A hit on one cell.
pub struct Hit<'a> {
    pub cell: Cell,
    pub before: Tile,
    pub after: Tile,
    /// The seconds until it lands.
    pub delay: f32,
    /// The cell of the special that this cell's piece becomes part of.
    pub merges_into: Option<Cell>,
    pub mode: Mode,
    pub goals: &'a [UnmetGoal],
}

/// How an obstacle sounds and looks as it breaks, and which goal counts it.
struct Obstacle {
    sound: Sound,
    target: Target,
    shards: Rgb,
}

impl Obstacle {
    fn new(sound: Sound, target: Target, shards: u32) -> Self {
        Self {
            sound,
            target,
            shards: Rgb::hex(shards),
        }
    }

    fn at(layer: Layer, tile: &Tile) -> Self {
        if layer == Layer::Jelly {
            return Self::new(Sound::Jelly, Target::Jelly, 0xff7ac0);
        }
        match (tile.cover, tile.block) {
            (Some(Cover::Ice(_)), _) => Self::new(Sound::Ice, Target::Ice, 0xbfefff),
            (Some(Cover::Lock), _) => Self::new(Sound::Lock, Target::Lock, 0xc9c9d9),
            (_, Some(Block::Chocolate)) => Self::new(Sound::Chocolate, Target::Chocolate, 0x6b3a1e),
            _ => Self::new(Sound::Frosting, Target::Frosting, 0xfff0e0),
        }
    }
}

pub fn show(sprites: &mut Sprites, effects: &mut Effects, hit: &Hit) {
    break_obstacle(sprites, effects, hit, Layer::Over, Drawing::over);
    break_obstacle(sprites, effects, hit, Layer::Jelly, Drawing::under);
    if let Some(piece) = hit.before.piece
        && hit.after.piece.is_none()
    {
        remove_piece(sprites, effects, hit, piece);
    }
}

/// If the hit changed this layer, its old drawing breaks away over what is left.
fn break_obstacle(
    sprites: &mut Sprites,
    effects: &mut Effects,
    hit: &Hit,
    layer: Layer,
    drawing_of: fn(&Tile) -> Option<Drawing>,
) {
    let old = drawing_of(&hit.before);
    let new = drawing_of(&hit.after);
    if old == new {
        return;
    }
    let obstacle = Obstacle::at(layer, &hit.before);
    let rest = sprites.resting_pose(hit.cell, layer);
    let animator = &mut effects.animator;
    if let Some(entity) = sprites.retire(&mut animator.commands, hit.cell, layer) {
        // In Cross, nothing holds up the next tap.
        let pacing = match hit.mode {
            Mode::Cross => Pacing::Background,
            Mode::Swap | Mode::Pop => Pacing::HoldsTurn,
        };
        let timing = Timing::after(hit.delay, animator.theme.clear);
        animator.animate(entity, pacing, timing, move |t: f32| Pose {
            depth: rest.depth + depth::RAISE,
            ..rest.scaled(1.0 + 0.25 * t).with_alpha(1.0 - t * t)
        });
    }
    if let Some(new) = new {
        sprites.spawn(&mut animator.commands, hit.cell, layer, new);
    } else if let Some(old) = old {
        fly_to_goal(effects, hit, old, |goal| {
            goal == Goal::Clear(obstacle.target)
        });
    }
    effects.shards(rest.at, color(obstacle.shards), hit.delay, 4);
    effects.animator.play_sound(obstacle.sound, hit.delay);
}

fn remove_piece(sprites: &mut Sprites, effects: &mut Effects, hit: &Hit, piece: Piece) {
    let commands = &mut effects.animator.commands;
    let Some(entity) = sprites.retire(commands, hit.cell, Layer::Piece) else {
        return;
    };
    let rest = sprites.resting_pose(hit.cell, Layer::Piece);
    if hit.mode == Mode::Cross {
        toss_off_board(effects, entity, rest);
    } else if let Some(special) = hit.merges_into {
        merge_into(effects, entity, rest, special, hit.delay);
    } else {
        burst(effects, entity, rest, piece, hit.delay);
    }
    if piece == Piece::Swirl {
        effects.animator.play_sound(Sound::Swirl, hit.delay);
    }
    let drawing = sprites.drawing_of(piece);
    fly_to_goal(effects, hit, drawing, |goal| counts_for(piece, goal));
}

/// A Cross bean jumps up, and falls off the bottom of the screen.
fn toss_off_board(effects: &mut Effects, entity: Entity, rest: Pose) {
    const JUMP_SPEED: f32 = 7.0;
    let sideways: f32 = random_range(-2.0..2.0);
    let drop = effects.geometry.size.max_element() + 6.0;
    let animator = &mut effects.animator;
    let timing = Timing::after(0.1, animator.theme.drop_off);
    animator.animate(entity, Pacing::Background, timing, move |t: f32| Pose {
        offset: Vec2::new(sideways * t, (drop + JUMP_SPEED) * t * t - JUMP_SPEED * t),
        angle: 2.0 * sideways * t,
        depth: depth::OVER_EFFECT,
        ..rest.scaled(1.0 + 0.5 * ease(EaseFunction::CubicOut, t * 3.0))
    });
}

fn merge_into(effects: &mut Effects, entity: Entity, rest: Pose, special: Cell, delay: f32) {
    let animator = &mut effects.animator;
    let timing = Timing::after(delay, animator.theme.gather);
    let target = centre_of(special);
    animator.animate(entity, Pacing::HoldsTurn, timing, move |t| {
        let at = rest.at.lerp(target, ease(EaseFunction::BackIn, t));
        rest.moved_to(at).scaled(1.0 - 0.3 * t)
    });
}

/// The piece swells, and collapses into shards.
fn burst(effects: &mut Effects, entity: Entity, rest: Pose, piece: Piece, delay: f32) {
    let animator = &mut effects.animator;
    let timing = Timing::after(delay, animator.theme.clear);
    animator.animate(entity, Pacing::HoldsTurn, timing, move |t: f32| {
        let collapse = ease(EaseFunction::QuadraticIn, 1.6 * t - 0.6);
        rest.scaled((1.0 + 0.9 * t) * (1.0 - collapse))
    });
    let tint = match piece.color() {
        Some(candy) => color(Rgb::of(candy)),
        None if piece == Piece::Swirl => SWIRL_SHARDS,
        None => COLORLESS_SHARDS,
    };
    effects.shards(rest.at, tint, delay + timing.seconds * 0.4, 5);
}

fn counts_for(piece: Piece, goal: Goal) -> bool {
    match goal {
        Goal::Collect(candy, _) => piece.color() == Some(candy),
        Goal::Clear(target) => target.is(Pattern::Exact(piece)),
        Goal::Fire(power, _) => piece.power() == Some(power),
        _ => false,
    }
}

/// Sends a copy of what was hit to the counter of the first unmet goal that counts it, if any.
fn fly_to_goal(effects: &mut Effects, hit: &Hit, drawing: Drawing, counts: impl Fn(Goal) -> bool) {
    let Some(unmet) = hit.goals.iter().find(|unmet| counts(unmet.goal)) else {
        return;
    };
    let from = centre_of(hit.cell);
    let to = unmet.counter;
    let sprite = effects.pictures.sprite(drawing);
    let animator = &mut effects.animator;
    let timing = Timing::after(
        hit.delay + animator.theme.clear / 2.0,
        animator.theme.to_goal * random_range(0.85..1.15),
    );
    animator.spawn_transient(sprite, Pacing::Background, timing, move |t| {
        let at = from.lerp(to, ease(EaseFunction::BackIn, t));
        Pose::new(at, depth::FLYING_TO_GOAL)
            .scaled(0.9 - 0.3 * t)
            .with_alpha((t * 20.0).min(1.0))
    });
    animator.play_sound(Sound::Goal, timing.end());
}
