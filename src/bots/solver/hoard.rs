//! The solver's way with a Pop board: keep one colour for a single great group, and sweep the rest away
//! from one side to the other.
//!
//! A beam that may play anywhere takes the easy groups first, and meets the hard candies when nothing
//! is left to pair them with. A sweep meets them while it still has a choice.

use super::trouble::{SIGNS, Zones, trouble};
use crate::rules::{
    Color,
    chance::Dice,
    layout::Layout,
    modes::Action,
    position::Position,
    set::{Set, Spot, Width},
};

/// How many groups of the other colours the sweep chooses from.
const CHOICES: usize = 8;
/// The most of the saved colour that one move may give up, until the endgame.
const SACRIFICE: u32 = 3;
/// The endgame has this many candies of the other colours, or fewer.
const ENDGAME: u32 = 70;
/// The columns ahead of the sweep that are nearly due.
const LOOKAHEAD: usize = 3;
/// About how much of a board is not of the saved colour.
const SWEPT_SHARE: f32 = 0.76;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sweep {
    Rightward,
    Leftward,
}

#[derive(Clone, Copy, Debug)]
pub struct Hoard {
    color: Color,
    sweep: Sweep,
    /// Each search weighs the signs of trouble differently, and so escapes the traps of the last.
    leanings: [f32; SIGNS],
}

impl Sweep {
    #[inline(always)]
    fn next<W: Width>(self, cells: Set<W>) -> Option<Spot> {
        if self == Self::Rightward {
            cells.first()
        } else {
            cells.last()
        }
    }
}

impl Hoard {
    pub fn new(color: Color, dice: &mut Dice) -> Self {
        let sweep = if dice.below(2) == 0 {
            Sweep::Rightward
        } else {
            Sweep::Leftward
        };
        Self {
            color,
            sweep,
            leanings: std::array::from_fn(|_| 0.5 + dice.below(1000) as f32 / 1000.0),
        }
    }

    /// Another way to save the same colour, more often than not in the same direction.
    pub fn varied(self, dice: &mut Dice) -> Self {
        let fresh = Self::new(self.color, dice);
        if dice.below(5) < 3 {
            Self {
                sweep: self.sweep,
                ..fresh
            }
        } else {
            fresh
        }
    }

    /// Lists the next few groups of the sweep, and returns whether those are all the legal moves.
    #[inline(always)]
    pub fn list_actions<W: Width>(
        &self,
        position: &Position<W>,
        actions: &mut Vec<Action<W>>,
    ) -> bool {
        let (options, saved) = (&position.options, position.board.of_color(self.color));
        let is_saving =
            (position.board.candies() - saved).count() > ENDGAME && (options.taps - saved).any();
        let (mut corners, mut choices) = (options.taps, 0);
        while choices < CHOICES
            && let Some(at) = self.sweep.next(corners)
        {
            let (cells, is_sacrifice) = (options.group_at(at), is_saving && saved.has(at));
            corners -= cells;
            choices += usize::from(!is_sacrifice);
            if !is_sacrifice || cells.count() <= SACRIFICE {
                actions.push(Action::Clear { at, cells });
            }
        }
        !is_saving && corners.is_empty()
    }

    /// The score, plus what the saved colour promises, less what the others will cost.
    #[inline(always)]
    pub fn value<W: Width>(&self, layout: &Layout<W>, position: &Position<W>) -> f32 {
        let saved = position.board.of_color(self.color);
        let others = position.board.candies() - saved;
        let progress =
            (1.0 - others.count() as f32 / (SWEPT_SHARE * layout.cells.count() as f32)).max(0.0);
        let cost = trouble(
            position,
            saved,
            &self.zones(layout, position, others),
            progress,
            &self.leanings,
        );
        let gathered = (saved.count() as f32 - 2.0).max(0.0);
        let points_per_square = layout.setup.scoring.pop.group(100) as f32 / 100f32.powi(2);
        position.standing.score as f32 + points_per_square * (gathered * gathered - cost)
    }

    #[inline(always)]
    fn zones<W: Width>(
        &self,
        layout: &Layout<W>,
        position: &Position<W>,
        others: Set<W>,
    ) -> Zones<W> {
        let (pieces, width) = (position.board.pieces, usize::from(layout.setup.width));
        let swept = (position.standing.tally.cleared as f32
            / (SWEPT_SHARE * f32::from(layout.setup.height))) as usize;
        let closed = width - (pieces & Set::row(0)).count() as usize;
        let left_of = |column: usize| Set::before(Set::<W>::spot(column.min(W::COLUMNS - 1), 0));
        let within = |columns: usize| match self.sweep {
            Sweep::Rightward => left_of(columns.saturating_sub(closed)),
            Sweep::Leftward => pieces - left_of(width.saturating_sub(columns)),
        };
        let passed = match (
            self.sweep.next(others & position.options.grouped()),
            self.sweep,
        ) {
            (None, _) => pieces,
            (Some(spot), Sweep::Rightward) => Set::before(spot),
            (Some(spot), Sweep::Leftward) => pieces - Set::before(spot),
        };
        Zones {
            passed,
            overdue: within(swept),
            due: within(swept + LOOKAHEAD),
        }
    }
}
