//! How good a position is for its goals, in units of about one wanted candy.

use crate::rules::{
    Ending, Goal, Mode, Power, Refill, Status, Target,
    board::{Board, Cargo},
    cpu::accelerated,
    layout::Layout,
    modes::Options,
    position::Position,
    set::{Set, Width},
};

const WIN: f32 = 5000.0;
const CHERRY_STEP: f32 = 3.0;
/// By [`Power`]: about what a special will clear when it is fired well.
const SPECIAL_WORTH: [f32; 4] = [3.5, 5.0, 10.0, 3.5];

pub struct Judge<'a, W: Width> {
    pub layout: &'a Layout<W>,
    /// `exit_within[n]` holds the cells from which a Cherry needs at most `n` steps.
    exit_within: Vec<Set<W>>,
    /// Cells that few matches can reach.
    remote: Set<W>,
    per_point: f32,
    /// Whether nothing is left to chance, and the board only empties.
    pub is_puzzle: bool,
}

impl<'a, W: Width> Judge<'a, W> {
    pub fn new(layout: &'a Layout<W>) -> Self {
        let (setup, open) = (
            &layout.setup,
            layout.cells - layout.drawn.stone - layout.drawn.fountain,
        );
        let delivers = setup
            .goals
            .iter()
            .any(|goal| matches!(goal, Goal::Deliver(_)));
        let typical_points = if setup.mode == Mode::Pop {
            setup.scoring.pop.group(4)
        } else {
            3 * setup.scoring.piece
        };
        Self {
            layout,
            exit_within: if delivers {
                exit_distances(layout, open)
            } else {
                Vec::new()
            },
            remote: open - (open.at(1, 0) & open.at(-1, 0) & open.at(0, 1) & open.at(0, -1)),
            per_point: 2.0 / typical_points.max(1) as f32,
            is_puzzle: setup.mode == Mode::Cross
                || (setup.mode == Mode::Pop && setup.refill == Refill::Off),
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

    #[inline(always)]
    pub fn value(&self, position: &Position<W>) -> f32 {
        let (layout, board, standing) = (self.layout, &position.board, &position.standing);
        let setup = &layout.setup;
        let mut value = 0.05 * standing.tally.cleared as f32;
        let (mut all_met, mut wants_points) = (true, setup.goals.is_empty());
        for &goal in &setup.goals {
            let missing = position.missing(layout, goal);
            if missing > 0 {
                all_met = false;
                wants_points |= matches!(goal, Goal::Score(_));
                value -= self.effort(board, goal, missing as f32);
            }
        }
        if (all_met && layout.wins_early) || standing.status == Status::Won {
            return WIN + standing.moves_left.or(standing.seconds_left).unwrap_or(0) as f32;
        }
        if setup.goals.is_empty() {
            value += standing.score as f32 * self.per_point;
        }
        if standing.status != Status::Playing {
            return value
                - if standing.ending == Some(Ending::Fuse) {
                    WIN
                } else {
                    20.0
                };
        }
        if layout.has_obstacles {
            value -= 0.8
                * (board.frosting.total()
                    + board.ice.total()
                    + (board.lock | board.swirls()).count()) as f32
                + 1.5 * board.chocolate.count() as f32;
        }
        if layout.cargo == Cargo::Fuses {
            value -= board
                .fuses()
                .spots()
                .map(|spot| 150.0 / (board.fuse_turns.get(spot) as f32).max(0.5).powi(2) + 2.0)
                .sum::<f32>();
        }
        // What is saved for later is worth less as the moves run out.
        let future = standing
            .moves_left
            .map_or(1.0, |moves| moves.min(4) as f32 / 4.0);
        value
            + future
                * match setup.mode {
                    Mode::Swap => specials_in_hand(board),
                    Mode::Pop => self.pop_prospects(position, wants_points),
                    Mode::Cross => 0.0,
                }
    }

    #[inline(always)]
    fn effort(&self, board: &Board<W>, goal: Goal, missing: f32) -> f32 {
        match goal {
            Goal::Score(_) => missing * self.per_point,
            Goal::Collect(..) => missing,
            Goal::Leave(_) => {
                missing
                    * if self.layout.setup.mode == Mode::Pop && self.layout.setup.moves.is_none() {
                        0.1
                    } else {
                        1.0
                    }
            }
            // Firing a special must gain more than holding it does, or it would be hoarded.
            Goal::Fire(power, _) => {
                (10.5 + SPECIAL_WORTH[power as usize]) * missing
                    - 9.0 * missing.min(of_power(board, power).count() as f32)
            }
            Goal::Deliver(_) => {
                let journey = CHERRY_STEP * (self.exit_within.len() + 3) as f32;
                let steps_made: u32 = self
                    .exit_within
                    .iter()
                    .map(|&near| (near & board.cherries()).count().min(missing as u32))
                    .sum();
                journey * missing - CHERRY_STEP * steps_made as f32
            }
            Goal::Clear(target) => {
                let cells = board.cells_with(target);
                let layers = match target {
                    Target::Jelly => board.jelly.total() + (cells & board.fixed).count(),
                    Target::Ice => board.ice.total(),
                    Target::Frosting => board.frosting.total(),
                    _ => missing as u32,
                };
                // The last few are the hard ones, so each counts for more.
                let layers = layers as f32 + 0.7 * (cells & self.remote).count() as f32;
                1.5 * layers + 10.0 * layers.sqrt()
            }
        }
    }

    /// Groups promise points, and a candy with no partner may never go.
    #[inline(always)]
    fn pop_prospects(&self, position: &Position<W>, wants_points: bool) -> f32 {
        let options = Options::of_pop(&position.board);
        let lone = (position.board.candies() - options.grouped()).count();
        let scoring = self.layout.setup.scoring.pop;
        let promised = if wants_points {
            options.sum_over_groups(|size| scoring.group(size))
        } else {
            0
        };
        let patience = if self.is_puzzle && position.standing.moves_left.is_none() {
            1.05
        } else {
            0.7
        };
        patience * promised as f32 * self.per_point
            - lone as f32 * if self.is_puzzle { 0.6 } else { 0.1 }
    }
}

#[inline(always)]
fn of_power<W: Width>(board: &Board<W>, power: Power) -> Set<W> {
    match power {
        Power::Striped => board.stripes(),
        Power::Wrapped => board.wrappeds(),
        Power::Rainbow => board.rainbows(),
        Power::Bee => board.bees(),
    }
}

#[inline(always)]
fn specials_in_hand<W: Width>(board: &Board<W>) -> f32 {
    let loose = board.loose_specials();
    if loose.is_empty() {
        return 0.0;
    }
    let mut worth = 4.0 * (loose & (loose.at(1, 0) | loose.at(0, 1))).count() as f32;
    for power in [Power::Striped, Power::Wrapped, Power::Rainbow, Power::Bee] {
        worth += SPECIAL_WORTH[power as usize] * (of_power(board, power) & loose).count() as f32;
    }
    worth
}

/// Grows from the exits, against the flow. A step aside needs a swap, so it counts as several.
fn exit_distances<W: Width>(layout: &Layout<W>, open: Set<W>) -> Vec<Set<W>> {
    const STEP_ASIDE: usize = 4;
    let mut within = vec![layout.exits];
    loop {
        let near = within[within.len() - 1];
        let above = (near & layout.open_above).at(0, -1);
        let mut further = near | above | (above & layout.shafts).rise_through(layout.shafts);
        further |= layout
            .portals
            .iter()
            .filter(|&&(_, outlet)| near.has(outlet))
            .map(|&(entrance, _)| entrance)
            .collect();
        let aside = within
            .len()
            .checked_sub(STEP_ASIDE)
            .map_or(Set::default(), |index| within[index]);
        further = (further | aside.at(1, 0) | aside.at(-1, 0)) & open | near;
        if further == aside {
            // With no exit at all, this comes at once.
            within.truncate((within.len() + 1).saturating_sub(STEP_ASIDE));
            return within;
        }
        within.push(further);
    }
}
