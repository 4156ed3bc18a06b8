//! Chooses the motion and the sound for each event of the rules, and when they begin.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    animator::Timing,
    arranging, blasts,
    breaking::{self, Hit},
    counters::UnmetGoal,
    effects::Effects,
    falling::Falls,
    geometry::centre_of,
    sprites::{Layer, Sprites},
};
use crate::{
    game::{locale::figure, look::Theme, messages::Sound, session::Session},
    rules::{Blast, Cell, Color as Candy, Event, IllegalMove, Mode, Move, Piece, Tile},
};

const PENALTY_COLOR: Color = Color::srgb(1.0, 0.4, 0.4);
const BONUS_COLOR: Color = Color::srgb(1.0, 0.87, 0.2);

/// A Fuse with no more turns than this is heard, and wiggles.
pub const SHORT_FUSE: u8 = 3;
/// The seconds between a blast's reaching a special and that special's firing.
const CHAIN_PAUSE: f32 = 0.05;
/// However long a chain of specials is, each has fired after this many seconds.
const LONGEST_CHAIN: f32 = 2.0;
/// The sizes from which a match, and a Pop group, have a bigger sound.
const BIG_MATCH: usize = 4;
const BIG_GROUP: usize = 7;
/// In Pop and Cross the pitch rises with a group's size, and starts again after this many steps.
const GROUP_PITCHES: u32 = 5;

/// What the events of a round tell those that follow, which may be in a later phase.
#[derive(Resource, Default)]
pub struct Round {
    number: u32,
    /// Where the player tapped, until the tap's points have been shown.
    tap: Option<Vec2>,
    /// The seconds until a match or a blast reaches each cell.
    reached_after: HashMap<Cell, f32>,
    /// The cells that were hit since points were last shown.
    hits: Vec<Vec2>,
}

impl Round {
    /// When a cell is hit: as it is reached, or else as the first of its neighbours is.
    fn hit_delay(&self, cell: Cell) -> f32 {
        if let Some(&delay) = self.reached_after.get(&cell) {
            return delay;
        }
        cell.neighbors()
            .filter_map(|neighbor| self.reached_after.get(&neighbor).copied())
            .reduce(f32::min)
            .unwrap_or(0.0)
    }
}

/// What the events of one phase share.
struct Phase<'a> {
    /// The seconds that earlier events have asked later ones to wait.
    delay: f32,
    /// For each matched cell that becomes part of a special, that special's cell.
    merges_into: HashMap<Cell, Cell>,
    falls: Falls,
    goals: &'a [UnmetGoal],
}

fn merges_of(events: &[Event]) -> HashMap<Cell, Cell> {
    let mut merges_into = HashMap::new();
    for event in events {
        if let Event::Made { cell, from, .. } = event {
            merges_into.extend(from.iter().map(|&matched| (matched, *cell)));
        }
    }
    merges_into
}

fn is_step_of_a_fall(event: &Event) -> bool {
    matches!(
        event,
        Event::Moved { .. } | Event::Entered { .. } | Event::Delivered(_)
    )
}

#[derive(SystemParam)]
pub struct EventAnimator<'w, 's> {
    sprites: Sprites<'w>,
    effects: Effects<'w, 's>,
    round: ResMut<'w, Round>,
    session: Res<'w, Session>,
    theme: Res<'w, Theme>,
}

impl EventAnimator<'_, '_> {
    pub fn show_refusal(&mut self, mv: Move, why: IllegalMove) {
        arranging::refuse(&self.sprites, &mut self.effects.animator, mv, why);
    }

    pub fn show_phase(&mut self, events: &[Event], goals: &[UnmetGoal]) {
        let mut phase = Phase {
            delay: 0.0,
            merges_into: merges_of(events),
            falls: Falls::default(),
            goals,
        };
        // Where pieces circled, the steps that are reported do not lead to where they are.
        let has_circled = events
            .iter()
            .any(|event| matches!(event, Event::Circled(_)));
        for event in events {
            if !(has_circled && is_step_of_a_fall(event)) {
                self.show_event(event, &mut phase);
            }
        }
        phase
            .falls
            .play(&self.sprites, &mut self.effects, phase.delay);
    }

