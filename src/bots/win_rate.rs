//! A measured win rate, and how far it can be trusted.

/// The normal quantile of a two-sided 95% interval.
const Z_95: f64 = 1.96;
/// How far outside its interval a rate may be from the intended one before it is off.
const TOLERANCE: f64 = 0.05;

/// A number of wins out of a number of games.
///
/// ```
/// use sugarfall::bots::WinRate;
///
/// let rate = WinRate { wins: 40, games: 100 };
/// let (low, high) = rate.interval();
/// assert!(low < rate.share() && rate.share() < high);
///
/// // A hundred games cannot tell 40% from 45%.
/// assert!(!rate.differs_from(WinRate { wins: 45, games: 100 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinRate {
    /// Games won, which are no more than `games`.
    pub wins: u64,
    /// Games played.
    pub games: u64,
}

impl WinRate {
    /// The share of the games that were won, from 0 to 1. With no games it is 0.
    pub fn share(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The low and high ends of Wilson's 95% interval, which stays accurate near 0 and 1.
    pub fn interval(self) -> (f64, f64) {
        let share = self.share();
        let games = self.games.max(1) as f64;
        let z_squared = Z_95 * Z_95;
        let middle = share + z_squared / (2.0 * games);
        let variance = share * (1.0 - share) / games + z_squared / (4.0 * games * games);
        let spread = Z_95 * variance.sqrt();
        let scale = 1.0 + z_squared / games;
        let low = (middle - spread) / scale;
        let high = (middle + spread) / scale;
        (low.max(0.0), high.min(1.0))
    }

    /// Whether the whole interval is more than five points from the `intended` share.
    pub fn is_off(self, intended: f64) -> bool {
        let (low, high) = self.interval();
        intended < low - TOLERANCE || intended > high + TOLERANCE
    }

    /// Whether the gap between two rates is more than chance, by a two-proportion test at 95%.
    pub fn differs_from(self, other: Self) -> bool {
        let both = Self {
            wins: self.wins + other.wins,
            games: self.games + other.games,
        };
        let pooled = both.share();
        let variance =
            pooled * (1.0 - pooled) * (1.0 / self.games as f64 + 1.0 / other.games as f64);
        (self.share() - other.share()).abs() > Z_95 * variance.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(wins: u64, games: u64) -> WinRate {
        WinRate { wins, games }
    }

    #[test]
    fn the_interval_is_wilsons() {
        let (low, high) = rate(50, 100).interval();
        assert!((low - 0.4038).abs() < 1e-4);
        assert!((high - 0.5962).abs() < 1e-4);

        let (_, high) = rate(0, 10).interval();
        assert!((high - 0.2775).abs() < 1e-4);
    }

    #[test]
    fn a_gap_is_real_only_with_enough_games() {
        assert!(!rate(50, 100).differs_from(rate(56, 100)));
        assert!(rate(500, 1000).differs_from(rate(560, 1000)));
    }
}
