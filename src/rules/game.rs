//! One game of one level, whatever the width of its planes.

use std::sync::Arc;

use super::{
    action::Action,
    assist::Assist,
    cell::Cell,
    deal::{Dealer, OpeningError},
    goal::{Goal, Progress},
    layout::Layout,
    moves::{IllegalMove, Move},
    play::{Play, TurnState},
    position::Position,
    set::{W8x8, W12x10, W16x16, W24x21, W26x32, Width},
    setup::Setup,
    sink::Journal,
    snapshot::{Snapshot, SnapshotError},
    standing::{Standing, Status},
    tile::Tile,
};

/// The phase that [`Game::advance`] plays next.
///
/// A turn is rounds of `Match`, `Resolve` and `Settle` until the board is still, and then `End`.
/// Between phases, the game shows the board as it is at that moment.
///
/// ```
/// use sugarfall::level::Level;
/// use sugarfall::rules::{Assist, Journal, Phase};
///
/// let mut game = Level::parse("demo", "(size: (8, 8), moves: 10)")?.start(7, Assist::OFF);
/// let mut journal = Journal::default();
/// game.begin(game.legal_moves()[0], &mut journal)?;
///
/// let mut phases = Vec::new();
/// while game.phase() != Phase::Ready {
///     phases.push(game.phase());
///     game.advance(&mut journal);
///     for event in journal.events.drain(..) {
///         println!("animate {event:?}");
///     }
/// }
/// assert_eq!(phases[..3], [Phase::Match, Phase::Resolve, Phase::Settle]);
/// assert_eq!(phases.last(), Some(&Phase::End));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// No turn is in play.
    Ready,
    /// Find the round's matches, if there are any.
    Match,
    /// Fire specials, remove what is hit, and make new specials.
    Resolve,
    /// Let pieces fall and enter, and score the round.
    Settle,
    /// Run the belts or a wave of the finale, after which rounds follow; or else end the turn.
    End,
}

/// A game on planes of one width.
#[derive(Clone, Debug)]
pub(crate) struct GameOf<W: Width> {
    pub dealer: Arc<Dealer<W>>,
    pub position: Position<W>,
    turn: TurnState<W>,
}

/// A game on the narrowest planes that hold its board.
#[derive(Clone, Debug)]
pub(crate) enum AnyWidth {
    Tiny(Box<GameOf<W8x8>>),
    Small(Box<GameOf<W12x10>>),
    Medium(Box<GameOf<W16x16>>),
    Large(Box<GameOf<W24x21>>),
    Huge(Box<GameOf<W26x32>>),
}

/// Evaluates `$body` with `$game` bound to the [`GameOf`] game inside.
macro_rules! with_width {
    ($any:expr, $game:ident => $body:expr) => {{
        use $crate::rules::game::AnyWidth::*;
        match $any {
            Tiny($game) => $body,
            Small($game) => $body,
            Medium($game) => $body,
            Large($game) => $body,
            Huge($game) => $body,
        }
    }};
}
pub(crate) use with_width;

/// One game of one level. [The module's example](super) plays one from start to end.
///
/// The same setup, seed, assist and moves always give the same game. A clone is cheap, and serves
/// as a point to undo to.
///
/// ```
/// use sugarfall::{level::Level, rules::{Assist, Journal}};
///
/// let level = Level::parse("demo", "(size: (8, 8), moves: 10)")?;
/// let mut game = level.start(7, Assist::OFF);
/// let before = game.clone();
///
/// game.play(game.legal_moves()[0], &mut Journal::default())?;
/// assert_eq!(game.standing().moves_left, Some(9));
/// assert!(game.standing().score > 0);
///
/// game = before;
/// assert_eq!(game.standing().moves_left, Some(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) sized: AnyWidth,
    phase: Phase,
}

impl<W: Width> GameOf<W> {
    fn new(setup: &Setup, seed: u64, assist: Assist) -> Result<Box<Self>, OpeningError> {
        let dealer = Arc::new(Dealer::new(Layout::new(setup, assist))?);
        Ok(Box::new(Self {
            position: dealer.deal(seed),
            dealer,
            turn: TurnState::default(),
        }))
    }

