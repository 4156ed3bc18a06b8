//! Everything that changes during a level, and how far that is from its goals.

use super::{
    board::Board,
    cell::MAX_SIDE,
    chance::Chance,
    color::PerColor,
    goal::{Goal, Target},
    layout::Layout,
    legal_moves::LegalMoves,
    set::Width,
    setup::Mode,
    standing::Standing,
};

/// A game between turns. With its [`Layout`], it decides all that can follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<W: Width> {
    pub board: Board<W>,
    /// The legal moves, kept from the end of the last turn.
    pub legal_moves: LegalMoves<W>,
    pub standing: Standing,
    pub chance: Chance,
}

impl<W: Width> Position<W> {
    /// A copy that knows only what a player can see: `seed` stands in for the generator, and the
    /// bag and `above` are forgotten.
    #[inline]
    pub fn blind(&self, seed: u64) -> Self {
        let standing = Standing {
            entered_from_above: [u8::MAX; MAX_SIDE],
            bag: PerColor::default(),
            ..self.standing
        };
        Self {
            board: self.board,
            legal_moves: self.legal_moves,
            standing,
            chance: Chance::new(seed),
        }
    }

    /// The points, pieces or cells that a goal still lacks; zero once it is met.
    #[inline(always)]
    pub fn missing(&self, layout: &Layout<W>, goal: Goal) -> i64 {
        let tally = &self.standing.tally;
        let excess = |amount: u32, over: u32| i64::from(amount.saturating_sub(over));
        match goal {
            Goal::Score(points) => (points - self.standing.score).max(0),
            Goal::Collect(color, count) => excess(count, tally.collected[color]),
            Goal::Clear(target) => {
                i64::from(self.board.cells_with(target).count())
                    + self.waiting_above(layout, target)
            }
            Goal::Deliver(count) => excess(count, tally.delivered),
            Goal::Fire(power, count) => excess(count, tally.fired[power as usize]),
            Goal::Leave(most) => excess(self.candies_left(layout.setup.mode), most),
        }
    }

    #[inline(always)]
    pub fn goals_met(&self, layout: &Layout<W>) -> bool {
        // A loop, since a closure that long would not be inlined.
        for &goal in &layout.setup.goals {
            if self.missing(layout, goal) > 0 {
                return false;
            }
        }
        true
    }

    /// How many of this obstacle have yet to enter from `above`.
    #[inline]
    fn waiting_above(&self, layout: &Layout<W>, target: Target) -> i64 {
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

    /// The candies that count against a `Leave` goal. In Cross, the last of a colour can never go.
    #[inline(always)]
    fn candies_left(&self, mode: Mode) -> u32 {
        match mode {
            Mode::Cross => {
                let PerColor(counts) = self.board.color_counts();
                counts.iter().filter(|&&count| count > 1).sum()
            }
            Mode::Swap | Mode::Pop => self.board.candies().count(),
        }
    }
}
