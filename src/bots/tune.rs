//! Finding the limit or goal, and the stars, for a win rate.

use std::collections::BTreeMap;

use strum::{Display, EnumString, VariantNames};

use super::{CUT_OFF, Playtest, Summary, WinRate};
use crate::{
    level::{Level, MAX_LIMIT, set_field, set_figures},
    rules::{Goal, Setup},
};

/// The figure that tuning varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Knob {
    Moves,
    Seconds,
    /// The first goal with a figure; the others with one keep their proportion to it.
    Goal,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    pub knob: Knob,
    pub figure: i64,
    /// The level with that figure and its stars.
    pub setup: Setup,
    /// Measured on seeds that the search did not use.
    pub win_rate: WinRate,
    /// The figure one step further toward the wanted rate, if there is one, and its rate.
    pub next: Option<(i64, WinRate)>,
}

/// The share of wins that earn two stars or more, and three.
const STAR_SHARES: [f64; 2] = [0.5, 0.12];

fn figure_of(goal: Goal) -> Option<i64> {
    match goal {
        Goal::Score(points) => Some(points),
        Goal::Collect(_, count) | Goal::Deliver(count) | Goal::Fire(_, count) | Goal::Leave(count) => {
            Some(count.into())
        }
        Goal::Clear(_) => None,
    }
}

impl Knob {
    /// The level's own limit; without one, its goal if that has a figure.
    pub fn natural(setup: &Setup) -> Self {
        match (setup.moves, setup.seconds) {
            (None, Some(_)) => Self::Seconds,
            (None, None) if setup.goals.iter().any(|&goal| figure_of(goal).is_some()) => Self::Goal,
            _ => Self::Moves,
        }
    }

    pub fn turned(self, setup: &Setup, figure: i64) -> Setup {
        let mut setup = setup.clone();
        match self {
            Self::Moves => setup.moves = Some(figure as u32),
            Self::Seconds => setup.seconds = Some(figure as u32),
            Self::Goal => {
                let mut goals = setup.goals.iter_mut().filter_map(|goal| Some((figure_of(*goal)?, goal)));
                let Some((lead, leader)) = goals.next() else { return setup };
                let in_step = !matches!(leader, Goal::Leave(_));
                let followers = goals.filter(|(_, goal)| in_step && !matches!(goal, Goal::Leave(_)));
                let scaled = followers.map(|(old, goal)| {
                    (((old as f64 * figure as f64 / lead.max(1) as f64).round() as i64).clamp(1, 1_000_000), goal)
                });
                for (figure, goal) in scaled.chain([(figure, leader)]) {
                    match goal {
                        Goal::Score(points) => *points = figure,
                        Goal::Collect(_, count) | Goal::Deliver(count) | Goal::Fire(_, count) | Goal::Leave(count) => {
                            *count = figure as u32
                        }
                        Goal::Clear(_) => {}
                    }
                }
            }
        }
        setup
    }

