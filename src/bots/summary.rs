//! What many games of one level came to. Everything is a whole number, so the order of adding is free.

use std::collections::BTreeMap;

use crate::rules::{Ending, Goal, Status, layout::Layout, position::Position, set::Width};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    /// Games that were still going after [`CUT_OFF`](super::CUT_OFF) moves.
    pub cut_off: u64,
    pub moves: u64,
    pub total_score: i128,
    pub reshuffles: u64,
    /// Wins with one, two and three stars.
    pub stars: [u64; 3],
    pub moves_to_spare: u64,
    pub seconds_to_spare: u64,
    pub lost_by: BTreeMap<Ending, u64>,
    /// For each goal, the losses in which it was not met, and how much it lacked in all.
    pub missing: Vec<(u64, i128)>,
    /// For each place in reading order, the sampled games that left something to clear there.
    pub uncleared: Vec<u64>,
    /// The first games, in order.
    pub sample: Vec<Sampled>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampled {
    pub seed: u64,
    pub score: i64,
    pub won: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinRate {
    pub wins: u64,
    pub games: u64,
}

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.96;

impl Summary {
    pub fn win_rate(&self) -> WinRate {
        WinRate {
            wins: self.wins,
            games: self.games,
        }
    }

    pub fn mean_score(&self) -> f64 {
        self.total_score as f64 / self.games.max(1) as f64
    }

    pub fn per_game(&self, total: u64) -> f64 {
        total as f64 / self.games.max(1) as f64
    }

    pub fn per_win(&self, total: u64) -> f64 {
        total as f64 / self.wins.max(1) as f64
    }

    pub(super) fn add<W: Width>(&mut self, layout: &Layout<W>, end: &Position<W>) {
        let standing = &end.standing;
        self.games += 1;
        self.moves += u64::from(standing.tally.turns);
        self.total_score += i128::from(standing.score);
        self.reshuffles += u64::from(standing.tally.reshuffles);
        match standing.status {
            Status::Playing => self.cut_off += 1,
            Status::Over => {}
            Status::Won => {
                self.wins += 1;
                self.stars[usize::from(layout.setup.stars_for(standing.score)) - 1] += 1;
                self.moves_to_spare += u64::from(standing.moves_left.unwrap_or(0));
                self.seconds_to_spare += u64::from(standing.seconds_left.unwrap_or(0));
            }
            Status::Lost => {
                self.losses += 1;
                standing
                    .ending
                    .into_iter()
                    .for_each(|ending| *self.lost_by.entry(ending).or_default() += 1);
                for (&goal, (losses, total)) in layout.setup.goals.iter().zip(&mut self.missing) {
                    let missing = end.missing(layout, goal);
                    *losses += u64::from(missing > 0);
                    *total += i128::from(missing);
                }
            }
        }
    }

    pub(super) fn add_sample<W: Width>(
        &mut self,
        layout: &Layout<W>,
        end: &Position<W>,
        seed: u64,
    ) {
        let (board, won) = (&end.board, end.standing.status == Status::Won);
        self.sample.push(Sampled {
            seed,
            score: end.standing.score,
            won,
        });
        let mut left =
            (board.fixed | board.jelly.any() | board.swirls() | board.cherries() | board.fuses())
                - board.stone
                - board.fountain;
        if layout
            .setup
            .goals
            .iter()
            .any(|goal| matches!(goal, Goal::Leave(_)))
        {
            left |= board.candies();
        }
        for cell in left.when(!won).spots().map(|spot| layout.cell(spot)) {
            self.uncleared[usize::from(cell.row) * usize::from(layout.setup.width)
                + usize::from(cell.column)] += 1;
        }
    }

    /// `later` holds the games that follow these.
    pub(super) fn merged(mut self, later: Self) -> Self {
        self.games += later.games;
        self.wins += later.wins;
        self.losses += later.losses;
        self.cut_off += later.cut_off;
        self.moves += later.moves;
        self.total_score += later.total_score;
        self.reshuffles += later.reshuffles;
        self.moves_to_spare += later.moves_to_spare;
        self.seconds_to_spare += later.seconds_to_spare;
        self.stars
            .iter_mut()
            .zip(later.stars)
            .for_each(|(sum, more)| *sum += more);
        later
            .lost_by
            .into_iter()
            .for_each(|(ending, count)| *self.lost_by.entry(ending).or_default() += count);
        self.missing
            .resize(later.missing.len().max(self.missing.len()), (0, 0));
        self.missing
            .iter_mut()
            .zip(later.missing)
            .for_each(|(sum, more)| *sum = (sum.0 + more.0, sum.1 + more.1));
        self.uncleared
            .resize(later.uncleared.len().max(self.uncleared.len()), 0);
        self.uncleared
            .iter_mut()
            .zip(later.uncleared)
            .for_each(|(sum, more)| *sum += more);
        self.sample.extend(later.sample);
        self
    }
}

impl WinRate {
    pub fn share(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval, which stays honest near 0 and 1.
    pub fn interval(self) -> (f64, f64) {
        let (p, n) = (self.share(), self.games.max(1) as f64);
        let (middle, spread) = (
            p + Z * Z / (2.0 * n),
            Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt(),
        );
        let scale = 1.0 + Z * Z / n;
        (
            ((middle - spread) / scale).max(0.0),
            ((middle + spread) / scale).min(1.0),
        )
    }

    /// Whether the whole interval is more than five points from what the designer meant.
    pub fn is_off(self, intended: f64) -> bool {
        let (low, high) = self.interval();
        intended < low - 0.05 || intended > high + 0.05
    }

    /// A two-proportion test at 95%.
    pub fn differs_from(self, other: Self) -> bool {
        let pooled = Self {
            wins: self.wins + other.wins,
            games: self.games + other.games,
        }
        .share();
        let error =
            (pooled * (1.0 - pooled) * (1.0 / self.games as f64 + 1.0 / other.games as f64)).sqrt();
        (self.share() - other.share()).abs() > Z * error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let (low, high) = WinRate {
            wins: 50,
            games: 100,
        }
        .interval();
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
        assert!((WinRate { wins: 0, games: 10 }.interval().1 - 0.2775).abs() < 1e-4);
    }

    #[test]
    fn a_gap_is_real_only_with_enough_games() {
        assert!(
            !WinRate {
                wins: 50,
                games: 100
            }
            .differs_from(WinRate {
                wins: 56,
                games: 100
            })
        );
        assert!(
            WinRate {
                wins: 500,
                games: 1000
            }
            .differs_from(WinRate {
                wins: 560,
                games: 1000
            })
        );
    }
}