    fn play<'a>(&'a mut self, journal: &'a mut Journal) -> Play<'a, W, Journal> {
        Play {
            layout: &self.dealer.layout,
            position: &mut self.position,
            turn: &mut self.turn,
            sink: journal,
        }
    }

    /// A position of this level after these moves, less any that cannot be played.
    #[inline(never)]
    pub fn after(&self, position: Position<W>, moves: &[Move]) -> Position<W> {
        let mut game = Self {
            dealer: self.dealer.clone(),
            position,
            turn: TurnState::default(),
        };
        game.play_allowed(moves);
        game.position
    }

    fn play_allowed(&mut self, moves: &[Move]) -> Vec<Move> {
        let journal = &mut Journal::default();
        let mut played = Vec::new();
        for &attempt in moves {
            // Stop at the end, even where a later move would revive the level.
            if self.position.standing.status != Status::Playing {
                break;
            }
            let Ok(mut phase) = self.begin(attempt, journal) else {
                continue;
            };
            while phase != Phase::Ready {
                phase = self.advance(phase, journal);
            }
            played.push(attempt);
        }
        played
    }

    fn begin(&mut self, attempt: Move, journal: &mut Journal) -> Result<Phase, IllegalMove> {
        self.turn = TurnState::default();
        let rounds_follow = self.play(journal).validate(attempt)?;
        Ok(if rounds_follow {
            Phase::Match
        } else {
            Phase::Ready
        })
    }

    fn advance(&mut self, phase: Phase, journal: &mut Journal) -> Phase {
        let mut play = self.play(journal);
        match phase {
            Phase::Match => {
                let has_round = play.find_matches();
                if has_round {
                    Phase::Resolve
                } else {
                    Phase::End
                }
            }
            Phase::Resolve => {
                play.resolve();
                Phase::Settle
            }
            Phase::Settle => {
                play.settle_out_of_line();
                Phase::Match
            }
            Phase::End => {
                let is_over = play.wind_down();
                if is_over { Phase::Ready } else { Phase::Match }
            }
            Phase::Ready => Phase::Ready,
        }
    }

    fn tile(&self, cell: Cell) -> Option<Tile> {
        let spot = self.dealer.layout.spot(cell)?;
        Some(self.position.board.tile(spot))
    }

    fn progress(&self, goal: Goal) -> Progress {
        Progress {
            goal,
            missing: self.position.missing(&self.dealer.layout, goal),
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        let layout = &self.dealer.layout;
        let mut moves = Vec::new();
        self.position
            .each_action(layout, |action| moves.push(action.to_move(layout)));
        moves
    }

    fn matched_by_tap(&self, cell: Cell) -> Vec<Cell> {
        let layout = &self.dealer.layout;
        match self.position.check_tap(layout, cell) {
            Ok(Some(Action::Clear { cells, .. })) => layout.list(cells),
            _ => Vec::new(),
        }
    }
}

impl Game {
    /// Deals a level's opening from a seed.
    ///
    /// # Errors
    ///
    /// If the level has no opening, whatever the seed.
    ///
    /// # Panics
    ///
    /// It may, here or in a later move, if the setup does not keep to what [`Setup`]'s fields say.
    pub fn new(setup: &Setup, seed: u64, assist: Assist) -> Result<Self, OpeningError> {
        let sized = if W8x8::holds(setup.width, setup.height) {
            AnyWidth::Tiny(GameOf::new(setup, seed, assist)?)
        } else if W12x10::holds(setup.width, setup.height) {
            AnyWidth::Small(GameOf::new(setup, seed, assist)?)
        } else if W16x16::holds(setup.width, setup.height) {
            AnyWidth::Medium(GameOf::new(setup, seed, assist)?)
        } else if W24x21::holds(setup.width, setup.height) {
            AnyWidth::Large(GameOf::new(setup, seed, assist)?)
        } else {
            AnyWidth::Huge(GameOf::new(setup, seed, assist)?)
        };
        Ok(Self {
            sized,
            phase: Phase::Ready,
        })
    }

    /// A new game of the same level and assist. It is quicker than [`Self::new`].
    pub fn redeal(&self, seed: u64) -> Self {
        let mut sized = self.sized.clone();
        with_width!(&mut sized, game => game.position = game.dealer.deal(seed));
        Self {
            sized,
            phase: Phase::Ready,
        }
    }

