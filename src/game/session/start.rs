//! Starting, restarting and resuming levels.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Attempt, Beat, Happened, Outcome, Session, Way, turn::Pending};
use crate::{
    art::Palette,
    game::{
        Launch, Levels,
        look::Scenery,
        save::{Booster, Profile, Trouble},
        schedule::{Dialog, Screen, Stage, Staged, Turn},
        ui::Notice,
    },
    level::{Level, Replay},
    rules::{Assist, Move},
};

#[derive(Message, Clone, Debug)]
pub enum Start {
    /// A level of the campaign, with these starting boosters.
    Campaign(usize, Vec<Booster>),
    Way(Way),
    Trial {
        level: Arc<Level>,
        seed: Option<u64>,
        assist: Assist,
    },
    Watch(Arc<Replay>),
    /// The save's unfinished game of this way.
    Resume(Way),
    /// From a replay, back to the game that was left to watch it.
    Return,
    /// The same level, on a new deal unless it has a fixed one.
    Again,
    /// A changed level, on the same deal.
    Reloaded(Arc<Level>),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Start>().add_to(Stage::Validate, start);
}

/// Short enough to read off the screen and type.
fn new_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

impl Session {
    fn dealt(way: Way, level: Arc<Level>, seed: Option<u64>, profile: &Profile) -> Self {
        // A fixed deal is a lesson or a puzzle, which the assist would disturb.
        let assisted = way == Way::Campaign && profile.settings.assist && level.seed.is_none();
        let seed = seed.or(way.seed()).or(level.seed).unwrap_or_else(new_seed);
        Self::new(
            way,
            level,
            seed,
            if assisted {
                Assist::after(&profile.history)
            } else {
                Assist::OFF
            },
        )
    }

    pub(super) fn of_way(way: Way, levels: &Levels, profile: &Profile) -> Option<Self> {
        Some(Self::dealt(way, way.level(levels)?, None, profile))
    }

    fn requested(
        request: &Start,
        current: Option<&Self>,
        levels: &Levels,
        launch: &Launch,
        profile: &Profile,
    ) -> Option<Self> {
        match request {
            Start::Campaign(index, _) => Some(Self::dealt(
                Way::Campaign,
                levels.campaign().get(*index)?.level.clone().ok()?,
                None,
                profile,
            )),
            Start::Way(way) => Self::of_way(*way, levels, profile),
            Start::Trial {
                level,
                seed,
                assist,
            } => Some(Self::new(
                Way::Trial,
                level.clone(),
                seed.or(level.seed).unwrap_or_else(new_seed),
                *assist,
            )),
            Start::Watch(replay) => {
                let interrupted = current
                    .filter(|game| game.offer(profile).is_some())
                    .cloned()
                    .map(Box::new);
                Some(Self {
                    interrupted,
                    ..Self::watching(replay).ok()?
                })
            }
            Start::Return => current?.interrupted.as_deref().cloned(),
            Start::Resume(way) => Self::resume(profile.unfinished(*way)?),
            Start::Reloaded(level) => {
                let current = current?;
                let seed = level
                    .seed
                    .filter(|_| level.seed != current.level.seed)
                    .unwrap_or(current.replay.seed);
                Some(Self::new(
                    current.way,
                    level.clone(),
                    seed,
                    current.replay.assist,
                ))
            }
            Start::Again => match current.map(|current| (current, current.way))? {
                (current, Way::Watch) => Some(Self {
                    interrupted: current.interrupted.clone(),
                    ..Self::watching(&current.replay).ok()?
                }),
                (current, Way::Trial) => {
                    let seed = if let Launch::Level { seed, .. } = launch {
                        *seed
                    } else {
                        None
                    };
                    Self::requested(
                        &Start::Trial {
                            level: current.level.clone(),
                            seed,
                            assist: current.replay.assist,
                        },
                        None,
                        levels,
                        launch,
                        profile,
                    )
                }
                (current, Way::Campaign) => {
                    let latest = levels
                        .index_of(&current.level.id)
                        .and_then(|index| levels.campaign()[index].level.clone().ok());
                    Some(Self::dealt(
                        Way::Campaign,
                        latest.unwrap_or(current.level.clone()),
                        None,
                        profile,
                    ))
                }
                (_, way) => Self::of_way(way.at_stage(0, 0), levels, profile),
            },
        }
    }
}

fn start(world: &mut World) {
    let Some(request) = world.resource_mut::<Messages<Start>>().drain().last() else {
        return;
    };
    let levels = world.resource::<Levels>().clone();
    let Some(mut session) = Session::requested(
        &request,
        world.get_resource(),
        &levels,
        world.resource(),
        world.resource(),
    ) else {
        if let Start::Resume(way) = request {
            world.resource_mut::<Profile>().give_up(way);
            world.write_message(Notice::Trouble(Trouble::GameLost));
        }
        return;
    };
    let mut profile = world.resource_mut::<Profile>();
    if session.way == Way::Campaign
        && session.replay.steps.is_empty()
        && profile
            .levels
            .get(&session.level.id)
            .is_some_and(|record| record.stars > 0 || record.losses > 0)
    {
        session.skip_tutorial();
    }
    if session.way.is_saved() {
        profile.take_up(session.saved());
    }
    world.resource_mut::<Messages<Attempt>>().clear();
    if let Start::Campaign(_, starters) = &request {
        let chosen = Booster::STARTERS
            .into_iter()
            .filter(|(booster, _)| starters.contains(booster));
        world.insert_resource(Pending(
            chosen.map(|(_, power)| Move::Start(power)).collect(),
        ));
    } else {
        world.insert_resource(Pending::default());
    }
    if session.way != Way::Watch && !matches!(request, Start::Return) {
        let (level, replay) = (&session.level, &session.replay);
        world.write_message(Happened::Start {
            level: level.id.clone(),
            mode: level.setup().mode,
            seed: replay.seed,
            assist: replay.assist,
        });
    }
    let theme = match session.way {
        Way::ClassicPop { .. } => Some("galaxy"),
        Way::ClassicCross { .. } => Some("lagoon"),
        Way::Blitz => Some("factory"),
        _ => levels
            .index_of(&session.level.id)
            .and_then(|index| levels.world_of(index))
            .map(|world| &*world.theme),
    };
    if let Some(theme) = theme {
        world
            .resource_mut::<Scenery>()
            .set_if_neq(Scenery(Palette::named(theme)));
    }
    world.insert_resource(session);
    world.insert_resource(Outcome::default());
    world.write_message(Beat::Reset { dealt: true });
    world.commands().set_state_if_neq(Screen::Level);
    world.commands().set_state_if_neq(Dialog::None);
    world.commands().set_state_if_neq(Turn::Animating);
    world.flush();
}
