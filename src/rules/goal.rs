//! What a level asks for.

use std::fmt;

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{
    color::Color,
    pattern::Pattern,
    tile::{Piece, Power, Style},
};

/// What a `Clear` goal can name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Target {
    /// Every layer of Jelly.
    Jelly,
    /// Every layer of Ice.
    Ice,
    /// Every Lock.
    Lock,
    /// Every layer of Frosting.
    Frosting,
    /// All Chocolate.
    Chocolate,
    /// Every Swirl, with those that wait above the board.
    Swirl,
    /// Every Fuse, with those that wait above the board.
    Fuse,
}

/// One thing that a win needs. It prints as a level spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Reach this score.
    Score(i64),
    /// Remove this many candies of this colour.
    Collect(Color, u32),
    /// Leave none of this obstacle.
    Clear(Target),
    /// Bring this many Cherries to an exit.
    Deliver(u32),
    /// Fire this many specials of this family.
    Fire(Power, u32),
    /// Leave at most this many candies. In Cross, the last of a colour does not count.
    Leave(u32),
}

/// A goal, and the points, pieces or cells that it still lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is asked for.
    pub goal: Goal,
    /// Zero once the goal is met.
    pub missing: i64,
}

/// As a level spells it.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(points) => write!(f, "Score({points})"),
            Self::Collect(color, count) => write!(f, "Collect({color}, {count})"),
            Self::Clear(target) => write!(f, "Clear({target})"),
            Self::Deliver(count) => write!(f, "Deliver({count})"),
            Self::Fire(power, count) => write!(f, "Fire({power}, {count})"),
            Self::Leave(count) => write!(f, "Leave({count})"),
        }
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
