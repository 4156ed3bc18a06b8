//! The best line for one seed: beam searches of growing width, on every thread.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    rc::Rc,
    time::{Duration, Instant},
};

use rayon::prelude::*;
use rustc_hash::{FxHashSet, FxHasher};

use super::{CUT_OFF, judge::Judge};
use crate::rules::{
    Color, Game, Mode, Move, Status, cpu::accelerated, game::with_width, modes::Action, position::Position, set::Width,
};

/// What all the beams together may hold, in bytes.
const MEMORY: usize = 600 << 20;

#[derive(Clone, Debug)]
pub struct Solution {
    pub status: Status,
    pub score: i64,
    pub moves: Vec<Move>,
}

impl Solution {
    fn rank(&self) -> (bool, i64) {
        (self.status == Status::Won, self.score)
    }
}

/// What a beam steers by.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Plan {
    /// The bots' view of the goals, plus this much for each point.
    Goals(f32),
    /// In Pop, keep one colour for a single great group.
    Save(Color),
}

/// A win first, then score. Moves take no time on the clock.
pub fn solve(game: &Game, time: Duration) -> Solution {
    with_width!(&game.sized, game => search(&Judge::new(&game.table.layout), &game.position, Instant::now() + time))
}

fn search<W: Width>(judge: &Judge<W>, start: &Position<W>, deadline: Instant) -> Solution {
    let threads = rayon::current_num_threads();
    let saves = judge.is_puzzle && judge.layout.setup.mode == Mode::Pop;
    let mut plans = vec![Plan::Goals(0.0), Plan::Goals(0.02)];
    plans.extend(start.board.color_counts().present().filter(|_| saves).map(Plan::Save));
    // A Pop beam keeps parents alive across many layers.
    let widest = (MEMORY / threads / size_of::<Node<W>>() / if saves { 12 } else { 3 }).max(1);
    let mut best = Solution { status: start.standing.status, score: i64::MIN, moves: Vec::new() };
    let mut width = 1;
    loop {
        let began = Instant::now();
        // Spare threads run narrower beams, which often find another line.
        let runs = (0..plans.len().max(threads))
            .into_par_iter()
            .map(|run| (plans[run % plans.len()], (width - width * (run / plans.len()) / threads / 2).max(1)));
        let mut results: Vec<_> = runs
            .map(|(plan, width)| {
                (Beam { judge, plan, width, deadline, layers: BTreeMap::new(), pruned: false }.run(start), plan)
            })
            .collect();
        let exhaustive = results.iter().any(|((_, pruned), _)| !pruned);
        results.sort_by_key(|((solution, _), _)| std::cmp::Reverse(solution.rank()));
        let waves = results.len().div_ceil(threads) as f64;
        if results[0].0.0.rank() > best.rank() {
            best = results[0].0.0.clone();
        }
        let (took, left) =
            (began.elapsed().as_secs_f64(), deadline.saturating_duration_since(Instant::now()).as_secs_f64());
        if took > left / 60.0 {
            plans.retain(|plan| results.iter().take(threads.max(2)).any(|(_, kept)| kept == plan));
        }
        // Go straight to the width that the time left allows, once it is within reach.
        let affordable = 0.85 * left / (took / waves * plans.len().div_ceil(threads) as f64).max(1e-6);
        if exhaustive || affordable < 0.5 || width == widest {
            return best;
        }
        let next = ((width as f64 * if affordable < 40.0 { affordable } else { 4.0 }) as usize).clamp(1, widest);
        width = if next == width { width + 1 } else { next };
    }
}

struct Trail<W: Width>(Action<W>, Option<Rc<Trail<W>>>);

struct Node<W: Width> {
    position: Position<W>,
    trail: Option<Rc<Trail<W>>>,
}

/// A move not yet kept: it is played again if it makes the cut.
struct Candidate<W: Width> {
    value: f32,
    fingerprint: u64,
    parent: Rc<Node<W>>,
    action: Action<W>,
}

struct Layer<W: Width> {
    candidates: Vec<Candidate<W>>,
    /// Nothing worse than this can make the cut.
    floor: f32,
}

impl<W: Width> Layer<W> {
    /// Keeps the best distinct candidates. Returns whether it dropped any that was distinct.
    fn trim(&mut self, width: usize) -> bool {
        self.candidates.sort_unstable_by(|a, b| b.value.total_cmp(&a.value));
        let mut seen = FxHashSet::with_capacity_and_hasher(self.candidates.len(), Default::default());
        self.candidates.retain(|candidate| seen.insert(candidate.fingerprint));
        let full = self.candidates.len() > width;
        if full {
            self.candidates.truncate(width);
            self.floor = self.candidates[width - 1].value;
        }
        full
    }
}

struct Beam<'a, W: Width> {
    judge: &'a Judge<'a, W>,
    plan: Plan,
    width: usize,
    deadline: Instant,
    layers: BTreeMap<u32, Layer<W>>,
    pruned: bool,
}

