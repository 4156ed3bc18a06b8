//! The solver's way with a Pop board: keep one colour for a single great group, and sweep the rest away
//! from one side to the other.
//!
//! A beam that may play anywhere takes the easy groups first, and meets the hard candies when nothing
//! is left to pair them with. A sweep meets them while it still has a choice.

use crate::rules::{
    Color,
    board::Board,
    chance::Dice,
    layout::Layout,
    modes::Action,
    position::Position,
    set::{Set, Width},
};

/// What each sign of trouble costs, in SameGame points. Fitted on random 15×15 boards.
#[derive(Clone, Copy, Debug)]
struct Costs {
    /// Candies that the great group is expected to lose for each piece that it is still in.
    split_hoard: f32,
    group: f32,
    lone: f32,
    lone_and_far: f32,
    lone_and_low: f32,
    /// A lone candy that comes before every group of the sweep.
    lone_and_passed: f32,
    /// A lone candy in the columns that the sweep should have cleared by now.
    lone_and_overdue: f32,
    nearly_due: f32,
    stranded: f32,
    /// For each stretch of columns that a colour lies in.
    stretch: f32,
    column: f32,
    /// A gain: groups near the floor stir all that is above them, so they are worth keeping.
    near_floor: f32,
    /// A gain, for the square of each colour's number: few large colours pair off more easily.
    concentration: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sweep {
    Rightward,
    Leftward,
}

#[derive(Clone, Copy, Debug)]
pub struct Hoard {
    color: Color,
    sweep: Sweep,
    costs: Costs,
}

/// How many groups the sweep chooses from.
const CHOICES: usize = 8;
/// With this many other candies or fewer, the saved colour may be played too.
const ENDGAME: u32 = 60;
/// The columns ahead of the sweep that are nearly due.
const LOOKAHEAD: usize = 3;

impl Costs {
    /// Each search weighs things a little differently, and so finds another line.
    fn varied(dice: &mut Dice) -> Self {
        let mut about = |usual: f32| usual * (0.7 + dice.below(600) as f32 / 1000.0);
        Self {
            split_hoard: about(0.7),
            group: about(8.0),
            lone: about(7.0),
            lone_and_far: about(23.0),
            lone_and_low: about(13.0),
            lone_and_passed: about(14.0),
            lone_and_overdue: about(16.0),
            nearly_due: about(5.0),
            stranded: about(14.0),
            stretch: about(10.0),
            column: about(12.0),
            near_floor: about(16.0),
            concentration: about(0.2),
        }
    }
}

impl Hoard {
    pub fn new(color: Color, dice: &mut Dice) -> Self {
        let sweep = if dice.below(2) == 0 { Sweep::Rightward } else { Sweep::Leftward };
        Self { color, sweep, costs: Costs::varied(dice) }
    }

    pub fn varied(self, dice: &mut Dice) -> Self {
        Self { costs: Costs::varied(dice), ..self }
    }

    /// Lists the next few groups of the sweep, and returns whether those are all the legal moves.
    #[inline(always)]
    pub fn list_actions<W: Width>(&self, position: &Position<W>, actions: &mut Vec<Action<W>>) -> bool {
        let (options, saved) = (&position.options, position.board.of_color(self.color));
        let is_spared = (position.board.candies() - saved).count() > ENDGAME && (options.taps - saved).any();
        let mut corners = options.taps - saved.when(is_spared);
        while actions.len() < CHOICES
            && let Some(at) = if self.sweep == Sweep::Rightward { corners.first() } else { corners.last() }
        {
            let cells = options.group_at(at);
            corners -= cells;
            actions.push(Action::Clear { at, cells });
        }
        !is_spared && corners.is_empty()
    }

