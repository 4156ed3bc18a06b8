//! The evaluation function: how good a position is for its level's goals.
//!
//! Values are in units of about one candy that a goal wants. Everything that
//! [`Evaluator::value`] calls is `#[inline(always)]`, so that it is compiled into each caller's
//! [`accelerated`] block.

use crate::rules::{
    Ending, Goal, Mode, Power, Refill, Status, Target,
    board::{Board, PieceKinds},
    cpu::accelerated,
    layout::Layout,
    legal_moves::LegalMoves,
    position::Position,
    set::{Set, Width},
};

/// The value of a win, and the cost of losing to a Fuse. It outweighs everything else.
const WIN: f32 = 5000.0;
/// The cost of any other end without a win. It is small, since the goals' costs still apply.
const GAME_OVER: f32 = 20.0;
/// The value of clearing any piece, wanted or not.
const PIECE_CLEARED: f32 = 0.05;
/// The value of the points that a typical match scores.
const TYPICAL_MATCH: f32 = 2.0;
/// With fewer moves left than this, what is saved for later loses value.
const MOVES_TO_USE_PROSPECTS: u32 = 4;

/// The cost of each layer of an obstacle, whether or not a goal names it.
const OBSTACLE_LAYER: f32 = 0.8;
/// Chocolate costs more than other obstacles, because it spreads.
const CHOCOLATE: f32 = 1.5;
/// The cost of any Fuse on the board.
const FUSE: f32 = 2.0;
/// The further cost of a Fuse with one turn left. It falls with the square of the turns.
const FUSE_URGENCY: f32 = 150.0;

/// The cost of each layer that a `Clear` goal still needs.
const GOAL_LAYER: f32 = 1.5;
/// Multiplies the square root of those layers, so that the last few, the hard ones, count most.
const LAST_GOAL_LAYERS: f32 = 10.0;
/// A goal's cell on an edge counts as this many layers more.
const EDGE_LAYERS: f32 = 0.7;
/// The cost of each step between a Cherry and its exit.
const CHERRY_STEP: f32 = 3.0;
/// The steps that a Cherry's journey costs beyond the distance from the furthest cell.
const CHERRY_EXTRA_STEPS: usize = 3;
/// The cost of each special that a `Fire` goal still needs, beyond its [`SPECIAL_WORTH`].
const SPECIAL_TO_FIRE: f32 = 10.5;
/// What comes off that cost once the special is on the board. Firing it must gain more than
/// holding it does, or a bot would never let it go.
const SPECIAL_READY_TO_FIRE: f32 = 9.0;

/// By [`Power`]: about what a special will clear when it is fired well.
const SPECIAL_WORTH: [f32; 4] = [3.5, 5.0, 10.0, 3.5];
/// The value of two specials lying side by side, ready for a combo.
const COMBO_READY: f32 = 4.0;

/// Evaluates the positions of one level.
pub(super) struct Evaluator<'a, W: Width> {
    pub layout: &'a Layout<W>,
    /// `exit_within[n]` holds the cells from which a Cherry needs at most `n` steps.
    exit_within: Vec<Set<W>>,
    /// Cells next to a border, a hole or a permanent block, which few matches can reach.
    edges: Set<W>,
    /// The value of one point of score.
    per_point: f32,
    /// Whether nothing is left to chance, and the board only empties.
    pub is_puzzle: bool,
}

impl<'a, W: Width> Evaluator<'a, W> {
    pub fn new(layout: &'a Layout<W>) -> Self {
        let setup = &layout.setup;
        let open = layout.cells - layout.drawn.permanent();
        let interior = open.at(1, 0) & open.at(-1, 0) & open.at(0, 1) & open.at(0, -1);
        let delivers = setup
            .goals
            .iter()
            .any(|goal| matches!(goal, Goal::Deliver(_)));
        let exit_within = if delivers {
            exit_distances(layout, open)
        } else {
            Vec::new()
        };
        let typical_points = match setup.mode {
            Mode::Pop => setup.scoring.pop.group(4),
            Mode::Swap | Mode::Cross => 3 * setup.scoring.piece,
        };
        let is_puzzle = match setup.mode {
            Mode::Swap => false,
            Mode::Pop => setup.refill == Refill::Off,
            Mode::Cross => true,
        };
        Self {
            layout,
            exit_within,
            edges: open - interior,
            per_point: TYPICAL_MATCH / typical_points.max(1) as f32,
            is_puzzle,
        }
    }