impl<W: Width> Beam<'_, W> {
    /// The best ending, and whether any position was passed over.
    fn run(mut self, start: &Position<W>) -> (Solution, bool) {
        let layout = self.judge.layout;
        let mut best = Node { position: start.clone(), trail: None };
        self.expand(Rc::new(Node { position: start.clone(), trail: None }), &mut best);
        while let Some((_, mut layer)) = self.layers.pop_first() {
            self.pruned |= layer.trim(self.width);
            for (index, Candidate { parent, action, .. }) in layer.candidates.into_iter().enumerate() {
                // Out of time, the beam narrows to one line and runs to its end.
                if index % 16 == 1 && Instant::now() > self.deadline {
                    (self.width, self.pruned) = (1, true);
                    break;
                }
                let mut position = parent.position.clone();
                position.play_out_of_line(layout, action);
                self.expand(
                    Rc::new(Node { position, trail: Some(Rc::new(Trail(action, parent.trail.clone()))) }),
                    &mut best,
                );
            }
        }
        let mut moves: Vec<_> = std::iter::successors(best.trail.as_deref(), |trail| trail.1.as_deref())
            .map(|trail| trail.0.to_move(layout))
            .collect();
        moves.reverse();
        (Solution { status: best.position.standing.status, score: best.position.standing.score, moves }, self.pruned)
    }

    fn expand(&mut self, node: Rc<Node<W>>, best: &mut Node<W>) {
        let layout = self.judge.layout;
        let rank = |position: &Position<W>| (position.standing.status == Status::Won, position.standing.score);
        accelerated(
            #[inline(always)]
            || {
                let mut actions = Vec::with_capacity(64);
                node.position.each_action(
                    layout,
                    #[inline(always)]
                    |action| actions.push(action),
                );
                for action in actions {
                    let mut child = node.position.clone();
                    child.play_out_of_line(layout, action);
                    let tally = &child.standing.tally;
                    if child.standing.status != Status::Playing || tally.turns >= CUT_OFF {
                        if best.trail.is_none() || rank(&child) > rank(&best.position) {
                            *best = Node { position: child, trail: Some(Rc::new(Trail(action, node.trail.clone()))) };
                        }
                        continue;
                    }
                    // Positions compete with those that are as far along.
                    let (depth, value) = match self.plan {
                        Plan::Goals(per_point) => {
                            (tally.turns, self.judge.value(&child) + per_point * child.standing.score as f32)
                        }
                        Plan::Save(color) => (
                            tally.cleared.max(1) * 2 + tally.turns * u32::from(layout.has_obstacles),
                            hoard_value(self.judge, &child, color),
                        ),
                    };
                    let layer = self.layers.entry(depth).or_insert(Layer { candidates: Vec::new(), floor: f32::MIN });
                    if value > layer.floor {
                        layer.candidates.push(Candidate {
                            value,
                            fingerprint: fingerprint(&child),
                            parent: node.clone(),
                            action,
                        });
                        if layer.candidates.len() > 2 * self.width {
                            self.pruned |= layer.trim(self.width);
                        }
                    }
                }
            },
        );
    }
}

/// The score, plus what the saved colour promises, less what scatter will cost.
#[inline(always)]
fn hoard_value<W: Width>(judge: &Judge<W>, position: &Position<W>, saved: Color) -> f32 {
    static P: std::sync::LazyLock<Vec<f32>> = std::sync::LazyLock::new(|| {
        std::env::var("P").unwrap_or("0.3 6 4 0.0 0".into()).split(' ').map(|x| x.parse().unwrap()).collect()
    });
    let p = &*P;
    let (options, candies, hoard) = (&position.options, position.board.candies(), position.board.of_color(saved));
    // Euler's formula counts groups without a flood: cells, less joins, plus 2×2 squares.
    let squares = options.right & options.up & options.right.at(0, 1);
    let groups = |cells| {
        (squares & cells).count() as f32 + crate::rules::set::Set::count(cells) as f32
            - ((options.right & cells).count() + (options.up & cells).count()) as f32
    };
    let (others, lone) = (candies - hoard, candies - options.grouped());
    let unit = judge.layout.setup.scoring.pop.group(102) as f32 / 10_000.0;
    let gathered = (hoard.count() as f32 - p[0] * groups(hoard) - 2.0).max(0.0);
    let mut spread = 0.0;
    if p[3] != 0.0 {
        for c in position.board.color_counts().0 {
            spread += (c * c) as f32;
        }
        spread -= (hoard.count() * hoard.count()) as f32;
    }
    position.standing.score as f32
        + unit
            * (gathered * gathered - p[1] * groups(others) - p[2] * (lone & others).count() as f32 + p[3] * spread
                - p[4] * (lone & hoard).count() as f32)
}

#[inline(always)]
fn fingerprint<W: Width>(position: &Position<W>) -> u64 {
    let (board, mut hasher) = (&position.board, FxHasher::default());
    for plane in board.colors.0.iter().chain([
        &board.special,
        &board.fixed,
        &board.jelly.0[0],
        &board.frosting.0[0],
        &board.ice.0[0],
    ]) {
        plane.words().hash(&mut hasher);
    }
    hasher.finish()
}
