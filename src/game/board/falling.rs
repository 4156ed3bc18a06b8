//! Pieces along their real paths.
//!
//! Every step takes one tick, and no piece steps into a cell before the last one there has begun to
//! leave. All pieces share one accelerating clock, so none can overlap another.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Layer, Pose, cast::Stagehand, geometry::place};
use crate::{
    game::{
        look::Theme,
        messages::Sound,
        tween::{ease, hump},
    },
    rules::{Cell, Path, Piece},
};

/// In ticks. A chain of portals can make a longer way, which is then run in the same time.
const LONGEST_FALL: f32 = 30.0;

#[derive(Clone, Copy)]
struct Leg {
    tick: u32,
    from: IVec2,
    to: IVec2,
    through_portal: bool,
}

struct Journey {
    start: Vec2,
    legs: Vec<Leg>,
    /// For a new piece, the top edge of its column.
    ceiling: Option<f32>,
    delivered: bool,
    rest: Pose,
}

/// The moves of one settling, gathered before any is shown.
#[derive(Default)]
pub struct Traffic {
    journeys: HashMap<Entity, Journey>,
    /// The tick from which a piece may step into each place.
    free_from: HashMap<IVec2, u32>,
}

/// Ticks against seconds, speeding up evenly and then steady.
#[derive(Clone, Copy)]
struct Pace {
    from: f32,
    to: f32,
    ramp: f32,
}

impl Pace {
    fn of(theme: &Theme) -> Self {
        Self {
            from: theme.fall_from,
            to: theme.fall_to.max(theme.fall_from + 0.01),
            ramp: theme.fall_ramp,
        }
    }

    fn hurried(self, by: f32) -> Self {
        Self {
            from: self.from * by,
            to: self.to * by,
            ..self
        }
    }

    fn ticks(self, seconds: f32) -> f32 {
        let ramping = seconds.min(self.ramp);
        self.from * ramping
            + (self.to - self.from) * ramping * ramping / (2.0 * self.ramp)
            + self.to * (seconds - ramping)
    }

    fn seconds(self, ticks: f32) -> f32 {
        let (ramping, acceleration) = (
            ticks.min(self.ticks(self.ramp)),
            (self.to - self.from) / self.ramp,
        );
        ((self.from * self.from + 2.0 * acceleration * ramping).sqrt() - self.from) / acceleration
            + (ticks - ramping) / self.to
    }
}

impl Journey {
    fn arrival(&self) -> u32 {
        self.legs.last().map_or(0, |leg| leg.tick + 1)
    }

    fn pose(&self, ticks: f32) -> Pose {
        let index = self
            .legs
            .partition_point(|leg| leg.tick as f32 <= ticks)
            .saturating_sub(1);
        let Some(leg) = self.legs.get(index) else {
            return self.rest.moved(self.start);
        };
        let (t, from, to) = (
            (ticks - leg.tick as f32).clamp(0.0, 1.0),
            leg.from.as_vec2(),
            leg.to.as_vec2(),
        );
        let ceiling = self.ceiling.filter(|_| index == 0);
        match leg.through_portal {
            true if t < 0.5 => self.rest.moved(from + Vec2::Y * t).scaled(1.0 - 2.0 * t),
            true => self
                .rest
                .moved(to - Vec2::Y * (1.0 - t))
                .scaled(2.0 * t - 1.0),
            false => Pose {
                ceiling,
                ..self.rest.moved(from.lerp(to, t))
            },
        }
    }
}

impl Traffic {
    fn journey(&mut self, entity: Entity, start: IVec2, hand: &Stagehand) -> &mut Journey {
        let rest = hand.rest(Cell::new(0, 0), Layer::Piece);
        self.journeys.entry(entity).or_insert(Journey {
            start: start.as_vec2(),
            legs: Vec::new(),
            ceiling: None,
            delivered: false,
            rest,
        })
    }