    /// Where to start, the easiest figure, and the hardest.
    fn range(self, setup: &Setup) -> Option<[i64; 3]> {
        Some(match self {
            Self::Moves => [setup.moves.unwrap_or(25).min(CUT_OFF).into(), CUT_OFF.into(), 1],
            Self::Seconds => [setup.seconds.unwrap_or(60).into(), MAX_LIMIT.into(), 1],
            Self::Goal => match setup.goals.iter().find_map(|&goal| Some((goal, figure_of(goal)?)))? {
                (Goal::Leave(_), figure) => [figure.min(setup.plots.len() as i64), setup.plots.len() as i64, 0],
                (Goal::Score(_), figure) => [figure.clamp(1, 1_000_000_000), 1, 1_000_000_000],
                (_, figure) => [figure, 1, 1_000_000],
            },
        })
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
    let setup = level.setup();
    if setup.goals.is_empty() {
        return Err("a level with no goals is never won, so it has no win rate to tune");
    }
    let [start, easiest, hardest] =
        knob.range(setup).ok_or("no goal of this level has a figure to vary; try `--vary moves`")?;
    // Steps count from the hardest figure, so the win rate rises with them.
    let (sign, last) = ((easiest - hardest).signum(), (easiest - hardest).abs());
    let mut measured = BTreeMap::new();
    let mut rate = |step: i64, games: u64| {
        let measure =
            || Playtest { games, ..test }.run_variation(&knob.turned(setup, hardest + sign * step), played).win_rate();
        *measured.entry((games, step)).or_insert_with(measure)
    };

    let (own, first_stride, rough_games) = ((start - hardest).abs(), (start / 4).max(1), (test.games / 10).max(20));
    let last =
        if knob == Knob::Goal { last } else { loosest_useful(own, last, wanted, |step| rate(step, rough_games)) };
    let rough = crossing(own, first_stride, last, |step| rate(step, rough_games).share() >= wanted);
    let stride = ((hardest + sign * rough) / 60).max(1);
    let above = crossing(rough, stride, last, |step| rate(step, test.games).share() >= wanted);
    let below = (above - 1).max(0);
    let miss = |rate: WinRate| (rate.share() - wanted).abs();
    let (best, other) =
        if miss(rate(below, test.games)) < miss(rate(above, test.games)) { (below, above) } else { (above, below) };

    // Where no figure reaches the wanted rate, the tightest one that does as well as any is of more use than the last.
    let ceiling = rate(best, test.games).share();
    let is_capped = best == last && ceiling < wanted;
    let best = if is_capped {
        crossing(own, first_stride, last, |step| rate(step, test.games).share() >= ceiling - 0.005)
    } else {
        best
    };

    let figure = hardest + sign * best;
    let figure = if knob == Knob::Goal { three_digits(figure) } else { figure };
    let mut setup = knob.turned(setup, figure);
    let next = (best != other && !is_capped).then(|| (hardest + sign * other, rate(other, test.games)));
    let fresh = Playtest { seed: !test.seed, ..test }.run_variation(&setup, played);
    setup.stars = stars(&fresh).or(setup.stars);
    Ok(Tuning { knob, figure, setup, win_rate: fresh.win_rate(), next })
}

/// The step past which a looser limit wins no more. Long games are slow, so the search must stay short of them.
fn loosest_useful(own: i64, last: i64, wanted: f64, mut rate: impl FnMut(i64) -> WinRate) -> i64 {
    let mut step = own;
    while step < last && rate(step).interval().0 <= wanted {
        let doubled = (2 * step + 1).min(last);
        let (wins, more) = (rate(step).wins, rate(doubled).wins);
        if wins > 10 && more <= wins + wins / 100 {
            return step;
        }
        step = doubled;
    }
    if rate(step).wins == 0 { own } else { last }
}

/// The first step in `0..=last` that is easy enough, or `last`: gallops out from `start`, then bisects.
/// It stops early once the gap is a small part of the first stride.
fn crossing(start: i64, first_stride: i64, last: i64, mut easy_enough: impl FnMut(i64) -> bool) -> i64 {
    let (mut low, mut high, mut stride) = (start, start, first_stride);
    while high < last && !easy_enough(high) {
        (low, high, stride) = (high, (high + stride).min(last), stride * 2);
    }
    while low == high || easy_enough(low) {
        if low == 0 {
            return 0;
        }
        (low, high, stride) = ((low - stride).max(0), low, stride * 2);
    }
    while high - low > (first_stride / 16).max(1) {
        let middle = low.midpoint(high);
        if easy_enough(middle) { high = middle } else { low = middle }
    }
    high
}

/// Rounded down, so that it reads like a figure that someone chose.
fn three_digits(figure: i64) -> i64 {
    figure - figure.rem_euclid(10i64.pow(figure.abs().max(1).ilog10().saturating_sub(2)))
}

fn stars(summary: &Summary) -> Option<[i64; 2]> {
    let mut scores: Vec<_> = summary.sample.iter().filter(|game| game.won).map(|game| game.score).collect();
    scores.sort_by(|a, b| b.cmp(a));
    (!scores.is_empty()).then(|| STAR_SHARES.map(|share| three_digits(scores[(scores.len() as f64 * share) as usize])))
}

impl Tuning {
    /// The level's text with only the tuned figures changed.
    pub fn applied_to(&self, source: &str) -> Option<String> {
        let text = match self.knob {
            Knob::Goal => {
                set_figures(source, "goals", &self.setup.goals.iter().map(|&goal| figure_of(goal)).collect::<Vec<_>>())?
            }
            limit => set_field(source, &limit.to_string(), Some(&self.figure.to_string()))?,
        };
        let Some(stars) = self.setup.stars else { return Some(text) };
        set_figures(&text, "stars", &stars.map(Some)).or_else(|| set_field(&text, "stars", Some(&format!("{stars:?}"))))
    }
}
