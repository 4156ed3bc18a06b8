//! Banking each move. A result counts from the moment of its last move, before any of it is shown.

use bevy::prelude::*;
use strum::VariantArray;

use super::{Beat, Happened, Session, Way};
use crate::{
    game::{
        Levels,
        save::{Achievement, Booster, Count, Profile, Writer},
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
    /// The moves that are banked, and whether the game had ended with them.
    banked: Option<(usize, bool)>,
    /// What was counted when the game ended before, if more moves then revived it.
    counted: Option<Tally>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Outcome>()
        .add_to(Stage::Feedback, bank.run_if(resource_exists::<Session>.and_then(on_message::<Beat>)));
}

fn bank(
    (session, levels, writer): (Res<Session>, Res<Levels>, Res<Writer>),
    (mut outcome, mut profile): (ResMut<Outcome>, ResMut<Profile>),
    mut happened: MessageWriter<Happened>,
    mut notices: MessageWriter<Notice>,
) {
    let now = Some((session.replay.steps.len(), !session.is_playing()));
    if session.way == Way::Watch || std::mem::replace(&mut outcome.banked, now) == now {
        return;
    }
    let standing = session.settled.standing();
    let before = (!session.is_playing()).then(|| profile.clone());
    if session.way.is_saved() {
        profile.in_play = session.is_playing().then(|| session.saved());
        // An endless game has no end to wait for.
        if session.way == Way::Endless || !session.is_playing() {
            outcome.is_record |= profile.set_record(&session);
        }
    }
    let Some(before) = before else { return };
    happened.write(Happened::End {
        level: session.level.id.clone(),
        status: standing.status,
        score: standing.score,
        stars: session.stars(),
    });
    writer.save_replay(
        &session.replay,
        outcome.is_record.then(|| session.way.record_key().unwrap_or(session.level.id.clone())),
    );
    if !session.way.is_saved() {
        return;
    }
    profile.count_game(&session, outcome.counted.replace(standing.tally), &before);
    if let Some((stage, _)) = session.way.stage().filter(|_| standing.status == Status::Won) {
        let next = Session::of_way(session.way.at_stage(stage + 1, session.total(&session.settled)), &levels, &profile);
        profile.in_play = next.map(|mut next| {
            next.used_undo = session.used_undo;
            next.saved()
        });
    }
    outcome.boosters =
        Booster::VARIANTS.iter().copied().filter(|&booster| profile.stock(booster) > before.stock(booster)).collect();
    notices.write_batch(
        Achievement::VARIANTS
            .iter()
            .filter(|earned| earned.is_earned(&profile) && !earned.is_earned(&before))
            .map(|&earned| Notice::Earned(earned)),
    );
}

impl Profile {
    /// Returns whether the score is a new best. Undo keeps a win's stars, but sets no record.
    fn set_record(&mut self, session: &Session) -> bool {
        let (total, lost) = (session.total(&session.settled), session.settled.standing().status == Status::Lost);
        let Some(key) = session.way.record_key() else {
            let record = self.levels.entry(session.level.id.clone()).or_default();
            record.stars = record.stars.max(if lost { 0 } else { session.stars().max(1) });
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
        self.add(Count::Cleared, tally.cleared.saturating_sub(earlier.cleared));
        self.add(Count::Cherries, tally.delivered.saturating_sub(earlier.delivered));
        self.add(Count::Specials, fired(tally).saturating_sub(fired(earlier)));
        self.add(
            Count::Dailies,
            (matches!(session.way, Way::Daily { .. }) && self.bests.len() > before.bests.len()).into(),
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
        self.history.drain(..self.history.len().saturating_sub(Assist::MEMORY));
    }
}
