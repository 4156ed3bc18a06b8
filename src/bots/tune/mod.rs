//! Finding the limit or goal, and the stars, that give a level a wanted win rate.
//!
//! A search picks a figure. That figure is then checked, and its stars are set, on games that the
//! search did not play.

mod knob;
mod round;
mod scale;
mod search;

pub use knob::Knob;

use self::{
    knob::figure_of,
    search::{Nearest, Search},
};
use super::{playtest::Playtest, summary::Summary, win_rate::WinRate};
use crate::{
    level::{Level, MAX_SCORE, set_field, set_figures},
    rules::Setup,
};

/// The share of wins that earn two stars or more.
const TWO_STAR_SHARE: f64 = 0.5;
/// The share of wins that earn three stars.
const THREE_STAR_SHARE: f64 = 0.12;
/// How many steps the check may move the answer. Its games differ from the search's only by chance.
const MAX_CORRECTIONS: usize = 3;

/// The figure that came nearest to a win rate. [`is_near`](Self::is_near) says whether to use it.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// What was varied.
    pub knob: Knob,
    /// The number of moves or seconds, or the figure of the first goal that has one.
    pub figure: i64,
    /// The level with that figure and its stars.
    pub setup: Setup,
    /// The share of wins that was asked for.
    pub wanted: f64,
    /// The rate with that figure, measured on games that the search did not play.
    pub win_rate: WinRate,
    /// If `figure` misses by more than [`Tuning::CLOSE`]: the next figure, on the other side of the
    /// wanted rate, and its rate in the same games. `None` then means that no figure reaches the
    /// wanted rate.
    pub next: Option<(i64, WinRate)>,
}

/// Finds the figure for `knob` with which the bot of `test` wins the `wanted` share of its games.
///
/// `test.games` sets the precision. `on_progress` is told, from any thread, how many more games
/// are done.
///
/// # Errors
///
/// Fails, with a sentence for the designer, if the level has no goals, or if `knob` is
/// [`Knob::Goal`] and no goal has a figure. A rate that no figure gives is not an error: see
/// [`Tuning::is_near`].
///
/// # Examples
///
/// ```
/// use sugarfall::{bots::{Knob, Playtest, tune}, level::Level};
///
/// let source = "(size: (7, 7), moves: 3, goals: [Collect(Red, 30)])";
/// let level = Level::parse("demo", source)?;
/// let test = Playtest { games: 200, ..Playtest::default() };
///
/// let tuning = tune(&level, 0.5, Knob::Moves, test, &|_| {})?;
/// assert!(tuning.is_near() && tuning.figure > 3);
///
/// let tuned = tuning.applied_to(source, None).unwrap();
/// assert!(tuned.contains(&format!("moves: {}", tuning.figure)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tune(
    level: &Level,
    wanted: f64,
    knob: Knob,
    test: Playtest,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Result<Tuning, &'static str> {
    if level.setup().goals.is_empty() {
        return Err("a level with no goals is never won, so it has no win rate to tune");
    }
    let Some(mut search) = Search::new(level, knob, test, on_progress) else {
        return Err("no goal of this level has a figure to vary; try `--vary moves`");
    };
    let nearest = search.nearest(wanted);
    let fresh_test = Playtest {
        seed: !test.seed,
        ..test
    };
    let (answer, runner_up) = confirm(&search, nearest, wanted, fresh_test);

    let mut setup = knob.with_figure(level.setup(), answer.figure);
    if let Some(stars) = star_scores(&answer.summary, &setup) {
        setup.stars = Some(stars);
    }
    Ok(Tuning {
        knob,
        figure: answer.figure,
        setup,
        wanted,
        win_rate: answer.summary.win_rate(),
        next: runner_up.map(|trial| (trial.figure, trial.summary.win_rate())),
    })
}

/// The games that were played with one figure.
struct Trial {
    step: i64,
    figure: i64,
    summary: Summary,
    /// The share of wins, less the wanted share.
    error: f64,
}

impl Trial {
    fn is_too_hard(&self) -> bool {
        self.error < 0.0
    }
}

