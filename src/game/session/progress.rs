//! What a game adds to the player's records and counts. Undo keeps a win's stars, but sets no
//! record.

use super::{History, Session};
use crate::{
    game::player::{Count, Profile, WayToPlay},
    rules::{Assist, PastGame, Status, Tally},
};

fn is_lost(session: &Session) -> bool {
    session.settled.standing().status == Status::Lost
}

/// Keeps the result of a campaign level. Returns whether its score is a new best.
pub fn record_level(profile: &mut Profile, session: &Session, history: &History) -> bool {
    let record = profile.levels.entry(session.level.id.clone()).or_default();
    if is_lost(session) {
        return false;
    }
    record.stars = record.stars.max(session.stars()).max(1);
    let score = Some(session.total(&session.settled));
    let is_new_best = !history.used_undo && score > record.best;
    if is_new_best {
        record.best = score;
    }
    is_new_best
}

/// Keeps the score of another way to play, under its key, if that is a new best. Returns whether
/// it is.
pub fn record_way(
    profile: &mut Profile,
    session: &Session,
    history: &History,
    key: String,
) -> bool {
    let is_lost_daily = is_lost(session) && matches!(session.way, WayToPlay::Daily { .. });
    let score = session.total(&session.settled);
    let best = profile.bests.get(&key).copied().unwrap_or(0);
    let is_new_best = !history.used_undo && !is_lost_daily && score > best;
    if is_new_best {
        profile.bests.insert(key, score);
    }
    is_new_best
}

/// Counts a game that has ended, less what was counted if it has ended before. `before` is the
/// profile before the game's score was recorded.
pub fn count_game(profile: &mut Profile, session: &Session, before: &Profile) {
    let tally = session.settled.standing().tally;
    let counted = session.counted.unwrap_or_default();
    let fired = |tally: Tally| tally.fired.iter().sum::<u32>();
    let is_first_end = session.counted.is_none();
    let is_new_daily =
        matches!(session.way, WayToPlay::Daily { .. }) && profile.bests.len() > before.bests.len();

    profile.add(Count::Games, is_first_end.into());
    profile.add(Count::Dailies, is_new_daily.into());
    profile.add(
        Count::Cleared,
        tally.cleared.saturating_sub(counted.cleared),
    );
    profile.add(
        Count::Cherries,
        tally.delivered.saturating_sub(counted.delivered),
    );
    profile.add(Count::Specials, fired(tally).saturating_sub(fired(counted)));
    profile.longest_chain = profile.longest_chain.max(tally.longest_chain);
    if session.way != WayToPlay::Campaign {
        return;
    }
    if is_first_end
        && is_lost(session)
        && let Some(record) = profile.levels.get_mut(&session.level.id)
    {
        record.losses = record.losses.saturating_add(1);
    }
    remember_for_assist(profile, session);
}

/// A game that was played on takes the place of its own earlier end.
fn remember_for_assist(profile: &mut Profile, session: &Session) {
    let tally = session.settled.standing().tally;
    if session.counted.is_some() {
        profile.history.pop();
    }
    profile.history.push(PastGame {
        lost: is_lost(session),
        clears_per_move: tally.cleared as f32 / tally.turns.max(1) as f32,
        longest_chain: tally.longest_chain,
    });
    let forgotten = profile.history.len().saturating_sub(Assist::MEMORY);
    profile.history.drain(..forgotten);
}
