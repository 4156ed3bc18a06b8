//! Pieces fall along the paths that the rules gave them.
//!
//! Every step takes one tick, and no piece steps into a cell before the last one there has begun to
//! leave. All pieces share one accelerating clock, so none can overlap another.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    animator::{Animator, Pacing, Timing},
    effects::Effects,
    geometry::centre_of,
    pose::Pose,
    sprites::{Layer, Relocation, Sprites},
};
use crate::{
    game::{
        look::Theme,
        messages::Sound,
        tween::{ease, hump},
    },
    rules::{Cell, Path},
};

/// In ticks. A chain of portals can make a longer fall, which is then run in the same time.
const LONGEST_FALL: f32 = 30.0;
/// A new piece comes into view this far above the middle of its column's top cell.
const CEILING_HEIGHT: f32 = 0.55;
const DELIVERY_SHARDS: Color = Color::srgb(1.0, 0.85, 0.3);

/// A cell's column and row. These are signed, since a new piece starts above the board.
fn coordinates(cell: Cell) -> IVec2 {
    centre_of(cell).as_ivec2()
}

/// Converts between ticks and seconds. It speeds up evenly, and then runs at a steady rate.
#[derive(Clone, Copy)]
struct FallClock {
    /// In ticks a second.
    first_speed: f32,
    top_speed: f32,
    /// How long it takes to reach the top speed.
    ramp_seconds: f32,
}

impl FallClock {
    fn of(theme: &Theme) -> Self {
        Self {
            first_speed: theme.fall_from,
            // The acceleration is a divisor, so it must not be 0.
            top_speed: theme.fall_to.max(theme.fall_from + 0.01),
            ramp_seconds: theme.fall_ramp,
        }
    }

    fn hurried(self, factor: f32) -> Self {
        Self {
            first_speed: self.first_speed * factor,
            top_speed: self.top_speed * factor,
            ..self
        }
    }

    fn ticks_after(self, seconds: f32) -> f32 {
        let ramping = seconds.min(self.ramp_seconds);
        let gain = self.top_speed - self.first_speed;
        self.first_speed * ramping
            + gain * ramping * ramping / (2.0 * self.ramp_seconds)
            + self.top_speed * (seconds - ramping)
    }

    fn seconds_until(self, ticks: f32) -> f32 {
        let ramping = ticks.min(self.ticks_after(self.ramp_seconds));
        let acceleration = (self.top_speed - self.first_speed) / self.ramp_seconds;
        let speed = (self.first_speed * self.first_speed + 2.0 * acceleration * ramping).sqrt();
        (speed - self.first_speed) / acceleration + (ticks - ramping) / self.top_speed
    }
}

/// One step of one piece: to the next cell, or through a portal.
#[derive(Clone, Copy)]
struct Leg {
    /// The tick at which it begins.
    tick: u32,
    from: IVec2,
    to: IVec2,
    path: Path,
}

/// All the steps of one piece.
struct Route {
    start: Vec2,
    legs: Vec<Leg>,
    /// For a new piece, the top edge of its column.
    ceiling: Option<f32>,
    /// Whether it leaves the board at the end.
    is_delivered: bool,
}

impl Route {
    /// The tick at which the last step ends.
    fn arrival(&self) -> u32 {
        self.legs.last().map_or(0, |leg| leg.tick + 1)
    }

    /// Moves a piece's resting pose to where it is after this many ticks.
    fn pose_after(&self, rest: Pose, ticks: f32) -> Pose {
        let begun = self.legs.partition_point(|leg| leg.tick as f32 <= ticks);
        let index = begun.saturating_sub(1);
        let Some(leg) = self.legs.get(index) else {
            return rest.moved_to(self.start);
        };
        let along = (ticks - leg.tick as f32).clamp(0.0, 1.0);
        let from = leg.from.as_vec2();
        let to = leg.to.as_vec2();
        if leg.path != Path::Portal {
            Pose {
                ceiling: if index == 0 { self.ceiling } else { None },
                ..rest.moved_to(from.lerp(to, along))
            }
        } else if along < 0.5 {
            rest.moved_to(from + Vec2::Y * along)
                .scaled(1.0 - 2.0 * along)
        } else {
            rest.moved_to(to - Vec2::Y * (1.0 - along))
                .scaled(2.0 * along - 1.0)
        }
    }

    fn last_pose(&self, rest: Pose) -> Pose {
        self.pose_after(rest, f32::MAX)
    }
}

/// The routes of one settling. All are gathered before any is shown.
#[derive(Default)]
pub struct Falls {
    routes: HashMap<Entity, Route>,
    /// The tick from which a piece may step into each cell.
    free_from: HashMap<IVec2, u32>,
}

impl Falls {
    /// Adds pieces that moved at the same moment.
    pub fn add_steps(
        &mut self,
        sprites: &mut Sprites,
        animator: &mut Animator,
        path: Path,
        steps: &[(Cell, Cell)],
    ) {
        for Relocation { entity, from, to } in sprites.relocate(Layer::Piece, steps) {
            self.add_legs(entity, coordinates(from), coordinates(to), path);
        }
        if path == Path::Portal {
            animator.play_sound(Sound::Portal, 0.0);
        }
    }

