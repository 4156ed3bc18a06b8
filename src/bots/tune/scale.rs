//! The figures that a knob can take, numbered as steps from the hardest to the easiest.
//!
//! More moves make a level easier and a higher goal makes it harder. Searching over steps hides
//! that difference.

use super::{
    knob::{Knob, leading_goal},
    round,
};
use crate::{
    bots::playtest::CUT_OFF,
    level::{MAX_FIGURE, MAX_LIMIT, MAX_SCORE},
    rules::{Goal, Setup},
};

/// Where the search starts if the level does not have the limit that is varied.
const USUAL_MOVES: u32 = 25;
const USUAL_SECONDS: u32 = 60;

/// A knob's figures in order, from the hardest at step 0 to the easiest at `last_step`.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The step of the level's own figure.
    pub own_step: i64,
    pub last_step: i64,
    figures: Figures,
}

#[derive(Clone, Copy)]
enum Figures {
    /// Every whole number, upward from `first`.
    Rising { first: i64 },
    /// The [`round`] numbers, downward to 1.
    FallingRound,
}

impl Scale {
    /// `None` if the knob is the goal, and no goal of the level has a figure.
    pub fn of(knob: Knob, setup: &Setup) -> Option<Self> {
        let scale = match knob {
            Knob::Moves => {
                let own = setup.moves.unwrap_or(USUAL_MOVES);
                Self::rising(1, own.into(), CUT_OFF.into())
            }
            Knob::Seconds => {
                let own = setup.seconds.unwrap_or(USUAL_SECONDS);
                Self::rising(1, own.into(), MAX_LIMIT.into())
            }
            Knob::Goal => {
                let (index, own) = leading_goal(&setup.goals)?;
                match setup.goals[index] {
                    Goal::Leave(_) => Self::rising(0, own, setup.plots.len() as i64),
                    Goal::Score(_) => Self::falling(own, MAX_SCORE),
                    _ => Self::falling(own, MAX_FIGURE.into()),
                }
            }
        };
        Some(scale)
    }

    fn rising(first: i64, own: i64, most: i64) -> Self {
        Self {
            own_step: own.min(most) - first,
            last_step: most - first,
            figures: Figures::Rising { first },
        }
    }

    fn falling(own: i64, most: i64) -> Self {
        Self {
            own_step: round::rank(most) - round::rank(own.clamp(1, most)),
            last_step: round::rank(most) - 1,
            figures: Figures::FallingRound,
        }
    }

    pub fn has_step(self, step: i64) -> bool {
        (0..=self.last_step).contains(&step)
    }

    pub fn figure(self, step: i64) -> i64 {
        match self.figures {
            Figures::Rising { first } => first + step,
            Figures::FallingRound => round::with_rank(self.last_step + 1 - step),
        }
    }

    /// How many steps change the figure at `step` by about one part in `parts`.
    pub fn stride(self, step: i64, parts: i64) -> i64 {
        let figure = self.figure(step);
        let figure_per_step = match self.figures {
            Figures::Rising { .. } => 1,
            Figures::FallingRound => round::spacing(figure),
        };
        (figure / figure_per_step / parts).max(1)
    }
}