    fn show_event(&mut self, event: &Event, phase: &mut Phase) {
        let sprites = &mut self.sprites;
        let animator = &mut self.effects.animator;
        match *event {
            Event::Swapped(from, to) => arranging::swap(sprites, animator, from, to),
            Event::Tapped(cell) => self.round.tap = Some(centre_of(cell)),
            Event::Missed(cell) => self.show_miss(cell),
            Event::Round(number) => {
                self.round.number = number;
                self.round.reached_after.clear();
            }
            Event::Matched { ref cells, color } => self.show_match(cells, color),
            Event::Combined { at, .. } => self.show_combo(at, phase),
            Event::Converted { cell, piece } => self.show_conversion(cell, piece, phase),
            Event::Fired {
                from,
                blast,
                ref cells,
            } => self.show_blast(from, blast, cells, phase),
            Event::Hit {
                cell,
                before,
                after,
            } => self.show_hit(cell, before, after, phase),
            Event::Made {
                cell,
                piece,
                ref from,
            } => self.show_new_special(cell, piece, from),
            Event::Moved { path, ref steps } => {
                phase.falls.add_steps(sprites, animator, path, steps);
            }
            Event::Circled(ref pieces) => {
                arranging::circle(sprites, animator, &self.session.shown, pieces, phase.delay);
            }
            Event::Entered { cell, piece } => self.show_entry(cell, piece, phase),
            Event::Delivered(cell) => self.show_delivery(cell, phase),
            Event::Scored { points, .. } => self.show_points(points),
            Event::Bonus(points) if points != 0 => self.show_bonus(points),
            Event::Conveyed(ref steps) => {
                arranging::convey(sprites, animator, steps);
                phase.delay = self.theme.belt;
            }
            Event::ChocolateGrew(cell) => arranging::grow_chocolate(sprites, animator, cell),
            Event::FusesBurned { shortest } if shortest <= SHORT_FUSE => {
                animator.play_sound(Sound::Fuse, 0.0);
            }
            Event::Reshuffled(ref colors) => {
                arranging::reshuffle(sprites, animator, colors, self.effects.geometry.middle());
            }
            Event::Finale => phase.delay = self.theme.banner,
            Event::Ended { .. } => animator.hold_turn(Timing::now(self.theme.float)),
            Event::Picked(_) | Event::Bonus(_) | Event::FusesBurned { .. } => {}
        }
    }

    fn show_miss(&mut self, cell: Cell) {
        self.effects.cross_out(cell);
        self.effects.animator.play_sound(Sound::Miss, 0.0);
        let setup = self.session.level.setup();
        if setup.seconds.is_some() {
            let penalty = format!("-{}", setup.miss_seconds);
            self.effects
                .floating_text(penalty, centre_of(cell), PENALTY_COLOR);
        }
    }

    fn show_match(&mut self, cells: &[Cell], candy: Candy) {
        let mode = self.session.level.setup().mode;
        for &cell in cells {
            let centre = centre_of(cell);
            let tap = self.round.tap.unwrap_or(centre);
            let delay = match mode {
                Mode::Pop => tap.distance(centre) * self.theme.ripple,
                Mode::Swap | Mode::Cross => 0.0,
            };
            self.round.reached_after.insert(cell, delay);
            if mode == Mode::Cross {
                self.effects.spark_trail(tap, centre, candy);
            }
        }
        let sound = match mode {
            Mode::Swap if cells.len() < BIG_MATCH => Sound::Match,
            Mode::Swap => Sound::MatchBig,
            Mode::Pop if cells.len() < BIG_GROUP => Sound::Pop,
            Mode::Pop => Sound::PopBig,
            Mode::Cross => Sound::Cross,
        };
        let pitch = match mode {
            Mode::Swap => self.round.number.saturating_sub(1),
            Mode::Pop | Mode::Cross => (cells.len() as u32).saturating_sub(2) % GROUP_PITCHES,
        };
        self.effects.animator.play_note(sound, pitch);
    }

