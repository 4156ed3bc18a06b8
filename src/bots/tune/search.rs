//! Searching a knob's scale for the step whose win rate is nearest to the wanted one.

use std::collections::BTreeMap;

use super::{knob::Knob, scale::Scale};
use crate::{
    bots::{playtest::Playtest, summary::Summary, win_rate::WinRate},
    level::Level,
};

/// The rough pass plays one game in this many of the fine pass's, and at least the minimum.
const ROUGH_GAMES_DIVISOR: u64 = 10;
const MIN_ROUGH_GAMES: u64 = 20;
/// The first stride of each pass changes the figure by one part in this many.
const ROUGH_STRIDE_PARTS: i64 = 4;
const FINE_STRIDE_PARTS: i64 = 60;
/// Bisection stops once the gap is down to one part in this many of the first stride.
const FINAL_GAP_PARTS: i64 = 16;
/// It takes more wins than this to tell that a looser limit wins no more.
const WINS_TO_SHOW_PLATEAU: u64 = 10;
/// A figure that wins this share of what the easiest wins does as well as that.
const AS_GOOD_AS_BEST: f64 = 0.99;

/// What a search found.
pub(super) struct Nearest {
    pub step: i64,
    /// Whether some step wins at least as often as is wanted.
    pub is_within_reach: bool,
}

/// Plays a level at the steps of a knob's scale, and remembers the rates.
pub(super) struct Search<'a> {
    level: &'a Level,
    knob: Knob,
    pub scale: Scale,
    test: Playtest,
    on_progress: &'a (dyn Fn(u64) + Sync),
    /// By the step, and the number of games.
    measured: BTreeMap<(i64, u64), WinRate>,
}

impl<'a> Search<'a> {
    /// `None` if the level has no figure for this knob.
    pub fn new(
        level: &'a Level,
        knob: Knob,
        test: Playtest,
        on_progress: &'a (dyn Fn(u64) + Sync),
    ) -> Option<Self> {
        Some(Self {
            level,
            knob,
            scale: Scale::of(knob, level.setup())?,
            test,
            on_progress,
            measured: BTreeMap::new(),
        })
    }

    /// Runs `test` on the level with the figure of this step.
    pub fn play(&self, step: i64, test: Playtest) -> Summary {
        let figure = self.scale.figure(step);
        let setup = self.knob.with_figure(self.level.setup(), figure);
        test.run_variation(self.level, &setup, self.on_progress)
    }

    /// Finds the step in two passes: a rough one with few games, then a fine one from its answer.
    pub fn nearest(&mut self, wanted: f64) -> Nearest {
        let scale = self.scale;
        let games = self.test.games;
        let rough_games = (games / ROUGH_GAMES_DIVISOR).max(MIN_ROUGH_GAMES);
        let last = match self.knob {
            Knob::Goal => scale.last_step,
            Knob::Moves | Knob::Seconds => self.loosest_useful_limit(wanted, rough_games),
        };

        let rough_stride = scale.stride(scale.own_step, ROUGH_STRIDE_PARTS);
        let rough = first_easy_step(scale.own_step, rough_stride, last, |step| {
            self.rate(step, rough_games).share() >= wanted
        });
        let fine_stride = scale.stride(rough, FINE_STRIDE_PARTS);
        let above = first_easy_step(rough, fine_stride, last, |step| {
            self.rate(step, games).share() >= wanted
        });

        let share_above = self.rate(above, games).share();
        let is_within_reach = share_above >= wanted;
        let step = if is_within_reach {
            let below = (above - 1).max(0);
            let share_below = self.rate(below, games).share();
            let is_below_nearer = wanted - share_below < share_above - wanted;
            if is_below_nearer { below } else { above }
        } else if share_above > 0.0 {
            // The tightest figure that does as well as any is of more use than the loosest.
            first_easy_step(scale.own_step, rough_stride, last, |step| {
                self.rate(step, games).share() >= share_above * AS_GOOD_AS_BEST
            })
        } else {
            scale.own_step
        };
        Nearest {
            step,
            is_within_reach,
        }
    }

    /// The win rate at a step, which is measured only the first time that it is asked for.
    fn rate(&mut self, step: i64, games: u64) -> WinRate {
        if let Some(&rate) = self.measured.get(&(step, games)) {
            return rate;
        }
        let rate = self.play(step, Playtest { games, ..self.test }).win_rate();
        self.measured.insert((step, games), rate);
        rate
    }

    /// The step past which a looser limit wins no more, found by doubling the limit.
    ///
    /// Long games are slow, so the search must stay short of them.
    fn loosest_useful_limit(&mut self, wanted: f64, games: u64) -> i64 {
        let last = self.scale.last_step;
        let mut step = self.scale.own_step;
        while step < last {
            let rate = self.rate(step, games);
            let (surely_won, _) = rate.interval();
            if surely_won > wanted {
                break;
            }
            let doubled = (2 * step + 1).min(last);
            let one_percent_more = rate.wins + rate.wins / 100;
            if rate.wins > WINS_TO_SHOW_PLATEAU
                && self.rate(doubled, games).wins <= one_percent_more
            {
                return step;
            }
            step = doubled;
        }
        if self.rate(step, games).wins == 0 {
            self.scale.own_step
        } else {
            last
        }
    }
}

/// About the first step in `0..=last` that is easy enough, or `last` if none is.
///
/// It moves out from `start` in strides that double, until it has a hard step and an easy one,
/// and then bisects between them.
fn first_easy_step(
    start: i64,
    first_stride: i64,
    last: i64,
    mut is_easy_enough: impl FnMut(i64) -> bool,
) -> i64 {
    let mut low = start;
    let mut high = start;
    let mut stride = first_stride;
    while high < last && !is_easy_enough(high) {
        low = high;
        high = (high + stride).min(last);
        stride *= 2;
    }
    if !is_easy_enough(high) {
        return high;
    }
    while is_easy_enough(low) {
        if low == 0 {
            return 0;
        }
        high = low;
        low = (low - stride).max(0);
        stride *= 2;
    }

    let final_gap = (first_stride / FINAL_GAP_PARTS).max(1);
    while high - low > final_gap {
        let middle = low.midpoint(high);
        if is_easy_enough(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    high
}
