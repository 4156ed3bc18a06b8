//! Starting, restarting and resuming games.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{InPlay, Outcome, Playback, WholeGame, deal::new_seed, validate::Starters};
use crate::{
    game::{
        launch::{Launch, Levels},
        messages::{Attempt, BoardChange, Happened, Notice, Trouble},
        player::{Booster, Profile, WayToPlay},
        schedule::{Dialog, Screen, Step, Stepped, Turn},
        storage::LinkedGame,
    },
    level::{Level, Link, Replay},
    rules::{Assist, Move},
};

/// Asks for a game to take the screen. Of several in a frame, the last is heard.
#[derive(Message, Clone, Debug)]
pub enum Start {
    /// A level of the campaign, with these starting boosters.
    Campaign(usize, Vec<Booster>),
    Way(WayToPlay),
    Trial {
        level: Arc<Level>,
        seed: Option<u64>,
        assist: Assist,
    },
    /// The unfinished game of this link, or else a new one.
    Link(Link),
    Watch(Arc<Replay>),
    /// The save's unfinished game of this way.
    Resume(WayToPlay),
    /// From a replay, back to the game that was left to watch it.
    Return,
    /// The same level, on a new deal unless it has a fixed one.
    Again,
    /// A changed level, on the same deal.
    Reloaded(Arc<Level>),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Start>().add_step(Step::StartGame, start);
}

/// All that a new game may be made from.
#[derive(SystemParam)]
struct Sources<'w> {
    current: Option<InPlay<'w>>,
    playback: Option<Res<'w, Playback>>,
    levels: Res<'w, Levels>,
    launch: Res<'w, Launch>,
    linked_game: Res<'w, LinkedGame>,
    profile: ResMut<'w, Profile>,
}

impl Sources<'_> {
    /// `None` if the game that is asked for does not exist, or cannot be read.
    fn game_for(&self, request: &Start) -> Option<WholeGame> {
        match request {
            Start::Campaign(index, _) => {
                let level = self.campaign_level(*index)?;
                Some(WholeGame::dealt(WayToPlay::Campaign, level, &self.profile))
            }
            Start::Way(way) => WholeGame::of_way(*way, &self.levels, &self.profile),
            Start::Trial {
                level,
                seed,
                assist,
            } => Some(trial(level, *seed, *assist)),
            Start::Link(link) => self.resumed(link).or_else(|| Some(dealt_by(link))),
            Start::Watch(replay) => WholeGame::watching(replay).ok(),
            Start::Resume(way) => WholeGame::resume(self.profile.unfinished(*way)?),
            Start::Return => self.playback.as_ref()?.interrupted.clone(),
            Start::Again => self.restarted(self.current.as_ref()?),
            Start::Reloaded(level) => Some(reloaded(self.current.as_ref()?, level)),
        }
    }

    fn campaign_level(&self, index: usize) -> Option<Arc<Level>> {
        self.levels.campaign().get(index)?.level.clone().ok()
    }

    fn resumed(&self, link: &Link) -> Option<WholeGame> {
        let saved = self.linked_game.0.as_ref()?;
        let replay = &saved.replay;
        let is_of_link = saved.way == WayToPlay::Link
            && replay.id == link.level.id
            && replay.level_text() == &*link.level.source
            && replay.assist == link.assist
            && link.seed.is_none_or(|seed| seed == replay.seed);
        if is_of_link {
            WholeGame::resume(saved)
        } else {
            None
        }
    }

    fn restarted(&self, current: &InPlay) -> Option<WholeGame> {
        match current.session.way {
            WayToPlay::Watch => WholeGame::watching(&current.history.replay).ok(),
            WayToPlay::Trial => {
                let seed = match *self.launch {
                    Launch::Level { seed, .. } => seed,
                    _ => None,
                };
                Some(trial(
                    &current.session.level,
                    seed,
                    current.history.replay.assist,
                ))
            }
            WayToPlay::Link => match &*self.launch {
                Launch::Link(link) => Some(dealt_by(link)),
                _ => None,
            },
            WayToPlay::Campaign => {
                // A resumed game may be of an older text of the level.
                let index = self.levels.index_of(&current.session.level.id);
                let latest = index.and_then(|index| self.campaign_level(index));
                let level = latest.unwrap_or_else(|| current.session.level.clone());
                Some(WholeGame::dealt(WayToPlay::Campaign, level, &self.profile))
            }
            way => WholeGame::of_way(way.at_stage(0, 0), &self.levels, &self.profile),
        }
    }

    /// The game to come back to after a replay: one whose offer to play on is still open.
    fn game_to_return_to(&self) -> Option<WholeGame> {
        if let Some(playback) = &self.playback {
            return playback.interrupted.clone();
        }
        let current = self.current.as_ref()?;
        current.session.offer(&self.profile)?;
        Some(current.to_whole())
    }

    /// Whether this is a new game of a campaign level that the player has finished before.
    fn is_rematch(&self, game: &WholeGame) -> bool {
        let record = self.profile.levels.get(&game.session.level.id);
        game.session.way == WayToPlay::Campaign
            && game.history.replay.steps.is_empty()
            && record.is_some_and(|record| record.stars > 0 || record.losses > 0)
    }
}

