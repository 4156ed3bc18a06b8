//! A session as a saved game, and back.

use super::{History, Session, Tutorial, WholeGame};
use crate::{
    game::player::{Accounts, SavedGame},
    level::{Level, Step},
    rules::{Game, Journal},
};

/// A carried score this large can only be damage, and adding to it could overflow.
const ABSURD_SCORE: u64 = 1 << 60;

impl Session {
    /// All that it takes to resume the game.
    pub fn saved(&self, history: &History, tutorial: &Tutorial) -> SavedGame {
        SavedGame {
            way: self.way,
            replay: history.replay.clone(),
            position: self.settled.snapshot(),
            used_undo: history.used_undo,
            lesson: tutorial.position(),
            accounts: Accounts {
                counted: self.counted,
                boosters_spent: self.boosters_spent,
                undo_from: history.undo_from(),
            },
        }
    }
}

impl WholeGame {
    pub(super) fn saved(&self) -> SavedGame {
        self.session.saved(&self.history, &self.tutorial)
    }

    /// `None` if the saved game is damaged, or has nothing left to play.
    pub fn resume(saved: &SavedGame) -> Option<Self> {
        if let Some((stage, carried)) = saved.way.stage()
            && (stage == u32::MAX || carried.unsigned_abs() >= ABSURD_SCORE)
        {
            return None;
        }
        let (level, opening) = saved.replay.opening().ok()?;
        let (game, mut history) = restore(saved, &level, opening)?;
        history.used_undo = saved.used_undo;
        history.forbid_undo_before(saved.accounts.undo_from);
        history.drop_distant_moves(&game);

        let mut resumed = Self::at(saved.way, level.into(), game, history);
        resumed.tutorial.go_to(saved.lesson);
        let session = &mut resumed.session;
        session.counted = saved.accounts.counted;
        session.boosters_spent = saved.accounts.boosters_spent;
        let can_go_on = session.is_playing() || session.extra().is_some();
        can_go_on.then_some(resumed)
    }
}

/// The saved position, with as much of its past as can be found again.
fn restore(saved: &SavedGame, level: &Level, opening: Game) -> Option<(Game, History)> {
    let replay = &saved.replay;
    // Playing the moves again from the seed brings back the generator too.
    let dealt = level.start(replay.seed, replay.assist);
    if let Some((game, history)) =
        History::played_again(dealt.clone(), replay, |_| Journal::default())
        && game.snapshot() == saved.position
    {
        return Some((game, history));
    }
    // That leads elsewhere if the first moves were dropped, and may in another release. Then the
    // recorded luck gives the history, and the saved position goes on with a new generator.
    let history = match History::played_again(opening, replay, Step::journal) {
        Some((game, history)) if game.snapshot().board == saved.position.board => history,
        _ => History::new(replay.clone()),
    };
    let new_seed = !replay.seed ^ u64::from(saved.position.standing.tally.turns);
    let game = dealt.redeal(new_seed).restored(&saved.position).ok()?;
    Some((game, history))
}
