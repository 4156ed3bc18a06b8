//! Finding the limit or goal, and the stars, for a win rate.

use std::collections::BTreeMap;

use super::{
    Knob, Playtest, Summary, WinRate,
    knob::{Ladder, figure_of, three_digits},
};
use crate::{
    level::{Level, MAX_SCORE, set_field, set_figures},
    rules::Setup,
};

/// The share of wins that earn two stars or more, and three.
const STAR_SHARES: [f64; 2] = [0.5, 0.12];
/// How many steps the fresh games may move the answer. They differ from the search's only by chance.
const MOST_CORRECTIONS: usize = 3;

/// The figure that came nearest to a win rate, which may not be near.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub knob: Knob,
    pub figure: i64,
    /// The level with that figure and its stars.
    pub setup: Setup,
    pub wanted: f64,
    /// Measured on games that the search did not play.
    pub win_rate: WinRate,
    /// If this misses by more than [`Tuning::CLOSE`]: the next figure, on the other side of the wanted rate, and its
    /// rate in the same games. `None` then means that no figure reaches the wanted rate.
    pub next: Option<(i64, WinRate)>,
}

/// Plays a level's variations, each at most once.
struct Trials<'a> {
    level: &'a Level,
    ladder: Ladder,
    test: Playtest,
    played: &'a (dyn Fn(u64) + Sync),
    /// By the number of games, and the step.
    measured: BTreeMap<(u64, i64), WinRate>,
}

impl Trials<'_> {
    fn play(&self, step: i64, test: Playtest) -> Summary {
        let setup = self
            .ladder
            .knob
            .turned(self.level.setup(), self.ladder.figure(step));
        test.run_variation(self.level, &setup, self.played)
    }

    fn rate(&mut self, step: i64, games: u64) -> WinRate {
        if !self.measured.contains_key(&(games, step)) {
            let rate = self.play(step, Playtest { games, ..self.test }).win_rate();
            self.measured.insert((games, step), rate);
        }
        self.measured[&(games, step)]
    }

    /// The step past which a looser limit wins no more. Long games are slow, so the search must stay short of them.
    fn loosest_useful(&mut self, wanted: f64, games: u64) -> i64 {
        let Ladder { own, last, .. } = self.ladder;
        let mut step = own;
        while step < last && self.rate(step, games).interval().0 <= wanted {
            let doubled = (2 * step + 1).min(last);
            let wins = self.rate(step, games).wins;
            if wins > 10 && self.rate(doubled, games).wins <= wins + wins / 100 {
                return step;
            }
            step = doubled;
        }
        if self.rate(step, games).wins == 0 {
            own
        } else {
            last
        }
    }

    /// The step whose rate is nearest, and whether some step reaches the wanted rate.
    fn search(&mut self, wanted: f64) -> (i64, bool) {
        let (ladder, games) = (self.ladder, self.test.games);
        let rough_games = (games / 10).max(20);
        let last = if ladder.knob == Knob::Goal {
            ladder.last
        } else {
            self.loosest_useful(wanted, rough_games)
        };
        let wide_stride = ladder.stride(ladder.own, 4);
        let rough = crossing(ladder.own, wide_stride, last, |step| {
            self.rate(step, rough_games).share() >= wanted
        });
        let above = crossing(rough, ladder.stride(rough, 60), last, |step| {
            self.rate(step, games).share() >= wanted
        });
        let ceiling = self.rate(above, games).share();
        if ceiling >= wanted {
            let below = (above - 1).max(0);
            let is_below_nearer = wanted - self.rate(below, games).share() < ceiling - wanted;
            return (if is_below_nearer { below } else { above }, true);
        }
        // The tightest figure that does as well as any is of more use than the loosest, unless none ever wins.
        let does_as_well = |step| self.rate(step, games).share() >= ceiling * 0.99;
        (
            if ceiling > 0.0 {
                crossing(ladder.own, wide_stride, last, does_as_well)
            } else {
                ladder.own
            },
            false,
        )
    }
}

