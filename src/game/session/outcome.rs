//! Recording each move in the profile. A result counts from the moment of its last move, before
//! any of it is shown.

use bevy::{ecs::system::SystemParam, prelude::*};
use strum::VariantArray;

use super::{History, Session, Tutorial, WholeGame, game::Change, progress};
use crate::{
    game::{
        launch::Levels,
        messages::{Happened, Notice},
        player::{Achievement, Booster, Profile, SavedGame, WayToPlay},
        schedule::{Step, Stepped},
        storage::{Record, Writer},
    },
    rules::Status,
};

/// What the game in play has brought the player.
#[derive(Resource, Default)]
pub struct Outcome {
    pub is_record: bool,
    pub boosters: Vec<Booster>,
}

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::RecordProgress,
        record_progress.run_if(resource_exists::<Session>),
    );
}

/// The game and the counts that follow from it go into the profile together, so any save holds
/// both or neither.
fn record_progress(mut recorder: Recorder) {
    let Some(change) = recorder.session.unrecorded.take() else {
        return;
    };
    match change {
        Change::WentOn => recorder.record_position(),
        Change::Ended => {
            recorder.announce_end();
            recorder.record_end();
        }
    }
    if recorder.session.way == WayToPlay::Link {
        recorder.record_linked_game();
    }
}

#[derive(SystemParam)]
struct Recorder<'w> {
    session: ResMut<'w, Session>,
    history: Res<'w, History>,
    tutorial: Res<'w, Tutorial>,
    outcome: ResMut<'w, Outcome>,
    profile: ResMut<'w, Profile>,
    levels: Res<'w, Levels>,
    writer: Res<'w, Writer>,
    happened: MessageWriter<'w, Happened>,
    notices: MessageWriter<'w, Notice>,
}

impl Recorder<'_> {
    fn record_position(&mut self) {
        if !self.session.way.is_saved() || !self.session.is_playing() {
            return;
        }
        // An endless game has no end to wait for.
        if self.session.way == WayToPlay::Endless {
            self.record_score();
        }
        self.profile.in_play = Some(self.session.saved(&self.history, &self.tutorial));
    }

    fn record_linked_game(&self) {
        let saved = || self.session.saved(&self.history, &self.tutorial);
        self.writer
            .save_linked_game(self.session.is_playing().then(saved));
    }

    fn announce_end(&mut self) {
        let standing = self.session.settled.standing();
        self.happened.write(Happened::End {
            level: self.session.level.id.clone(),
            status: standing.status,
            score: standing.score,
            stars: self.session.stars(),
        });
        self.writer.save_recent_replay(&self.history.replay);
    }

    fn record_end(&mut self) {
        if !self.session.way.is_saved() {
            return;
        }
        let before = self.profile.clone();
        self.record_score();
        progress::count_game(&mut self.profile, &self.session, &before);
        self.session.counted = Some(self.session.settled.standing().tally);
        self.profile.in_play = self.what_follows();

        let is_earned = |booster: &Booster| self.profile.stock(*booster) > before.stock(*booster);
        self.outcome.boosters = Booster::VARIANTS
            .iter()
            .copied()
            .filter(is_earned)
            .collect();
        for &achievement in Achievement::VARIANTS {
            if achievement.is_earned(&self.profile) && !achievement.is_earned(&before) {
                self.notices.write(Notice::Earned(achievement));
            }
        }
    }

    /// Keeps the stars, and the score with its replay if that is a new best.
    fn record_score(&mut self) {
        let (record, is_new_best) = match self.session.way.record_key() {
            Some(key) => (
                Record::Way(key.clone()),
                progress::record_way(&mut self.profile, &self.session, &self.history, key),
            ),
            None => (
                Record::Level(self.session.level.id.clone()),
                progress::record_level(&mut self.profile, &self.session, &self.history),
            ),
        };
        if is_new_best {
            self.outcome.is_record = true;
            self.writer.save_best_replay(record, &self.history.replay);
        }
    }

    /// What is left to play of a game that has ended: itself, while it can be played on, or else
    /// its next stage.
    fn what_follows(&self) -> Option<SavedGame> {
        let session = &self.session;
        if session.offer(&self.profile).is_some() {
            return Some(session.saved(&self.history, &self.tutorial));
        }
        if session.settled.standing().status != Status::Won {
            return None;
        }
        let (stage, _) = session.way.stage()?;
        let next_way = session
            .way
            .at_stage(stage + 1, session.total(&session.settled));
        let mut next = WholeGame::of_way(next_way, &self.levels, &self.profile)?;
        next.history.used_undo = self.history.used_undo;
        Some(next.saved())
    }
}