    fn show_combo(&mut self, cell: Cell, phase: &mut Phase) {
        let timing = Timing::now(self.theme.ring * 2.0);
        self.effects.ring(centre_of(cell), 4.0, timing);
        self.effects.animator.play_sound(Sound::Combo, 0.0);
        self.effects.shake_board();
        phase.delay = self.theme.ring;
    }

    fn show_conversion(&mut self, cell: Cell, piece: Piece, phase: &mut Phase) {
        let delay = phase.delay;
        let animator = &mut self.effects.animator;
        arranging::convert(&mut self.sprites, animator, cell, piece, delay);
        animator.play_sound(Sound::SpecialMade, delay);
        self.effects.shards(centre_of(cell), Color::WHITE, delay, 4);
        // Each follows the last more closely, so that a board full of them does not take long.
        phase.delay += 0.05 / (1.0 + 4.0 * delay);
    }

    fn show_blast(&mut self, from: Cell, blast: Blast, cells: &[Cell], phase: &Phase) {
        let delay = match self.round.reached_after.get(&from) {
            Some(reached) => (reached + CHAIN_PAUSE).min(LONGEST_CHAIN),
            None => phase.delay,
        };
        if matches!(blast, Blast::Square(_) | Blast::Everything | Blast::Hammer) {
            self.effects.shake_board();
        }
        let arrivals = blasts::show(&mut self.effects, from, blast, cells, delay);
        for (&cell, arrival) in cells.iter().zip(arrivals) {
            let earliest = self.round.reached_after.entry(cell).or_insert(arrival);
            *earliest = earliest.min(arrival);
        }
    }

    fn show_hit(&mut self, cell: Cell, before: Tile, after: Tile, phase: &Phase) {
        self.round.hits.push(centre_of(cell));
        let hit = Hit {
            cell,
            before,
            after,
            delay: self.round.hit_delay(cell),
            merges_into: phase.merges_into.get(&cell).copied(),
            mode: self.session.level.setup().mode,
            goals: phase.goals,
        };
        breaking::show(&mut self.sprites, &mut self.effects, &hit);
    }

    /// An ember is made from no cells, and comes without the ring and the sound.
    fn show_new_special(&mut self, cell: Cell, piece: Piece, made_from: &[Cell]) {
        let reached = self.round.reached_after.get(&cell).copied();
        let delay = reached.unwrap_or(0.0) + self.theme.gather;
        let animator = &mut self.effects.animator;
        let entity = self
            .sprites
            .spawn_piece(&mut animator.commands, cell, piece);
        let rest = self.sprites.resting_pose(cell, Layer::Piece);
        arranging::pop_in(animator, entity, rest, delay);
        if !made_from.is_empty() {
            animator.play_sound(Sound::SpecialMade, delay);
            let timing = Timing::after(delay, self.theme.ring * 2.0);
            self.effects.ring(rest.at, 2.2, timing);
        }
    }

    fn show_entry(&mut self, cell: Cell, piece: Piece, phase: &mut Phase) {
        let setup = self.session.level.setup();
        let top = setup.column(cell.column).next().unwrap_or(cell);
        let commands = &mut self.effects.animator.commands;
        let entity = self.sprites.spawn_piece(commands, cell, piece);
        phase.falls.add_entry(entity, top, cell);
    }

    fn show_delivery(&mut self, cell: Cell, phase: &mut Phase) {
        self.round.hits.push(centre_of(cell));
        let commands = &mut self.effects.animator.commands;
        if let Some(entity) = self.sprites.retire(commands, cell, Layer::Piece) {
            phase.falls.add_delivery(entity, cell);
        }
    }

    /// Points rise from the tap that earned them, or else from the middle of what was hit.
    fn show_points(&mut self, points: i64) {
        let hits = std::mem::take(&mut self.round.hits);
        if points == 0 || hits.is_empty() {
            return;
        }
        let middle = hits.iter().sum::<Vec2>() / hits.len() as f32;
        let at = self.round.tap.take().unwrap_or(middle);
        self.effects.floating_text(figure(points), at, Color::WHITE);
    }

    fn show_bonus(&mut self, points: i64) {
        let middle = self.effects.geometry.middle();
        self.effects
            .floating_text(format!("{points:+}"), middle, BONUS_COLOR);
    }
}
