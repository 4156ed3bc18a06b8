//! What a level asks for, and how far along it is.

use std::fmt;

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{
    Color, Mode, Pattern, Piece, Power, Style,
    board::Board,
    layout::Layout,
    position::Position,
    set::{Set, Width},
};

/// What a `Clear` goal can name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Target {
    Jelly,
    Ice,
    Lock,
    Frosting,
    Chocolate,
    Swirl,
    Fuse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Score(i64),
    Collect(Color, u32),
    Clear(Target),
    Deliver(u32),
    Fire(Power, u32),
    Leave(u32),
}

/// A goal, and the points, pieces or cells that it still lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub goal: Goal,
    pub missing: i64,
}

/// As a level spells it.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Target {
    /// Whether a loose piece is this target.
    pub fn is(self, pattern: Pattern) -> bool {
        match self {
            Self::Swirl => pattern == Pattern::Exact(Piece::Swirl),
            Self::Fuse => matches!(pattern.style(), Some(Style::Fuse(_))),
            _ => false,
        }
    }
}

impl<W: Width> Board<W> {
    #[inline(always)]
    pub(crate) fn cells_with(&self, target: Target) -> Set<W> {
        match target {
            Target::Jelly => self.jelly.any(),
            Target::Ice => self.ice.any(),
            Target::Lock => self.lock,
            Target::Frosting => self.frosting.any(),
            Target::Chocolate => self.chocolate,
            Target::Swirl => self.swirls(),
            Target::Fuse => self.fuses(),
        }
    }
}

impl<W: Width> Position<W> {
    /// Zero once the goal is met.
    #[inline(always)]
    pub(crate) fn missing(&self, layout: &Layout<W>, goal: Goal) -> i64 {
        let tally = &self.standing.tally;
        let short = |wanted: u32, got: u32| i64::from(wanted.saturating_sub(got));
        match goal {
            Goal::Score(points) => (points - self.standing.score).max(0),
            Goal::Collect(color, count) => short(count, tally.collected[color]),
            Goal::Clear(target) => {
                i64::from(self.board.cells_with(target).count()) + self.waiting(layout, target)
            }
            Goal::Deliver(count) => short(count, tally.delivered),
            Goal::Fire(power, count) => short(count, tally.fired[power as usize]),
            Goal::Leave(most) => short(self.candies_to_leave(layout.setup.mode), most),
        }
    }

    #[inline(always)]
    pub(crate) fn goals_met(&self, layout: &Layout<W>) -> bool {
        for &goal in &layout.setup.goals {
            if self.missing(layout, goal) > 0 {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn waiting(&self, layout: &Layout<W>, target: Target) -> i64 {
        if !layout.has_above || !matches!(target, Target::Swirl | Target::Fuse) {
            return 0;
        }
        let queues = layout
            .setup
            .above
            .iter()
            .zip(self.standing.entered_from_above);
        queues
            .flat_map(|(queue, entered)| queue.iter().skip(entered.into()))
            .filter(|&&piece| target.is(piece))
            .count() as i64
    }

    #[inline(always)]
    fn candies_to_leave(&self, mode: Mode) -> u32 {
        match mode {
            Mode::Cross => self
                .board
                .color_counts()
                .0
                .iter()
                .filter(|&&count| count > 1)
                .sum(),
            Mode::Swap | Mode::Pop => self.board.candies().count(),
        }
    }
}