/// Measures the search's answer with `fresh_test`, and moves it while a neighbour does better.
///
/// Returns the answer, and the neighbour that it was preferred to if neither is close enough. Both
/// are measured on the same games, so that the rates that are shown for them agree.
fn confirm(
    search: &Search,
    nearest: Nearest,
    wanted: f64,
    fresh_test: Playtest,
) -> (Trial, Option<Trial>) {
    let try_step = |step: i64| {
        let summary = search.play(step, fresh_test);
        Trial {
            step,
            figure: search.scale.figure(step),
            error: summary.win_rate().share() - wanted,
            summary,
        }
    };

    let mut answer = try_step(nearest.step);
    if !nearest.is_within_reach {
        return (answer, None);
    }
    for _ in 0..MAX_CORRECTIONS {
        let next_step = if answer.is_too_hard() {
            answer.step + 1
        } else {
            answer.step - 1
        };
        if answer.error.abs() <= Tuning::CLOSE || !search.scale.has_step(next_step) {
            break;
        }
        let neighbor = try_step(next_step);
        let is_nearer = neighbor.error.abs() < answer.error.abs();
        if !is_nearer {
            return (answer, Some(neighbor));
        }
        if neighbor.is_too_hard() != answer.is_too_hard() {
            return (neighbor, Some(answer));
        }
        answer = neighbor;
    }
    (answer, None)
}

/// The scores for two and three stars, or `None` if no sampled game was won.
fn star_scores(summary: &Summary, setup: &Setup) -> Option<[i64; 2]> {
    let mut scores: Vec<_> = summary
        .sample
        .iter()
        .filter(|game| game.won)
        .map(|game| game.score)
        .collect();
    if scores.is_empty() {
        return None;
    }
    scores.sort_by(|a, b| b.cmp(a));
    let least = setup.score_goal().unwrap_or(-MAX_SCORE);
    let reached_by = |share: f64| {
        let score = scores[(scores.len() as f64 * share) as usize];
        round::floor(score).clamp(least, MAX_SCORE)
    };
    Some([reached_by(TWO_STAR_SHARE), reached_by(THREE_STAR_SHARE)])
}

impl Tuning {
    /// A share of wins within this of the wanted one is as good as exact.
    pub const CLOSE: f64 = 0.03;

    /// Where one step jumps over the wanted rate, the nearer side is worth using within this of it.
    const NEAR: f64 = 0.15;

    /// Whether a playtest would flag the tuned level as off the wanted rate.
    pub fn is_off(&self) -> bool {
        self.win_rate.is_off(self.wanted)
    }

    /// Whether the figure is worth using.
    pub fn is_near(&self) -> bool {
        if self.win_rate.wins == 0 && self.wanted != 0.0 {
            return false;
        }
        let miss = (self.win_rate.share() - self.wanted).abs();
        let is_nearer_side = self.next.is_some() && miss <= Self::NEAR;
        !self.is_off() || is_nearer_side
    }

    /// The level's text with the tuned figures and stars, and with `win_rate` if one is given.
    ///
    /// Comments and layout are kept. It is `None` if `source` is not well-formed, or does not have
    /// the goals that were tuned.
    pub fn applied_to(&self, source: &str, win_rate: Option<f64>) -> Option<String> {
        let mut text = match self.knob {
            Knob::Goal => {
                let goals = &self.setup.goals;
                let figures: Vec<_> = goals.iter().map(|&goal| figure_of(goal)).collect();
                set_figures(source, "goals", &figures)?
            }
            Knob::Moves => set_field(source, "moves", Some(&self.figure.to_string()))?,
            Knob::Seconds => set_field(source, "seconds", Some(&self.figure.to_string()))?,
        };
        if let Some(rate) = win_rate {
            text = set_field(&text, "win_rate", Some(&format!("{rate:?}")))?;
        }
        let Some([two, three]) = self.setup.stars else {
            return Some(text);
        };
        // The figures are changed in place if the level has stars, and otherwise the field is new.
        set_figures(&text, "stars", &[Some(two), Some(three)])
            .or_else(|| set_field(&text, "stars", Some(&format!("[{two}, {three}]"))))
    }
}