    fn travel(
        &mut self,
        entity: Entity,
        mut from: IVec2,
        to: IVec2,
        through_portal: bool,
        hand: &Stagehand,
    ) {
        while from != to {
            let next = if through_portal {
                to
            } else {
                from + (to - from).signum()
            };
            let free = self.free_from.get(&next).copied().unwrap_or(0);
            let journey = self.journey(entity, from, hand);
            let tick = journey.arrival().max(free);
            journey.legs.push(Leg {
                tick,
                from,
                to: next,
                through_portal,
            });
            self.free_from.insert(from, tick);
            self.free_from.insert(next, tick + 1);
            from = next;
        }
    }

    pub fn moved(&mut self, hand: &mut Stagehand, path: Path, steps: &[(Cell, Cell)]) {
        for (entity, from, to) in hand.recast(Layer::Piece, steps) {
            self.travel(
                entity,
                place(from).as_ivec2(),
                place(to).as_ivec2(),
                path == Path::Portal,
                hand,
            );
        }
        if path == Path::Portal {
            hand.cue(Sound::Portal, 0.0);
        }
    }

    pub fn entered(&mut self, hand: &mut Stagehand, cell: Cell, piece: Piece) {
        let top = hand
            .session
            .level
            .setup()
            .column(cell.column)
            .next()
            .unwrap_or(cell);
        let (entity, start) = (
            hand.show_piece(cell, piece),
            place(top).as_ivec2() - IVec2::Y,
        );
        self.journey(entity, start, hand).ceiling = Some(f32::from(top.row) - 0.55);
        self.travel(entity, start, place(cell).as_ivec2(), false, hand);
    }

    pub fn delivered(&mut self, hand: &mut Stagehand, cell: Cell) {
        if let Some(entity) = hand.retire(cell, Layer::Piece) {
            let journey = self.journey(entity, place(cell).as_ivec2(), hand);
            journey.delivered = true;
            let arrival = journey.arrival();
            self.free_from.insert(place(cell).as_ivec2(), arrival + 1);
        }
    }

    pub fn show(self, hand: &mut Stagehand, delay: f32) {
        let last = self.journeys.values().map(Journey::arrival).max();
        let pace =
            Pace::of(&hand.theme).hurried((last.unwrap_or(0) as f32 / LONGEST_FALL).max(1.0));
        let land = hand.theme.land;
        for (entity, journey) in self.journeys {
            let landing = pace.seconds(journey.arrival() as f32);
            let seconds = landing + if journey.delivered { 2.0 * land } else { land };
            if journey.delivered {
                hand.cue(Sound::Cherry, delay + landing);
                hand.shards(
                    journey.pose(f32::MAX).at + Vec2::Y * 0.5,
                    Color::srgb(1.0, 0.85, 0.3),
                    delay + landing,
                    8,
                );
            }
            hand.animate(entity, false, (delay, seconds), move |t| {
                let (pose, after) = (
                    journey.pose(pace.ticks(t * seconds)),
                    ((t * seconds - landing) / (seconds - landing)).max(0.0),
                );
                let squash = 0.18 * hump(after) * (1.0 - after);
                match journey.delivered {
                    true => Pose {
                        offset: Vec2::Y * ease(EaseFunction::QuadraticOut, after),
                        ..pose.scaled(1.0 - after * after)
                    },
                    false if t >= 1.0 => Pose {
                        ceiling: None,
                        ..journey.pose(f32::MAX)
                    },
                    false => Pose {
                        scale: pose.scale * Vec2::new(1.0 + squash, 1.0 - squash),
                        offset: Vec2::Y * squash / 2.0,
                        ..pose
                    },
                }
            });
        }
        // The next round may begin while the last squash plays out.
        if let Some(last) = last {
            let landing = delay + pace.seconds(last as f32);
            hand.hold_turn((landing, land / 3.0));
            hand.cue(Sound::Land, landing);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_runs_both_ways() {
        let pace = Pace::of(&Theme::default());
        for ticks in [0.0, 1.0, 4.0, 30.0] {
            assert!((pace.ticks(pace.seconds(ticks)) - ticks).abs() < 1e-3);
        }
    }
}