    /// [`Self::value`], compiled once for all the callers that are not a tight loop.
    #[inline(never)]
    pub fn value_out_of_line(&self, position: &Position<W>) -> f32 {
        accelerated(
            #[inline(always)]
            || self.value(position),
        )
    }

    /// Higher is better. Values can be compared only within one level.
    #[inline(always)]
    pub fn value(&self, position: &Position<W>) -> f32 {
        let layout = self.layout;
        let setup = &layout.setup;
        let board = &position.board;
        let standing = &position.standing;

        let mut value = PIECE_CLEARED * standing.tally.cleared as f32;
        let mut all_met = true;
        let mut wants_points = setup.goals.is_empty();
        for &goal in &setup.goals {
            let missing = position.missing(layout, goal);
            if missing > 0 {
                all_met = false;
                wants_points |= matches!(goal, Goal::Score(_));
                value -= self.goal_cost(board, goal, missing as f32);
            }
        }
        if (all_met && layout.wins_early) || standing.status == Status::Won {
            let to_spare = standing.moves_left.or(standing.seconds_left).unwrap_or(0);
            return WIN + to_spare as f32;
        }
        if setup.goals.is_empty() {
            value += standing.score as f32 * self.per_point;
        }
        if standing.status != Status::Playing {
            return match standing.ending {
                Some(Ending::Fuse) => value - WIN,
                _ => value - GAME_OVER,
            };
        }
        if layout.has_obstacles {
            value -= obstacle_cost(board);
        }
        if layout.piece_kinds == PieceKinds::Fuses {
            value -= fuse_cost(board);
        }

        let prospects = match setup.mode {
            Mode::Swap => specials_value(board),
            Mode::Pop => self.pop_prospects(position, wants_points),
            Mode::Cross => 0.0,
        };
        let usable_share = match standing.moves_left {
            Some(moves) => moves.min(MOVES_TO_USE_PROSPECTS) as f32 / MOVES_TO_USE_PROSPECTS as f32,
            None => 1.0,
        };
        value + usable_share * prospects
    }

    /// The work that is left to meet a goal that still lacks `missing`.
    #[inline(always)]
    fn goal_cost(&self, board: &Board<W>, goal: Goal, missing: f32) -> f32 {
        match goal {
            Goal::Score(_) => missing * self.per_point,
            Goal::Collect(..) => missing,
            Goal::Leave(_) => {
                // With no limit there is no hurry to clear, and leaving no lone candy matters more.
                let setup = &self.layout.setup;
                let is_unhurried = setup.mode == Mode::Pop && setup.moves.is_none();
                let per_candy = if is_unhurried { 0.1 } else { 1.0 };
                missing * per_candy
            }
            Goal::Fire(power, _) => {
                let ready = missing.min(specials_of(board, power).count() as f32);
                (SPECIAL_TO_FIRE + SPECIAL_WORTH[power as usize]) * missing
                    - SPECIAL_READY_TO_FIRE * ready
            }
            Goal::Deliver(_) => self.delivery_cost(board, missing),
            Goal::Clear(target) => self.clearing_cost(board, target, missing),
        }
    }

    /// A whole journey for each missing Cherry, less the steps that those on the board have made.
    #[inline(always)]
    fn delivery_cost(&self, board: &Board<W>, missing: f32) -> f32 {
        let journey = CHERRY_STEP * (self.exit_within.len() + CHERRY_EXTRA_STEPS) as f32;
        let mut steps_made = 0;
        for &near in &self.exit_within {
            steps_made += (near & board.cherries()).count().min(missing as u32);
        }
        journey * missing - CHERRY_STEP * steps_made as f32
    }

    #[inline(always)]
    fn clearing_cost(&self, board: &Board<W>, target: Target, missing: f32) -> f32 {
        let cells = board.cells_with(target);
        let layers = match target {
            // Whatever holds a jellied cell fixed is one more layer to get through.
            Target::Jelly => board.layers_of(target) + (cells & board.fixed()).count(),
            Target::Ice | Target::Frosting => board.layers_of(target),
            _ => missing as u32,
        };
        let layers = layers as f32 + EDGE_LAYERS * (cells & self.edges).count() as f32;
        GOAL_LAYER * layers + LAST_GOAL_LAYERS * layers.sqrt()
    }