    /// Adds a new piece, which comes in over the `top` of its column and drops to `cell`.
    pub fn add_entry(&mut self, entity: Entity, top: Cell, cell: Cell) {
        let start = coordinates(top) - IVec2::Y;
        self.route_of(entity, start).ceiling = Some(f32::from(top.row) - CEILING_HEIGHT);
        self.add_legs(entity, start, coordinates(cell), Path::Fall);
    }

    /// Has a piece leave the board from the cell where its route ends.
    pub fn add_delivery(&mut self, entity: Entity, cell: Cell) {
        let route = self.route_of(entity, coordinates(cell));
        route.is_delivered = true;
        let gone = route.arrival() + 1;
        self.free_from.insert(coordinates(cell), gone);
    }

    /// A piece's route, which is begun at `start` if it has none yet.
    fn route_of(&mut self, entity: Entity, start: IVec2) -> &mut Route {
        self.routes.entry(entity).or_insert(Route {
            start: start.as_vec2(),
            legs: Vec::new(),
            ceiling: None,
            is_delivered: false,
        })
    }

    fn add_legs(&mut self, entity: Entity, mut from: IVec2, end: IVec2, path: Path) {
        while from != end {
            let to = if path == Path::Portal {
                end
            } else {
                from + (end - from).signum()
            };
            let free_from = self.free_from.get(&to).copied().unwrap_or(0);
            let route = self.route_of(entity, from);
            let tick = route.arrival().max(free_from);
            route.legs.push(Leg {
                tick,
                from,
                to,
                path,
            });
            self.free_from.insert(from, tick);
            self.free_from.insert(to, tick + 1);
            from = to;
        }
    }

    /// Starts every piece on its route, after `delay` seconds.
    pub fn play(self, sprites: &Sprites, effects: &mut Effects, delay: f32) {
        let Some(last_arrival) = self.routes.values().map(Route::arrival).max() else {
            return;
        };
        let hurry = (last_arrival as f32 / LONGEST_FALL).max(1.0);
        let clock = FallClock::of(&effects.animator.theme).hurried(hurry);
        // A route gives the position, so any cell's pose will do.
        let rest = sprites.resting_pose(Cell::new(0, 0), Layer::Piece);
        for (entity, route) in self.routes {
            play_route(effects, entity, route, rest, clock, delay);
        }
        // The next round may begin while the last squash plays out.
        let animator = &mut effects.animator;
        let landing = delay + clock.seconds_until(last_arrival as f32);
        animator.hold_turn(Timing::after(landing, animator.theme.land / 3.0));
        animator.play_sound(Sound::Land, landing);
    }
}

fn play_route(
    effects: &mut Effects,
    entity: Entity,
    route: Route,
    rest: Pose,
    clock: FallClock,
    delay: f32,
) {
    let falling = clock.seconds_until(route.arrival() as f32);
    let mut landing = effects.animator.theme.land;
    if route.is_delivered {
        landing *= 2.0;
        let exit = route.last_pose(rest).at + Vec2::Y * 0.5;
        effects.animator.play_sound(Sound::Cherry, delay + falling);
        effects.shards(exit, DELIVERY_SHARDS, delay + falling, 8);
    }
    let timing = Timing::after(delay, falling + landing);
    let fall = move |t: f32| {
        let elapsed = t * timing.seconds;
        let pose = route.pose_after(rest, clock.ticks_after(elapsed));
        let landed = ((elapsed - falling) / (timing.seconds - falling)).max(0.0);
        if route.is_delivered {
            sinking(pose, landed)
        } else if t < 1.0 {
            squashed(pose, landed)
        } else {
            Pose {
                ceiling: None,
                ..route.last_pose(rest)
            }
        }
    };
    effects
        .animator
        .animate(entity, Pacing::Background, timing, fall);
}

/// A piece flattens as it lands, and springs back.
fn squashed(pose: Pose, t: f32) -> Pose {
    let squash = 0.18 * hump(t) * (1.0 - t);
    Pose {
        scale: pose.scale * Vec2::new(1.0 + squash, 1.0 - squash),
        offset: Vec2::Y * squash / 2.0,
        ..pose
    }
}

/// A delivered piece drops out of its cell, and shrinks away.
fn sinking(pose: Pose, t: f32) -> Pose {
    Pose {
        offset: Vec2::Y * ease(EaseFunction::QuadraticOut, t),
        ..pose.scaled(1.0 - t * t)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_converts_both_ways() {
        let clock = FallClock::of(&Theme::default());
        for ticks in [0.0, 1.0, 4.0, 30.0] {
            assert!((clock.ticks_after(clock.seconds_until(ticks)) - ticks).abs() < 1e-3);
        }
    }
}