    /// Checks a move and starts it; [`advance`](Self::advance) plays the rest.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the last turn is not finished. Then nothing changes.
    pub fn begin(&mut self, attempt: Move, journal: &mut Journal) -> Result<(), IllegalMove> {
        if self.phase != Phase::Ready {
            return Err(IllegalMove::Busy);
        }
        self.phase = with_width!(&mut self.sized, game => game.begin(attempt, journal)?);
        Ok(())
    }

    /// The phase that is to be played next.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Plays one phase. It does nothing when no turn is in play.
    pub fn advance(&mut self, journal: &mut Journal) {
        self.phase = with_width!(&mut self.sized, game => game.advance(self.phase, journal));
    }

    /// Plays every phase that is left of the turn.
    pub fn finish(&mut self, journal: &mut Journal) {
        while self.phase != Phase::Ready {
            self.advance(journal);
        }
    }

    /// Plays a whole move, and adds its events to the journal.
    ///
    /// # Errors
    ///
    /// As [`Self::begin`].
    pub fn play(&mut self, attempt: Move, journal: &mut Journal) -> Result<(), IllegalMove> {
        self.begin(attempt, journal)?;
        self.finish(journal);
        Ok(())
    }

    /// Plays each of these moves that is legal when its turn comes, until the level ends. Returns
    /// those that were played, which is none if the last turn is not finished.
    pub fn play_allowed(&mut self, moves: &[Move]) -> Vec<Move> {
        if self.phase != Phase::Ready {
            return Vec::new();
        }
        with_width!(&mut self.sized, game => game.play_allowed(moves))
    }

    /// The level, with any changes that the assist made.
    pub fn setup(&self) -> &Setup {
        with_width!(&self.sized, game => &game.dealer.layout.setup)
    }

    /// The score, limits, totals and result.
    pub fn standing(&self) -> &Standing {
        with_width!(&self.sized, game => &game.position.standing)
    }

    /// What a cell holds now; `None` for a hole, or a place off the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        with_width!(&self.sized, game => game.tile(cell))
    }

    /// Every cell and what it holds, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.setup()
            .places()
            .filter_map(|cell| Some((cell, self.tile(cell)?)))
    }

    /// How far along each goal is, in the level's order.
    pub fn progress(&self) -> Vec<Progress> {
        let progress = |&goal| with_width!(&self.sized, game => game.progress(goal));
        self.setup().goals.iter().map(progress).collect()
    }

    /// The swaps and taps that would use a move: each swap once, from its upper or left cell, and
    /// each Pop group by its first cell. There are none during a turn, or once the level has ended.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.phase != Phase::Ready || self.standing().status != Status::Playing {
            return Vec::new();
        }
        with_width!(&self.sized, game => game.legal_moves())
    }

    /// The cells that a tap here would match in Pop or Cross.
    pub fn matched_by_tap(&self, cell: Cell) -> Vec<Cell> {
        with_width!(&self.sized, game => game.matched_by_tap(cell))
    }

    /// The position, in a form that can be stored. Take it between turns.
    pub fn snapshot(&self) -> Snapshot {
        with_width!(&self.sized, game => game.position.snapshot(&game.dealer.layout))
    }

    /// This game's level and generator, at a stored position.
    ///
    /// # Errors
    ///
    /// If the position does not fit the level, or has ended in a way that no booster takes back.
    ///
    /// # Examples
    ///
    /// ```
    /// use sugarfall::level::Level;
    /// use sugarfall::rules::{Assist, Journal};
    ///
    /// let level = Level::parse("demo", "(size: (8, 8), moves: 10)")?;
    /// let mut game = level.start(7, Assist::OFF);
    /// game.play(game.legal_moves()[0], &mut Journal::default())?;
    /// let saved = serde_json::to_string(&game.snapshot())?;
    ///
    /// let resumed = level.start(8, Assist::OFF).restored(&serde_json::from_str(&saved)?)?;
    /// assert!(resumed.tiles().eq(game.tiles()));
    /// assert_eq!(resumed.standing(), game.standing());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restored(&self, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let mut sized = self.sized.clone();
        with_width!(&mut sized, game => game.position.restore(&game.dealer.layout, snapshot))?;
        Ok(Self {
            sized,
            phase: Phase::Ready,
        })
    }
}