/// `test.games` sets the precision. Fails, with the reason, if the level has nothing to vary.
pub fn tune(
    level: &Level,
    wanted: f64,
    knob: Knob,
    test: Playtest,
    played: &(dyn Fn(u64) + Sync),
) -> Result<Tuning, &'static str> {
    if level.setup().goals.is_empty() {
        return Err("a level with no goals is never won, so it has no win rate to tune");
    }
    let ladder = Ladder::of(knob, level.setup())
        .ok_or("no goal of this level has a figure to vary; try `--vary moves`")?;
    let mut trials = Trials {
        level,
        ladder,
        test,
        played,
        measured: BTreeMap::new(),
    };
    let (mut step, is_within_reach) = trials.search(wanted);

    // The answer and its neighbour are judged on the same fresh games, so that the figures that are shown agree.
    let fresh = Playtest {
        seed: !test.seed,
        ..test
    };
    let miss = |summary: &Summary| summary.win_rate().share() - wanted;
    let mut summary = trials.play(step, fresh);
    let mut next = None;
    for _ in 0..MOST_CORRECTIONS {
        let neighbor = if miss(&summary) < 0.0 {
            step + 1
        } else {
            step - 1
        };
        if miss(&summary).abs() <= Tuning::CLOSE
            || !is_within_reach
            || !(0..=ladder.last).contains(&neighbor)
        {
            break;
        }
        let other = trials.play(neighbor, fresh);
        let is_across = (miss(&other) < 0.0) != (miss(&summary) < 0.0);
        if miss(&other).abs() < miss(&summary).abs() {
            next = is_across.then(|| (ladder.figure(step), summary.win_rate()));
            step = neighbor;
            summary = other;
        } else {
            next = Some((ladder.figure(neighbor), other.win_rate()));
        }
        if next.is_some() {
            break;
        }
    }

    let figure = ladder.figure(step);
    let mut setup = knob.turned(level.setup(), figure);
    setup.stars = stars(&summary, &setup).or(setup.stars);
    Ok(Tuning {
        knob,
        figure,
        setup,
        wanted,
        win_rate: summary.win_rate(),
        next,
    })
}

/// The first step in `0..=last` that is easy enough, or `last`: gallops out from `start`, then bisects.
/// It stops early once the gap is a small part of the first stride.
fn crossing(
    start: i64,
    first_stride: i64,
    last: i64,
    mut easy_enough: impl FnMut(i64) -> bool,
) -> i64 {
    let (mut low, mut high, mut stride) = (start, start, first_stride);
    while high < last && !easy_enough(high) {
        low = high;
        high = (high + stride).min(last);
        stride *= 2;
    }
    if !easy_enough(high) {
        return high;
    }
    while easy_enough(low) {
        if low == 0 {
            return 0;
        }
        high = low;
        low = (low - stride).max(0);
        stride *= 2;
    }
    while high - low > (first_stride / 16).max(1) {
        let middle = low.midpoint(high);
        if easy_enough(middle) {
            high = middle
        } else {
            low = middle
        }
    }
    high
}

fn stars(summary: &Summary, setup: &Setup) -> Option<[i64; 2]> {
    let mut scores: Vec<_> = summary
        .sample
        .iter()
        .filter(|game| game.won)
        .map(|game| game.score)
        .collect();
    scores.sort_by(|a, b| b.cmp(a));
    let least = setup.score_goal().unwrap_or(-MAX_SCORE);
    let reached_by = |share: f64| {
        three_digits(scores[(scores.len() as f64 * share) as usize]).clamp(least, MAX_SCORE)
    };
    (!scores.is_empty()).then(|| STAR_SHARES.map(reached_by))
}

impl Tuning {
    /// A result this near the wanted rate needs no excuse.
    pub const CLOSE: f64 = 0.03;

    /// Where one step jumps over the wanted rate, the nearer side is still worth using up to this far from it.
    const NEAR: f64 = 0.15;

    /// Whether a playtest would flag the tuned level as off the wanted rate.
    pub fn is_off(&self) -> bool {
        self.win_rate.is_off(self.wanted)
    }

    /// Whether the figure is worth using.
    pub fn is_near(&self) -> bool {
        let is_nearer_side =
            self.next.is_some() && (self.win_rate.share() - self.wanted).abs() <= Self::NEAR;
        (!self.is_off() || is_nearer_side) && (self.win_rate.wins > 0 || self.wanted == 0.0)
    }

    /// The level's text with only the tuned figures changed, and its `win_rate` if one is given.
    pub fn applied_to(&self, source: &str, win_rate: Option<f64>) -> Option<String> {
        let mut text = match self.knob {
            Knob::Goal => set_figures(
                source,
                "goals",
                &self
                    .setup
                    .goals
                    .iter()
                    .map(|&goal| figure_of(goal))
                    .collect::<Vec<_>>(),
            )?,
            limit => set_field(source, &limit.to_string(), Some(&self.figure.to_string()))?,
        };
        if let Some(rate) = win_rate {
            text = set_field(&text, "win_rate", Some(&format!("{rate:?}")))?;
        }
        let Some(stars) = self.setup.stars else {
            return Some(text);
        };
        set_figures(&text, "stars", &stars.map(Some))
            .or_else(|| set_field(&text, "stars", Some(&format!("{stars:?}"))))
    }
}
