//! Banking each move. A result counts from the moment of its last move, before any of it is shown.

use bevy::prelude::*;
use strum::VariantArray;

use super::{Happened, Session, Way, state::Change};
use crate::{
    game::{
        Levels,
        save::{Achievement, Booster, Count, Profile, Record, SavedGame, Writer},
        schedule::{Stage, Staged},
        ui::Notice,
    },
    rules::{Assist, PastGame, Status, Tally},
};

/// What the last game brought the player.
#[derive(Resource, Default)]
pub struct Outcome {
    pub is_record: bool,
    pub boosters: Vec<Booster>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Outcome>()
        .add_to(Stage::Feedback, bank.run_if(resource_exists::<Session>));
}

/// The game and the counts that follow from it go into the profile together, so any save holds both or neither.
fn bank(
    (mut session, levels, writer): (ResMut<Session>, Res<Levels>, Res<Writer>),
    (mut outcome, mut profile): (ResMut<Outcome>, ResMut<Profile>),
    mut happened: MessageWriter<Happened>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(change) = session.unbanked.take() else {
        return;
    };
    if change == Change::Ended {
        let standing = session.settled.standing();
        happened.write(Happened::End {
            level: session.level.id.clone(),
            status: standing.status,
            score: standing.score,
            stars: session.stars(),
        });
        writer.save_recent_replay(&session.replay);
    }
    if !session.way.is_saved() || (change == Change::WentOn && !session.is_playing()) {
        return;
    }
    let before = (change == Change::Ended).then(|| profile.clone());
    // An endless game has no end to wait for.
    if (change == Change::Ended || session.way == Way::Endless) && profile.set_record(&session) {
        outcome.is_record = true;
        let record = session
            .way
            .record_key()
            .map_or_else(|| Record::Level(session.level.id.clone()), Record::Way);
        writer.save_best_replay(record, &session.replay);
    }
    let Some(before) = before else {
        profile.in_play = Some(session.saved());
        return;
    };
    let tally = session.settled.standing().tally;
    let counted = session.accounts.counted.replace(tally);
    profile.count_game(&session, counted, &before);
    profile.in_play = what_follows(&session, &levels, &profile);
    outcome.boosters = Booster::VARIANTS
        .iter()
        .copied()
        .filter(|&booster| profile.stock(booster) > before.stock(booster))
        .collect();
    notices.write_batch(
        Achievement::VARIANTS
            .iter()
            .filter(|earned| earned.is_earned(&profile) && !earned.is_earned(&before))
            .map(|&earned| Notice::Earned(earned)),
    );
}

/// What is left to play of a game that has ended: itself, while it can be played on, or else its next stage.
fn what_follows(session: &Session, levels: &Levels, profile: &Profile) -> Option<SavedGame> {
    if session.offer(profile).is_some() {
        return Some(session.saved());
    }
    let (stage, _) = session
        .way
        .stage()
        .filter(|_| session.settled.standing().status == Status::Won)?;
    let mut next = Session::of_way(
        session
            .way
            .at_stage(stage + 1, session.total(&session.settled)),
        levels,
        profile,
    )?;
    next.used_undo = session.used_undo;
    Some(next.saved())
}

impl Profile {
    /// Returns whether the score is a new best. Undo keeps a win's stars, but sets no record.
    fn set_record(&mut self, session: &Session) -> bool {
        let (total, lost) = (
            session.total(&session.settled),
            session.settled.standing().status == Status::Lost,
        );
        let Some(key) = session.way.record_key() else {
            let record = self.levels.entry(session.level.id.clone()).or_default();
            record.stars = record
                .stars
                .max(if lost { 0 } else { session.stars().max(1) });
            let is_record = !lost && !session.used_undo && Some(total) > record.best;
            record.best = if is_record { Some(total) } else { record.best };
            return is_record;
        };
        let counts = !(session.used_undo || (lost && matches!(session.way, Way::Daily { .. })));
        let is_record = counts && total > self.bests.get(&key).copied().unwrap_or(0);
        if is_record {
            self.bests.insert(key, total);
        }
        is_record
    }

    fn count_game(&mut self, session: &Session, counted: Option<Tally>, before: &Self) {
        let (standing, earlier) = (session.settled.standing(), counted.unwrap_or_default());
        let (tally, lost) = (standing.tally, standing.status == Status::Lost);
        let fired = |tally: Tally| tally.fired.iter().sum::<u32>();
        self.add(Count::Games, counted.is_none().into());
        self.add(
            Count::Cleared,
            tally.cleared.saturating_sub(earlier.cleared),
        );
        self.add(
            Count::Cherries,
            tally.delivered.saturating_sub(earlier.delivered),
        );
        self.add(Count::Specials, fired(tally).saturating_sub(fired(earlier)));
        self.add(
            Count::Dailies,
            (matches!(session.way, Way::Daily { .. }) && self.bests.len() > before.bests.len())
                .into(),
        );
        self.longest_chain = self.longest_chain.max(tally.longest_chain);
        if session.way != Way::Campaign {
            return;
        }
        if counted.is_some() {
            self.history.pop();
        } else if let Some(record) = self.levels.get_mut(&session.level.id).filter(|_| lost) {
            record.losses = record.losses.saturating_add(1);
        }
        self.history.push(PastGame {
            lost,
            clears_per_move: tally.cleared as f32 / tally.turns.max(1) as f32,
            longest_chain: tally.longest_chain,
        });
        self.history
            .drain(..self.history.len().saturating_sub(Assist::MEMORY));
    }
}
