//! Finding the best line for one deal.
//!
//! Each thread runs many beam searches that weigh things differently, which does better than one
//! wide beam. At first they all start from the opening. Later most of them refine one of the best
//! lines found, by starting from part of the way along it.

mod beam;
mod features;
mod fingerprint;
mod sweep;

use std::{
    cmp::Reverse,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use self::{
    beam::{Beam, Line, Strategy},
    sweep::Sweep,
};
use super::evaluator::Evaluator;
use crate::rules::{
    Game, Mode, Move, PerColor, Status,
    action::Action,
    chance::Dice,
    game::{GameOf, with_width},
    position::Position,
    set::Width,
};

/// What all the beams together may hold, in bytes.
const MEMORY: usize = 600 << 20;
/// Positions that a beam keeps alive for each unit of its width.
const POSITIONS_PER_WIDTH: usize = 48;
/// Beams are kept about as wide as lets this many run from the opening, one after another.
const TARGET_RUNS: f32 = 45.0;
/// The least and the most that the width is multiplied by, from one beam to the next.
const MIN_WIDTH_GROWTH: f32 = 0.7;
const MAX_WIDTH_GROWTH: f32 = 4.0;
/// Lines from different openings that are kept for refining. Fewer are used as time runs out.
const MAX_CONTENDERS: usize = 6;
/// The share of the time that goes to fresh starts alone.
const EXPLORING_SHARE: f32 = 0.4;
/// After that, one beam in this many is a fresh start.
const FRESH_START_ODDS: u32 = 5;
/// One refinement of a sweep in this many tries a new strategy.
const NEW_STRATEGY_ODDS: u32 = 8;
/// In a Pop puzzle, one new strategy in this many plays for the goals, and the others sweep.
const GOALS_ODDS: u32 = 20;
/// The same, where the game can end before the saved colour is popped.
const GOALS_ODDS_IN_A_SHORT_GAME: u32 = 2;
/// A strategy for the goals values a point of score at 0, 1, 4 or 9 times this.
const POINT_VALUE_UNIT: f32 = 0.004;

/// The best line that [`solve`] found.
#[derive(Clone, Debug)]
pub struct Solution {
    /// How the line ends. It is still `Playing` if it was [cut off](super::CUT_OFF).
    pub status: Status,
    /// The score at its end.
    pub score: i64,
    /// Its moves, from the position that was given.
    pub moves: Vec<Move>,
    /// Whether every other line was tried or ruled out. If not, this is the best that there was
    /// time to find.
    pub is_proven: bool,
}

/// Searches for the best way to play on from `game`: a win first, then score.
///
/// It uses every thread of the current pool for about `time`, or until it has proven a line best,
/// so an unproven result can differ from run to run. It knows which pieces will fall. It uses no
/// booster, and its moves take no time on the level's clock.
///
/// ```
/// use std::time::Duration;
/// use sugarfall::{bots::solve, level::Level, rules::{Assist, Journal, Status}};
///
/// let source = r#"(mode: Pop, board: ["RGGR", "RBBR"], goals: [Leave(0)])"#;
/// let mut game = Level::parse("demo", source)?.start(0, Assist::OFF);
///
/// let solution = solve(&game, Duration::from_secs(10));
/// assert!(solution.is_proven);
/// for step in solution.moves {
///     game.play(step, &mut Journal::default())?;
/// }
/// assert_eq!(game.standing().status, Status::Won);
/// assert_eq!(game.standing().score, solution.score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(game: &Game, time: Duration) -> Solution {
    with_width!(&game.sized, game => solve_in(game, time))
}

fn solve_in<W: Width>(game: &GameOf<W>, time: Duration) -> Solution {
    let evaluator = Evaluator::new(&game.dealer.layout);
    let is_over = game.position.standing.status != Status::Playing;
    let search = Search {
        evaluator: &evaluator,
        start: &game.position,
        began: Instant::now(),
        time,
        contenders: Mutex::default(),
        is_proven: AtomicBool::new(is_over),
    };
    if !is_over {
        rayon::broadcast(|thread| {
            search.work(Dice::new(thread.index() as u64), thread.num_threads());
        });
    }
    search.solution()
}

/// One of the best lines so far.
#[derive(Clone)]
struct Contender<W: Width> {
    /// Shared by a line and its refinements, of which only the best is kept.
    family: u64,
    strategy: Strategy,
    line: Line<W>,
}

/// What the threads share.
struct Search<'a, W: Width> {
    evaluator: &'a Evaluator<'a, W>,
    start: &'a Position<W>,
    began: Instant,
    time: Duration,
    /// The best first.
    contenders: Mutex<Vec<Contender<W>>>,
    is_proven: AtomicBool,
}