    /// The points that a Pop board's groups promise, less a cost for each candy with no partner.
    #[inline(always)]
    fn pop_prospects(&self, position: &Position<W>, wants_points: bool) -> f32 {
        let legal_moves = LegalMoves::of_pop(&position.board);
        let lone = (position.board.candies() - legal_moves.grouped()).count();
        let scoring = self.layout.setup.scoring.pop;
        let promised = if wants_points {
            legal_moves.sum_over_groups(|size| scoring.group(size))
        } else {
            0
        };
        // Above 1, a group is worth more on the board than popped, so it is left to grow.
        let can_wait = self.is_puzzle && position.standing.moves_left.is_none();
        let patience = if can_wait { 1.05 } else { 0.7 };
        // With no refill, a lone candy may never find a partner.
        let lone_cost = if self.is_puzzle { 0.6 } else { 0.1 };
        patience * promised as f32 * self.per_point - lone as f32 * lone_cost
    }
}

#[inline(always)]
fn obstacle_cost<W: Width>(board: &Board<W>) -> f32 {
    let one_hit = board.cells_with(Target::Lock) | board.swirls();
    let layers = board.layers_of(Target::Frosting) + board.layers_of(Target::Ice) + one_hit.count();
    OBSTACLE_LAYER * layers as f32 + CHOCOLATE * board.layers_of(Target::Chocolate) as f32
}

#[inline(always)]
fn fuse_cost<W: Width>(board: &Board<W>) -> f32 {
    let mut cost = 0.0;
    for spot in board.fuses().spots() {
        let turns = f32::from(board.fuse_turns(spot)).max(0.5);
        cost += FUSE_URGENCY / turns.powi(2) + FUSE;
    }
    cost
}

#[inline(always)]
fn specials_of<W: Width>(board: &Board<W>, power: Power) -> Set<W> {
    match power {
        Power::Striped => board.stripes(),
        Power::Wrapped => board.wrappeds(),
        Power::Rainbow => board.rainbows(),
        Power::Bee => board.bees(),
    }
}

/// The value of the specials that the player is free to move.
#[inline(always)]
fn specials_value<W: Width>(board: &Board<W>) -> f32 {
    let loose = board.loose_specials();
    if loose.is_empty() {
        return 0.0;
    }
    let beside_another = loose & (loose.at(1, 0) | loose.at(0, 1));
    let mut value = COMBO_READY * beside_another.count() as f32;
    for power in [Power::Striped, Power::Wrapped, Power::Rainbow, Power::Bee] {
        let count = (specials_of(board, power) & loose).count();
        value += SPECIAL_WORTH[power as usize] * count as f32;
    }
    value
}

/// For each number of steps, the `open` cells from which a Cherry can reach an exit in that many.
///
/// This is a breadth-first search from the exits, against the direction in which pieces fall.
fn exit_distances<W: Width>(layout: &Layout<W>, open: Set<W>) -> Vec<Set<W>> {
    /// A step aside needs a swap, so it counts as this many steps down.
    const STEP_ASIDE: usize = 4;

    let mut within = vec![layout.exits];
    loop {
        let near = within[within.len() - 1];
        let above = (near & layout.open_above).at(0, -1);
        let mut further = above | (above & layout.shafts).rise_through(layout.shafts);
        for &(entrance, outlet) in &layout.portals {
            if near.has(outlet) {
                further |= Set::of(entrance);
            }
        }
        let earlier = match within.len().checked_sub(STEP_ASIDE) {
            Some(steps) => within[steps],
            None => Set::default(),
        };
        further |= earlier.at(1, 0) | earlier.at(-1, 0);
        further = (further & open) | near;

        // Once nothing has been added for as long as a step aside takes, nothing more can be.
        // With no exit at all, that is so at once.
        if further == earlier {
            within.truncate((within.len() + 1).saturating_sub(STEP_ASIDE));
            return within;
        }
        within.push(further);
    }
}
