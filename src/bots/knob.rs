//! The figure of a level that tuning varies, and the values that it can take.

use strum::{Display, EnumString, VariantNames};

use super::CUT_OFF;
use crate::{
    level::{MAX_FIGURE, MAX_LIMIT, MAX_SCORE},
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

pub(super) fn figure_of(goal: Goal) -> Option<i64> {
    match goal {
        Goal::Score(points) => Some(points),
        Goal::Collect(_, count)
        | Goal::Deliver(count)
        | Goal::Fire(_, count)
        | Goal::Leave(count) => Some(count.into()),
        Goal::Clear(_) => None,
    }
}

/// The goal with another figure, within what a level may ask for.
fn with_figure(goal: Goal, figure: i64) -> Goal {
    let count = figure.clamp(1, MAX_FIGURE.into()) as u32;
    match goal {
        Goal::Score(_) => Goal::Score(figure.clamp(1, MAX_SCORE)),
        Goal::Collect(color, _) => Goal::Collect(color, count),
        Goal::Deliver(_) => Goal::Deliver(count),
        Goal::Fire(power, _) => Goal::Fire(power, count),
        Goal::Leave(_) => Goal::Leave(figure as u32),
        Goal::Clear(_) => goal,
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
            Self::Goal => turn_goals(&mut setup.goals, figure),
        }
        setup
    }
}

fn turn_goals(goals: &mut [Goal], figure: i64) {
    let mut with_figures = goals
        .iter_mut()
        .filter_map(|goal| Some((figure_of(*goal)?, goal)));
    let Some((lead, leader)) = with_figures.next() else {
        return;
    };
    *leader = with_figure(*leader, figure);
    // `Leave` gets harder as its figure falls, so it keeps no proportion with the others.
    for (old, goal) in with_figures {
        if !matches!(leader, Goal::Leave(_)) && !matches!(goal, Goal::Leave(_)) {
            *goal = with_figure(
                *goal,
                (old as f64 * figure as f64 / lead.max(1) as f64).round() as i64,
            );
        }
    }
}

/// A knob's figures in order, from the hardest at step 0 to the easiest at step `last`.
#[derive(Clone, Copy)]
pub(super) struct Ladder {
    pub knob: Knob,
    /// The step of the level's own figure.
    pub own: i64,
    pub last: i64,
    rungs: Rungs,
}

#[derive(Clone, Copy)]
enum Rungs {
    /// Every whole number, upward from this one.
    Rising(i64),
    /// The numbers with three digits and then zeros, down to 1.
    FallingRound,
}

impl Ladder {
    /// `None` if the level has no such figure.
    pub fn of(knob: Knob, setup: &Setup) -> Option<Self> {
        let rising = |first: i64, own: i64, most: i64| Self {
            knob,
            own: own.min(most) - first,
            last: most - first,
            rungs: Rungs::Rising(first),
        };
        let falling = |own: i64, most: i64| Self {
            knob,
            own: round_rank(most) - round_rank(own.clamp(1, most)),
            last: round_rank(most) - 1,
            rungs: Rungs::FallingRound,
        };
        Some(match knob {
            Knob::Moves => rising(1, setup.moves.unwrap_or(25).into(), CUT_OFF.into()),
            Knob::Seconds => rising(1, setup.seconds.unwrap_or(60).into(), MAX_LIMIT.into()),
            Knob::Goal => match setup
                .goals
                .iter()
                .find_map(|&goal| Some((goal, figure_of(goal)?)))?
            {
                (Goal::Leave(_), own) => rising(0, own, setup.plots.len() as i64),
                (Goal::Score(_), own) => falling(own, MAX_SCORE),
                (_, own) => falling(own, MAX_FIGURE.into()),
            },
        })
    }

    pub fn figure(self, step: i64) -> i64 {
        match self.rungs {
            Rungs::Rising(first) => first + step,
            Rungs::FallingRound => round_number(self.last + 1 - step),
        }
    }

    /// How many steps change the figure at `step` by about one part in `parts`.
    pub fn stride(self, step: i64, parts: i64) -> i64 {
        let figure = self.figure(step);
        let figure_per_step = match self.rungs {
            Rungs::Rising(_) => 1,
            Rungs::FallingRound => third_digit(figure),
        };
        (figure / figure_per_step / parts).max(1)
    }
}

/// What a number's third digit counts: 1 up to 999, 10 up to 9,999, and so on.
fn third_digit(number: i64) -> i64 {
    10i64.pow(number.abs().max(1).ilog10().saturating_sub(2))
}

/// Rounded down, so that it reads like a figure that someone chose.
pub(super) fn three_digits(number: i64) -> i64 {
    number - number.rem_euclid(third_digit(number))
}

/// The round numbers in order: 1 to 999, then 1,000, 1,010 and so on, 900 to each power of ten.
fn round_number(rank: i64) -> i64 {
    let zeros = (rank - 100).max(0) / 900;
    (rank - 900 * zeros) * 10i64.pow(zeros as u32)
}

/// The rank of the last round number that is not over this one.
fn round_rank(number: i64) -> i64 {
    number / third_digit(number) + 900 * i64::from(third_digit(number).ilog10())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_numbers_are_ranked_without_a_gap() {
        assert_eq!(
            [1, 999, 1000, 1001, 1899, 1900].map(round_number),
            [1, 999, 1000, 1010, 9990, 10_000]
        );
        for rank in 1..=round_rank(MAX_SCORE) {
            assert_eq!(round_rank(round_number(rank)), rank);
        }
    }
}
