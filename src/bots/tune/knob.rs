//! The figure of a level that tuning varies, and how to change it.

use strum::{Display, EnumString, VariantNames};

use crate::{
    level::{MAX_FIGURE, MAX_SCORE},
    rules::{Goal, Setup},
};

/// The figure that tuning varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Knob {
    /// The limit on moves.
    Moves,
    /// The limit on time.
    Seconds,
    /// The first goal with a figure; the others with one keep their proportion to it.
    Goal,
}

impl Knob {
    /// The usual choice for a level: its own limit, or without one its goal, if that has a figure.
    pub fn default_for(setup: &Setup) -> Self {
        if setup.moves.is_some() {
            Self::Moves
        } else if setup.seconds.is_some() {
            Self::Seconds
        } else if leading_goal(&setup.goals).is_some() {
            Self::Goal
        } else {
            Self::Moves
        }
    }

    /// A copy of `setup` with this knob set to `figure`, which must not be negative.
    pub fn with_figure(self, setup: &Setup, figure: i64) -> Setup {
        let mut setup = setup.clone();
        match self {
            Self::Moves => setup.moves = Some(figure as u32),
            Self::Seconds => setup.seconds = Some(figure as u32),
            Self::Goal => scale_goals(&mut setup.goals, figure),
        }
        setup
    }
}

/// The number that a goal asks for, if it has one.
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

/// The index and the figure of the first goal that has a figure.
pub(super) fn leading_goal(goals: &[Goal]) -> Option<(usize, i64)> {
    for (index, &goal) in goals.iter().enumerate() {
        if let Some(figure) = figure_of(goal) {
            return Some((index, figure));
        }
    }
    None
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

/// Gives the leading goal a new figure, and changes the later goals in proportion.
fn scale_goals(goals: &mut [Goal], figure: i64) {
    let Some((leader, leader_figure)) = leading_goal(goals) else {
        return;
    };
    goals[leader] = with_figure(goals[leader], figure);

    // `Leave` gets harder as its figure falls, so it keeps no proportion with the others.
    if matches!(goals[leader], Goal::Leave(_)) {
        return;
    }
    for goal in &mut goals[leader + 1..] {
        if !matches!(goal, Goal::Leave(_))
            && let Some(old_figure) = figure_of(*goal)
        {
            let scaled = old_figure as f64 * figure as f64 / leader_figure.max(1) as f64;
            *goal = with_figure(*goal, scaled.round() as i64);
        }
    }
}
