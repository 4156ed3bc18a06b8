//! The totals of many games of one level.
//!
//! Every total is a whole number, so it does not depend on how the games were split among threads.

use std::collections::BTreeMap;

use super::win_rate::WinRate;
use crate::rules::{
    Ending, Goal, Setup, Status, Target,
    layout::Layout,
    position::Position,
    set::{Set, Width},
};

/// The result of a [`Playtest`](super::Playtest).
///
/// Most fields are totals, which [`per_game`](Self::per_game) and [`per_win`](Self::per_win) turn
/// into means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Games played. A level with no goals has games that are neither won nor lost.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games that were still going after [`CUT_OFF`](super::CUT_OFF) moves.
    pub cut_off: u64,
    /// Moves made in all the games.
    pub moves: u64,
    /// The sum of all the games' scores.
    pub total_score: i128,
    /// Reshuffles in all the games, leaving out those of the tutorial.
    pub reshuffles: u64,
    /// Wins with one, two and three stars.
    pub stars: [u64; 3],
    /// Moves left at the end of all the wins.
    pub moves_to_spare: u64,
    /// Seconds left at the end of all the wins.
    pub seconds_to_spare: u64,
    /// The losses, by what ended them.
    pub lost_by: BTreeMap<Ending, u64>,
    /// For each of the level's goals, in order, how far the losses fell short of it.
    pub shortfalls: Vec<Shortfall>,
    /// For each place in reading order, the sampled games that were not won and left something
    /// to clear there.
    pub uncleared: Vec<u64>,
    /// The first 5,000 games, in order.
    pub sample: Vec<SampledGame>,
}

/// How far the lost games of a playtest fell short of one goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shortfall {
    /// The losses in which the goal was not met.
    pub losses: u64,
    /// What the goal lacked, summed over those losses.
    pub total: i128,
}

impl Shortfall {
    /// What the goal lacked in an average loss that missed it, or 0 if none did.
    pub fn mean(self) -> f64 {
        self.total as f64 / self.losses.max(1) as f64
    }
}

/// One game of a playtest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampledGame {
    /// What [`Playtest::replay`](super::Playtest::replay) needs to play the game again.
    pub seed: u64,
    /// The final score.
    pub score: i64,
    /// Whether the game was won.
    pub won: bool,
}

impl Summary {
    /// The wins out of all the games.
    pub fn win_rate(&self) -> WinRate {
        WinRate {
            wins: self.wins,
            games: self.games,
        }
    }

    /// The mean final score, or 0 with no games.
    pub fn mean_score(&self) -> f64 {
        self.total_score as f64 / self.games.max(1) as f64
    }

    /// The mean of a total over all games, such as [`moves`](Self::moves).
    pub fn per_game(&self, total: u64) -> f64 {
        total as f64 / self.games.max(1) as f64
    }

    /// The mean of a total over the wins, such as [`moves_to_spare`](Self::moves_to_spare).
    pub fn per_win(&self, total: u64) -> f64 {
        total as f64 / self.wins.max(1) as f64
    }

    /// A summary of no games, with room for this level's goals and places.
    pub(super) fn empty(setup: &Setup) -> Self {
        Self {
            shortfalls: vec![Shortfall::default(); setup.goals.len()],
            uncleared: vec![0; setup.plots.len()],
            ..Self::default()
        }
    }

    /// Counts a game that stopped at `end`.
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
                let stars = layout.setup.stars_for(standing.score);
                self.wins += 1;
                self.stars[usize::from(stars) - 1] += 1;
                self.moves_to_spare += u64::from(standing.moves_left.unwrap_or(0));
                self.seconds_to_spare += u64::from(standing.seconds_left.unwrap_or(0));
            }
            Status::Lost => {
                self.losses += 1;
                if let Some(ending) = standing.ending {
                    *self.lost_by.entry(ending).or_default() += 1;
                }
                for (&goal, shortfall) in layout.setup.goals.iter().zip(&mut self.shortfalls) {
                    let missing = end.missing(layout, goal);
                    shortfall.losses += u64::from(missing > 0);
                    shortfall.total += i128::from(missing);
                }
            }
        }
    }

    /// Keeps the details of a game that [`add`](Self::add) has counted.
    pub(super) fn add_sample<W: Width>(
        &mut self,
        layout: &Layout<W>,
        end: &Position<W>,
        seed: u64,
    ) {
        let won = end.standing.status == Status::Won;
        self.sample.push(SampledGame {
            seed,
            score: end.standing.score,
            won,
        });
        if won {
            return;
        }
        let width = usize::from(layout.setup.width);
        for spot in left_to_clear(&layout.setup, end).spots() {
            let cell = layout.cell(spot);
            self.uncleared[usize::from(cell.row) * width + usize::from(cell.column)] += 1;
        }
    }

    /// Adds the games that follow these.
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
        for (sum, more) in self.stars.iter_mut().zip(later.stars) {
            *sum += more;
        }
        for (ending, count) in later.lost_by {
            *self.lost_by.entry(ending).or_default() += count;
        }

        // Merging starts from a default summary, whose lists are empty.
        let goals = self.shortfalls.len().max(later.shortfalls.len());
        self.shortfalls.resize(goals, Shortfall::default());
        for (sum, more) in self.shortfalls.iter_mut().zip(later.shortfalls) {
            sum.losses += more.losses;
            sum.total += more.total;
        }
        let places = self.uncleared.len().max(later.uncleared.len());
        self.uncleared.resize(places, 0);
        for (sum, more) in self.uncleared.iter_mut().zip(later.uncleared) {
            *sum += more;
        }
        self.sample.extend(later.sample);
        self
    }
}

/// The cells that still hold an obstacle that can be cleared, or a candy that a goal wants gone.
fn left_to_clear<W: Width>(setup: &Setup, end: &Position<W>) -> Set<W> {
    let board = &end.board;
    let obstacles = board.fixed()
        | board.cells_with(Target::Jelly)
        | board.swirls()
        | board.cherries()
        | board.fuses();
    let mut cells = obstacles - board.permanent();
    if setup
        .goals
        .iter()
        .any(|goal| matches!(goal, Goal::Leave(_)))
    {
        cells |= board.candies();
    }
    cells
}