impl<W: Width> Search<'_, W> {
    fn contenders(&self) -> MutexGuard<'_, Vec<Contender<W>>> {
        self.contenders
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn solution(&self) -> Solution {
        let line = match self.contenders().first() {
            Some(best) => best.line.clone(),
            None => Line {
                actions: Vec::new(),
                status: self.start.standing.status,
                score: self.start.standing.score,
            },
        };
        let layout = self.evaluator.layout;
        let moves = line.actions.iter().map(|action| action.to_move(layout));
        Solution {
            status: line.status,
            score: line.score,
            moves: moves.collect(),
            is_proven: self.is_proven.load(Ordering::Relaxed),
        }
    }

    /// One thread's work. It runs at least one beam, however short the time.
    fn work(&self, mut dice: Dice, threads: usize) {
        let max_width = (MEMORY / threads / size_of::<Position<W>>() / POSITIONS_PER_WIDTH).max(1);
        let mut width = 1;
        loop {
            if let Some(contender) = self.pick_contender(&mut dice) {
                self.refine(&contender, width, &mut dice);
            } else {
                let took = self.start_afresh(width, &mut dice);
                width = self.next_width(width, took).clamp(1, max_width);
            }
            if self.began.elapsed() >= self.time || self.is_proven.load(Ordering::Relaxed) {
                return;
            }
        }
    }

    /// The line that the next beam should refine, or `None` if it should start afresh.
    fn pick_contender(&self, dice: &mut Dice) -> Option<Contender<W>> {
        let spent = self.began.elapsed().div_duration_f32(self.time);
        let refines = spent > EXPLORING_SHARE && !one_in(FRESH_START_ODDS, dice);
        if !refines {
            return None;
        }
        let contenders = self.contenders();
        let allowed = MAX_CONTENDERS as f32 * (1.0 - spent) / (1.0 - EXPLORING_SHARE);
        let choices = (allowed.ceil() as usize).min(contenders.len());
        contenders.get(dice.below(choices as u32) as usize).cloned()
    }

    /// Runs a beam from the opening, and returns how long it took.
    fn start_afresh(&self, width: usize, dice: &mut Dice) -> Duration {
        let began = Instant::now();
        let family = dice.word();
        let strategy = self.new_strategy(dice);
        self.run_beam(family, strategy, &[], width);
        began.elapsed()
    }

    /// Keeps up to four fifths of a contender's moves, and searches for a better ending.
    fn refine(&self, contender: &Contender<W>, width: usize, dice: &mut Dice) {
        let actions = &contender.line.actions;
        let kept = dice.below(actions.len() as u32 * 4 / 5 + 1) as usize;
        let strategy = if let Strategy::Sweep(sweep) = contender.strategy
            && !one_in(NEW_STRATEGY_ODDS, dice)
        {
            Strategy::Sweep(sweep.varied(dice))
        } else {
            self.new_strategy(dice)
        };
        self.run_beam(contender.family, strategy, &actions[..kept], width);
    }

    /// The width to try after a beam of `width` from the opening `took` this long.
    fn next_width(&self, width: usize, took: Duration) -> usize {
        let growth = self.time.div_duration_f32(took) / TARGET_RUNS;
        let growth = growth.clamp(MIN_WIDTH_GROWTH, MAX_WIDTH_GROWTH);
        (width as f32 * growth).round() as usize
    }

    /// A random strategy. In a Pop puzzle it is mostly a sweep that saves a common colour.
    fn new_strategy(&self, dice: &mut Dice) -> Strategy {
        let layout = self.evaluator.layout;
        let is_pop_puzzle = self.evaluator.is_puzzle && layout.setup.mode == Mode::Pop;
        let goals_odds = if layout.wins_early || layout.setup.moves.is_some() {
            GOALS_ODDS_IN_A_SHORT_GAME
        } else {
            GOALS_ODDS
        };
        let sweeps = is_pop_puzzle && !one_in(goals_odds, dice);
        match dice.color(&self.saved_color_weights()) {
            Some(color) if sweeps => Strategy::Sweep(Sweep::new(color, dice)),
            _ => Strategy::Goals {
                per_point: dice.below(4).pow(2) as f32 * POINT_VALUE_UNIT,
            },
        }
    }

    /// How likely each colour is to be saved. The weights fall steeply: a colour with 4% fewer
    /// candies than the commonest is half as likely.
    fn saved_color_weights(&self) -> PerColor {
        let counts = self.start.board.color_counts().0;
        let commonest = counts.into_iter().max().unwrap_or(0).max(1);
        let weight = |count: u32| (1000.0 * (count as f32 / commonest as f32).powi(16)) as u32;
        PerColor(counts.map(weight))
    }

    /// Plays `opening`, searches on from there, and offers the whole line as a contender.
    fn run_beam(&self, family: u64, strategy: Strategy, opening: &[Action<W>], width: usize) {
        let mut position = self.start.clone();
        for &action in opening {
            position.play_out_of_line(self.evaluator.layout, action);
        }
        let mut beam = Beam::new(self.evaluator, strategy, width);
        let Some(mut line) = beam.run(position, self.began + self.time) else {
            return;
        };
        line.actions.splice(..0, opening.iter().copied());
        self.offer(Contender {
            family,
            strategy,
            line,
        });
        if opening.is_empty() && !beam.pruned {
            self.is_proven.store(true, Ordering::Relaxed);
        }
    }

    /// Ranks a line among the contenders, unless its family already has a better one.
    fn offer(&self, new: Contender<W>) {
        let mut contenders = self.contenders();
        if let Some(index) = contenders.iter().position(|old| old.family == new.family) {
            if contenders[index].line.rank() > new.line.rank() {
                return;
            }
            contenders.remove(index);
        }
        contenders.push(new);
        contenders.sort_by_key(|contender| Reverse(contender.line.rank()));
        contenders.truncate(MAX_CONTENDERS);
    }
}

/// True with a chance of one in `odds`.
fn one_in(odds: u32, dice: &mut Dice) -> bool {
    dice.below(odds) == 0
}
