//! One game of one level, whatever the width of its planes.

use std::sync::Arc;

use super::{
    Assist, Cell, IllegalMove, Journal, Move, OpeningError, Progress, Setup, Snapshot,
    SnapshotError, Standing, Status, Tile,
    deal::Table,
    layout::Layout,
    modes::Action,
    position::Position,
    set::{W8x8, W12x10, W16x16, W24x21, W26x32, Width},
    turn::{Play, Turn},
};

/// The phase that [`Game::advance`] plays next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// No turn is in play.
    Ready,
    Match,
    Resolve,
    Settle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct GameOf<W: Width> {
    pub table: Arc<Table<W>>,
    pub position: Position<W>,
    turn: Turn<W>,
}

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

/// A function of its setup, seed, assist and moves. A clone is an undo point.
///
/// ```
/// use sugarfall::{level::Level, rules::{Assist, Journal}};
///
/// let level = Level::parse("demo", "(size: (8, 8), moves: 10)")?;
/// let mut game = level.start(7, Assist::OFF);
/// game.play(game.legal_moves()[0], &mut Journal::default())?;
/// assert_eq!(game.standing().moves_left, Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) sized: AnyWidth,
    phase: Phase,
}

impl<W: Width> GameOf<W> {
    fn new(setup: &Setup, seed: u64, assist: Assist) -> Result<Box<Self>, OpeningError> {
        let table = Arc::new(Table::new(Layout::new(setup, assist))?);
        Ok(Box::new(Self {
            position: table.deal(seed),
            table,
            turn: Turn::default(),
        }))
    }

    fn play<'a>(&'a mut self, journal: &'a mut Journal) -> Play<'a, W, Journal> {
        Play {
            layout: &self.table.layout,
            position: &mut self.position,
            turn: &mut self.turn,
            sink: journal,
        }
    }

    /// A position of this level after these moves, less any that cannot be played.
    #[inline(never)]
    pub fn after(&self, position: Position<W>, moves: &[Move]) -> Position<W> {
        let mut game = Self {
            table: self.table.clone(),
            position,
            turn: Turn::default(),
        };
        let journal = &mut Journal::default();
        for &mv in moves {
            // More moves are offered on the result's card, where no tutorial shows.
            if game.position.standing.status != Status::Playing {
                break;
            }
            let mut phase = game.begin(mv, journal).unwrap_or(Phase::Ready);
            while phase != Phase::Ready {
                phase = game.advance(phase, journal);
            }
        }
        game.position
    }

    fn begin(&mut self, mv: Move, journal: &mut Journal) -> Result<Phase, IllegalMove> {
        self.turn = Turn::default();
        let rounds_follow = self.play(journal).validate(mv)?;
        Ok(if rounds_follow {
            Phase::Match
        } else {
            Phase::Ready
        })
    }

    fn advance(&mut self, phase: Phase, journal: &mut Journal) -> Phase {
        let mut play = self.play(journal);
        match phase {
            Phase::Match if play.find_matches() => Phase::Resolve,
            Phase::Match => Phase::End,
            Phase::Resolve => {
                play.resolve();
                Phase::Settle
            }
            Phase::Settle => {
                play.settle_again();
                Phase::Match
            }
            Phase::End if !play.wind_down() => Phase::Match,
            Phase::End | Phase::Ready => Phase::Ready,
        }
    }
}

impl Game {
    pub fn new(setup: &Setup, seed: u64, assist: Assist) -> Result<Self, OpeningError> {
        let sized = match (setup.width, setup.height) {
            (columns, rows) if W8x8::holds(columns, rows) => {
                AnyWidth::Tiny(GameOf::new(setup, seed, assist)?)
            }
            (columns, rows) if W12x10::holds(columns, rows) => {
                AnyWidth::Small(GameOf::new(setup, seed, assist)?)
            }
            (columns, rows) if W16x16::holds(columns, rows) => {
                AnyWidth::Medium(GameOf::new(setup, seed, assist)?)
            }
            (columns, rows) if W24x21::holds(columns, rows) => {
                AnyWidth::Large(GameOf::new(setup, seed, assist)?)
            }
            _ => AnyWidth::Huge(GameOf::new(setup, seed, assist)?),
        };
        Ok(Self {
            sized,
            phase: Phase::Ready,
        })
    }

    /// A new game of the same level.
    pub fn redeal(&self, seed: u64) -> Self {
        let mut sized = self.sized.clone();
        with_width!(&mut sized, game => game.position = game.table.deal(seed));
        Self {
            sized,
            phase: Phase::Ready,
        }
    }

    /// Checks a move and starts it; [`advance`](Self::advance) plays the rest.
    pub fn begin(&mut self, mv: Move, journal: &mut Journal) -> Result<(), IllegalMove> {
        if self.phase != Phase::Ready {
            return Err(IllegalMove::Busy);
        }
        self.phase = with_width!(&mut self.sized, game => game.begin(mv, journal)?);
        Ok(())
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Plays one phase.
    pub fn advance(&mut self, journal: &mut Journal) {
        self.phase = with_width!(&mut self.sized, game => game.advance(self.phase, journal));
    }

    /// Plays every phase that is left of the turn.
    pub fn finish(&mut self, journal: &mut Journal) {
        while self.phase != Phase::Ready {
            self.advance(journal);
        }
    }

    /// Plays a whole move. An illegal one changes nothing.
    pub fn play(&mut self, mv: Move, journal: &mut Journal) -> Result<(), IllegalMove> {
        self.begin(mv, journal)?;
        self.finish(journal);
        Ok(())
    }

    /// As the assist left it.
    pub fn setup(&self) -> &Setup {
        with_width!(&self.sized, game => &game.table.layout.setup)
    }

    pub fn standing(&self) -> &Standing {
        with_width!(&self.sized, game => &game.position.standing)
    }

    /// `None` for a hole, or a place off the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        with_width!(&self.sized, game => game.table.layout.spot(cell).map(|spot| game.position.board.tile(spot)))
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.setup()
            .places()
            .filter_map(|cell| Some((cell, self.tile(cell)?)))
    }

    pub fn progress(&self) -> Vec<Progress> {
        let missing = |goal| with_width!(&self.sized, game => game.position.missing(&game.table.layout, goal));
        self.setup()
            .goals
            .iter()
            .map(|&goal| Progress {
                goal,
                missing: missing(goal),
            })
            .collect()
    }

    /// Each swap once, from its upper or left cell, and each Pop group by its first cell.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.phase == Phase::Ready && self.standing().status == Status::Playing {
            with_width!(&self.sized, game => game.position.each_action(&game.table.layout, |action| moves.push(action.to_move(&game.table.layout))));
        }
        moves
    }

    /// The cells that a tap here would match in Pop or Cross.
    pub fn matched_by_tap(&self, cell: Cell) -> Vec<Cell> {
        with_width!(&self.sized, game => match game.position.check_tap(&game.table.layout, cell) {
            Ok(Some(Action::Clear { cells, .. })) => game.table.layout.list(cells),
            _ => Vec::new(),
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        with_width!(&self.sized, game => game.position.snapshot(&game.table.layout))
    }

    /// This game's level and generator, at a stored position that is still being played or can be revived.
    pub fn restored(&self, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let mut sized = self.sized.clone();
        with_width!(&mut sized, game => game.position.restore(&game.table.layout, snapshot))
            .ok_or(SnapshotError)?;
        Ok(Self {
            sized,
            phase: Phase::Ready,
        })
    }
}