fn trial(level: &Arc<Level>, seed: Option<u64>, assist: Assist) -> WholeGame {
    let seed = seed.or(level.seed).unwrap_or_else(new_seed);
    WholeGame::new(WayToPlay::Trial, level.clone(), seed, assist)
}

fn dealt_by(link: &Link) -> WholeGame {
    let seed = link.seed.or(link.level.seed).unwrap_or_else(new_seed);
    let mut game = WholeGame::new(WayToPlay::Link, link.level.clone(), seed, link.assist);
    // It is saved before its first move, so that a reload does not deal again.
    game.session.mark_changed();
    game
}

/// The deal stays, unless it is the level's own seed that was changed.
fn reloaded(current: &InPlay, level: &Arc<Level>) -> WholeGame {
    let replay = &current.history.replay;
    let seed = match level.seed {
        Some(seed) if level.seed != current.session.level.seed => seed,
        _ => replay.seed,
    };
    WholeGame::new(current.session.way, level.clone(), seed, replay.assist)
}

fn starters_of(request: &Start) -> Starters {
    let Start::Campaign(_, chosen) = request else {
        return Starters::default();
    };
    let packed = Booster::STARTERS
        .into_iter()
        .filter(|(booster, _)| chosen.contains(booster));
    Starters(packed.map(|(_, power)| Move::Start(power)).collect())
}

fn start(
    mut requests: MessageReader<Start>,
    mut sources: Sources,
    mut attempts: ResMut<Messages<Attempt>>,
    mut commands: Commands,
) {
    let Some(request) = requests.read().last() else {
        return;
    };
    let Some(mut game) = sources.game_for(request) else {
        if let Start::Resume(way) = request {
            sources.profile.give_up(*way);
            commands.write_message(Notice::Trouble(Trouble::GameLost));
        }
        return;
    };
    if sources.is_rematch(&game) {
        game.tutorial.skip();
    }
    if game.session.way.is_saved() {
        sources.profile.take_up(game.saved());
    }
    // They were meant for the game before.
    attempts.clear();

    let replay = &game.history.replay;
    if game.session.way == WayToPlay::Watch {
        commands.insert_resource(Playback::new(replay, sources.game_to_return_to()));
    } else {
        commands.remove_resource::<Playback>();
        if !matches!(request, Start::Return) {
            commands.write_message(Happened::Start {
                level: game.session.level.id.clone(),
                mode: game.session.level.setup().mode,
                seed: replay.seed,
                assist: replay.assist,
            });
        }
    }
    game.insert(&mut commands);
    commands.insert_resource(starters_of(request));
    commands.insert_resource(Outcome::default());
    commands.write_message(BoardChange::Reset { dealt: true });
    commands.set_state_if_neq(Screen::Level);
    commands.set_state_if_neq(Dialog::None);
    commands.set_state_if_neq(Turn::Animating);
}
