//! The solver's strategy for a Pop board: save one colour for a single great group, and sweep the
//! rest away from one side to the other.
//!
//! A beam that may play anywhere takes the easy groups first, and meets the hard candies when
//! nothing is left to pair them with. A sweep meets them while it still has a choice.
//!
//! What a beam calls for each position is `#[inline(always)]`, to be part of its accelerated block.

use super::features::{FEATURES, Zones, clearing_cost};
use crate::rules::{
    Color,
    action::Action,
    chance::Dice,
    layout::Layout,
    position::Position,
    set::{Set, Spot, Width},
};

/// How many groups of the other colours the sweep chooses from.
const CHOICES: usize = 8;
/// The most of the saved colour that one move may give up, until the endgame.
const MAX_SACRIFICE: u32 = 3;
/// The endgame has this many candies of the other colours, or fewer.
const ENDGAME_CANDIES: u32 = 70;
/// The columns ahead of the sweep that are nearly due.
const COLUMNS_AHEAD: usize = 3;
/// About how much of a board is not of the saved colour.
const SWEPT_SHARE: f32 = 0.76;
/// The size of the group whose points convert SameGame's scoring to the level's.
const REFERENCE_GROUP: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Rightward,
    Leftward,
}

impl Direction {
    /// The first of `cells` that a sweep in this direction meets.
    #[inline(always)]
    fn first_of<W: Width>(self, cells: Set<W>) -> Option<Spot> {
        match self {
            Self::Rightward => cells.first(),
            Self::Leftward => cells.last(),
        }
    }
}

/// One way of sweeping a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    saved_color: Color,
    direction: Direction,
    /// A factor from 0.5 to 1.5 for each feature. Each search weighs the features differently,
    /// and so escapes the traps of the last.
    emphasis: [f32; FEATURES],
}

impl Sweep {
    /// A sweep with a random direction and emphasis.
    pub fn new(saved_color: Color, dice: &mut Dice) -> Self {
        let direction = if dice.below(2) == 0 {
            Direction::Rightward
        } else {
            Direction::Leftward
        };
        let mut emphasis = [0.0; FEATURES];
        for factor in &mut emphasis {
            *factor = 0.5 + dice.below(1000) as f32 / 1000.0;
        }
        Self {
            saved_color,
            direction,
            emphasis,
        }
    }

    /// Another way to save the same colour, more often than not in the same direction.
    pub fn varied(self, dice: &mut Dice) -> Self {
        let mut varied = Self::new(self.saved_color, dice);
        if dice.below(5) < 3 {
            varied.direction = self.direction;
        }
        varied
    }

    /// Lists the next few groups of the sweep, and returns whether those are all the legal moves.
    #[inline(always)]
    pub fn list_actions<W: Width>(
        &self,
        position: &Position<W>,
        actions: &mut Vec<Action<W>>,
    ) -> bool {
        let legal_moves = &position.legal_moves;
        let saved = position.board.of_color(self.saved_color);
        let others = position.board.candies() - saved;
        let is_saving = others.count() > ENDGAME_CANDIES && (legal_moves.taps - saved).any();

        let mut unlisted = legal_moves.taps;
        let mut choices = 0;
        while choices < CHOICES
            && let Some(at) = self.direction.first_of(unlisted)
        {
            let cells = legal_moves.group_at(at);
            unlisted -= cells;
            let is_sacrifice = is_saving && saved.has(at);
            choices += usize::from(!is_sacrifice);
            if !is_sacrifice || cells.count() <= MAX_SACRIFICE {
                actions.push(Action::Clear { at, cells });
            }
        }
        !is_saving && unlisted.is_empty()
    }

    /// The score, plus what the saved colour promises, less what the others will cost.
    #[inline(always)]
    pub fn value<W: Width>(&self, layout: &Layout<W>, position: &Position<W>) -> f32 {
        let saved = position.board.of_color(self.saved_color);
        let others = position.board.candies() - saved;
        let others_at_start = SWEPT_SHARE * layout.cells.count() as f32;
        let progress = (1.0 - others.count() as f32 / others_at_start).max(0.0);
        let zones = self.zones(layout, position, others);
        let cost = clearing_cost(position, saved, &zones, progress, &self.emphasis);

        // SameGame gives a group (size - 2)² points.
        let scoring_size = (saved.count() as f32 - 2.0).max(0.0);
        let promised = scoring_size * scoring_size;
        let reference_points = layout.setup.scoring.pop.group(REFERENCE_GROUP) as f32;
        let to_level_points = reference_points / (REFERENCE_GROUP as f32).powi(2);
        position.standing.score as f32 + to_level_points * (promised - cost)
    }

    #[inline(always)]
    fn zones<W: Width>(
        &self,
        layout: &Layout<W>,
        position: &Position<W>,
        others: Set<W>,
    ) -> Zones<W> {
        let pieces = position.board.pieces();
        let width = usize::from(layout.setup.width);
        let others_per_column = SWEPT_SHARE * f32::from(layout.setup.height);
        let swept_columns = (position.standing.tally.cleared as f32 / others_per_column) as usize;
        // The board closes up to the left over each column that is emptied.
        let closed_columns = width - (pieces & Set::row(0)).count() as usize;

        let left_of = |column: usize| Set::before(Set::<W>::spot(column.min(W::COLUMNS - 1), 0));
        let first_columns = |columns: usize| match self.direction {
            Direction::Rightward => left_of(columns.saturating_sub(closed_columns)),
            Direction::Leftward => pieces - left_of(width.saturating_sub(columns)),
        };
        let next_group = self
            .direction
            .first_of(others & position.legal_moves.grouped());
        let passed = match (next_group, self.direction) {
            (None, _) => pieces,
            (Some(spot), Direction::Rightward) => Set::before(spot),
            (Some(spot), Direction::Leftward) => pieces - Set::before(spot),
        };
        Zones {
            passed,
            overdue: first_columns(swept_columns),
            due: first_columns(swept_columns + COLUMNS_AHEAD),
        }
    }
}
