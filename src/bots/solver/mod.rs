//! The best line for one seed.
//!
//! Each thread runs many beams that weigh things differently, which does better than one wide one: first
//! from the opening, and then more and more from part of the way along the best lines found.

mod beam;
mod fingerprint;
mod hoard;
mod trouble;

use std::{
    cmp::Reverse,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use self::{
    beam::{Beam, Line, Plan},
    hoard::Hoard,
};
use super::judge::Judge;
use crate::rules::{
    Game, Mode, Move, PerColor, Status, chance::Dice, game::with_width, modes::Action,
    position::Position, set::Width,
};

/// What all the beams together may hold, in bytes.
const MEMORY: usize = 600 << 20;
/// Positions that a beam keeps alive for each unit of its width.
const HELD_PER_WIDTH: usize = 48;
/// Beams are kept about as wide as lets this many run from the opening, one after another.
const RUNS: f32 = 45.0;
/// Lines from different openings that are kept for refining; fewer are used as time runs out.
const RIVALS: usize = 6;
/// The share of the time that goes to fresh starts alone.
const EXPLORING: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct Solution {
    pub status: Status,
    pub score: i64,
    pub moves: Vec<Move>,
    /// Whether every other line was tried or ruled out. If not, this is the best that there was time to find.
    pub is_proven: bool,
}

/// A win first, then score. Moves take no time on the clock.
pub fn solve(game: &Game, time: Duration) -> Solution {
    with_width!(&game.sized, game => {
        let judge = &Judge::new(&game.table.layout);
        let search = Search { judge, start: &game.position, began: Instant::now(), time, rivals: Mutex::default(), is_proven: AtomicBool::new(false) };
        if game.position.standing.status == Status::Playing {
            rayon::broadcast(|thread| search.work(Dice::new(thread.index() as u64), thread.num_threads()));
        }
        search.solution()
    })
}

#[derive(Clone)]
struct Rival<W: Width> {
    /// Shared by a line and its refinements.
    family: u64,
    plan: Plan,
    line: Line<W>,
}

struct Search<'a, W: Width> {
    judge: &'a Judge<'a, W>,
    start: &'a Position<W>,
    began: Instant,
    time: Duration,
    /// The best first.
    rivals: Mutex<Vec<Rival<W>>>,
    is_proven: AtomicBool,
}

impl<W: Width> Search<'_, W> {
    fn rivals(&self) -> MutexGuard<'_, Vec<Rival<W>>> {
        self.rivals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn solution(&self) -> Solution {
        let standing = &self.start.standing;
        let unplayed = Line {
            actions: Vec::new(),
            status: standing.status,
            score: standing.score,
        };
        let line = self
            .rivals()
            .first()
            .map_or(unplayed, |best| best.line.clone());
        Solution {
            status: line.status,
            score: line.score,
            moves: line
                .actions
                .iter()
                .map(|action| action.to_move(self.judge.layout))
                .collect(),
            is_proven: self.is_proven.load(Ordering::Relaxed) || standing.status != Status::Playing,
        }
    }

    fn work(&self, mut dice: Dice, threads: usize) {
        let widest = (MEMORY / threads / size_of::<Position<W>>() / HELD_PER_WIDTH).max(1);
        let mut width = 1;
        loop {
            let (now, spent) = (
                Instant::now(),
                self.began.elapsed().div_duration_f32(self.time),
            );
            let parent = if spent > EXPLORING && dice.below(5) > 0 {
                self.pick_rival(spent, &mut dice)
            } else {
                None
            };
            if let Some(parent) = parent {
                let kept = dice.below(parent.line.actions.len() as u32 * 4 / 5 + 1) as usize;
                let plan = match parent.plan {
                    Plan::Save(hoard) if dice.below(8) > 0 => Plan::Save(hoard.varied(&mut dice)),
                    _ => self.new_plan(&mut dice),
                };
                self.run(parent.family, plan, &parent.line.actions[..kept], width);
            } else {
                self.run(dice.word(), self.new_plan(&mut dice), &[], width);
                let room = (self.time.div_duration_f32(now.elapsed()) / RUNS).clamp(0.7, 4.0);
                width = ((width as f32 * room).round() as usize).clamp(1, widest);
            }
            if self.began.elapsed() >= self.time || self.is_proven.load(Ordering::Relaxed) {
                return;
            }
        }
    }

    fn pick_rival(&self, spent: f32, dice: &mut Dice) -> Option<Rival<W>> {
        let rivals = self.rivals();
        let in_the_running =
            ((RIVALS as f32 * (1.0 - spent) / (1.0 - EXPLORING)).ceil() as usize).min(rivals.len());
        rivals
            .get(dice.below(in_the_running as u32) as usize)
            .cloned()
    }

    /// In a Pop puzzle, mostly the saving of a common colour.
    fn new_plan(&self, dice: &mut Dice) -> Plan {
        let (setup, counts) = (&self.judge.layout.setup, self.start.board.color_counts());
        let most = counts.0.into_iter().max().unwrap_or(0).max(1);
        let odds = PerColor(
            counts
                .0
                .map(|count| (1000.0 * (count as f32 / most as f32).powi(16)) as u32),
        );
        let saves = self.judge.is_puzzle
            && setup.mode == Mode::Pop
            && dice.below(if self.judge.layout.wins_early || setup.moves.is_some() {
                2
            } else {
                20
            }) > 0;
        match dice.color(&odds).filter(|_| saves) {
            Some(color) => Plan::Save(Hoard::new(color, dice)),
            None => Plan::Goals(dice.below(4).pow(2) as f32 * 0.004),
        }
    }

    fn run(&self, family: u64, plan: Plan, opening: &[Action<W>], width: usize) {
        let (mut position, mut beam) = (self.start.clone(), Beam::new(self.judge, plan, width));
        opening
            .iter()
            .for_each(|&action| position.play_out_of_line(self.judge.layout, action));
        let Some(mut line) = beam.run(position, self.began + self.time) else {
            return;
        };
        line.actions.splice(..0, opening.iter().copied());
        let mut rivals = self.rivals();
        if rivals
            .iter()
            .all(|rival| rival.family != family || rival.line.rank() <= line.rank())
        {
            rivals.retain(|rival| rival.family != family);
            rivals.push(Rival { family, plan, line });
            rivals.sort_by_key(|rival| Reverse(rival.line.rank()));
            rivals.truncate(RIVALS);
        }
        self.is_proven
            .fetch_or(opening.is_empty() && !beam.pruned, Ordering::Relaxed);
    }
}