    /// The score, plus what the saved colour promises, less what the others will cost.
    #[inline(always)]
    pub fn value<W: Width>(&self, layout: &Layout<W>, position: &Position<W>) -> f32 {
        let (board, options, costs) = (&position.board, &position.options, &self.costs);
        let saved = board.of_color(self.color);
        let others = board.candies() - saved;
        let lone = others - options.grouped();
        // Euler's formula counts groups without a flood: cells, less joins, plus 2×2 squares.
        let squares = options.right & options.up & options.right.at(0, 1);
        let groups = |cells: Set<W>| {
            cells.count() + (squares & cells).count() - (options.right & cells).count() - (options.up & cells).count()
        };
        // The lower a candy lies, the less will ever move past it.
        let up_to = |row| Set::row(row).and_below();
        let low = (lone & up_to(0)).count() + (lone & up_to(2)).count() + (lone & up_to(5)).count();
        let columns = (board.pieces & Set::row(0)).count();
        let spread = Spread::of(board, others);

        let cost = costs.group * groups(others) as f32
            + costs.lone * lone.count() as f32
            + costs.lone_and_far * (lone - nearly_joined(board)).count() as f32
            + costs.lone_and_low * low as f32
            + costs.lone_and_passed * self.before_all(others - lone, lone).count() as f32
            + costs.lone_and_overdue * self.due(layout, position, 0, lone).count() as f32
            + costs.nearly_due * self.due(layout, position, LOOKAHEAD, others).count() as f32
            + costs.stranded * spread.stranded as f32
            + costs.stretch * spread.stretches as f32
            + costs.column * columns as f32
            - costs.near_floor * (others & up_to(1)).count() as f32
            - costs.concentration * spread.squares as f32;
        let gathered = (saved.count() as f32 - costs.split_hoard * groups(saved) as f32 - 2.0).max(0.0);
        let points_per_square = layout.setup.scoring.pop.group(100) as f32 / 100f32.powi(2);
        position.standing.score as f32 + points_per_square * (gathered * gathered - cost)
    }

    /// Those of `cells` that the sweep comes to before any of `ahead`.
    #[inline(always)]
    fn before_all<W: Width>(&self, ahead: Set<W>, cells: Set<W>) -> Set<W> {
        match self.sweep {
            Sweep::Rightward => ahead.first().map_or(cells, |spot| cells & Set::before(spot)),
            Sweep::Leftward => ahead.last().map_or(cells, |spot| cells - Set::before(spot)),
        }
    }

    /// Those of `cells` in the columns that an even sweep would have cleared by now, and in `more` columns.
    #[inline(always)]
    fn due<W: Width>(&self, layout: &Layout<W>, position: &Position<W>, more: usize, cells: Set<W>) -> Set<W> {
        let (width, height) = (usize::from(layout.setup.width), usize::from(layout.setup.height));
        // About a quarter of each column is saved.
        let swept = position.standing.tally.cleared as usize * 13 / (height * 10) + more;
        let closed = width - (position.board.pieces & Set::row(0)).count() as usize;
        let left_of = |column: usize| Set::before(Set::<W>::spot(column.min(W::COLUMNS - 1), 0));
        match self.sweep {
            Sweep::Rightward => cells & left_of(swept.saturating_sub(closed)),
            Sweep::Leftward => cells - left_of(width.saturating_sub(swept)),
        }
    }
}

/// How the colours lie across the board, summed over them.
#[derive(Default)]
struct Spread {
    /// Candies with no other of their colour in their column or the two beside it.
    stranded: u32,
    stretches: u32,
    squares: u32,
}

impl Spread {
    #[inline(always)]
    fn of<W: Width>(board: &Board<W>, mut candies: Set<W>) -> Self {
        let (mut spread, mut stranded) = (Self::default(), Set::default());
        while let Some(color) = candies.first().and_then(|spot| board.color(spot)) {
            let cells = board.of_color(color);
            candies -= cells;
            let (below, above) = (cells.and_below(), cells.and_above());
            stranded |= cells - below.at(0, 1) - above.at(0, -1) - (below | above).at(1, 0) - (below | above).at(-1, 0);
            spread.stretches += ((below - below.at(1, 0)) & Set::row(0)).count();
            spread.squares += cells.count().pow(2);
        }
        Self { stranded: stranded.count(), ..spread }
    }
}

/// Candies that a fall of one cell would join to their colour.
#[inline(always)]
fn nearly_joined<W: Width>(board: &Board<W>) -> Set<W> {
    let (rising, sinking, over) = (board.same(1, 1), board.same(1, -1), board.same(0, 2));
    rising | rising.at(-1, -1) | sinking | sinking.at(-1, 1) | over | over.at(0, -2)
}
