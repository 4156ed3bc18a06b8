//! How often the bots win the level that is being played.

use std::sync::Arc;

use bevy::prelude::*;

use super::findings::Findings;
use crate::{
    bots::{Deals, Playtest, WinRate},
    game::{
        launch::Launch,
        player::WayToPlay,
        runtime::{Cores, Job, Waker},
        schedule::Turn,
        session::InPlay,
    },
    level::Level,
    rules::Assist,
};

/// The level that was last seen in play.
#[derive(Default)]
pub struct SeenLevel {
    source: Arc<str>,
    /// Whether the bots have yet to start on it.
    awaits_bots: bool,
}

/// Has the bots play each level once, as it is opened or reloaded.
pub fn measure_level(
    game: InPlay,
    launch: Res<Launch>,
    turn: Res<State<Turn>>,
    waker: Res<Waker>,
    mut findings: ResMut<Findings>,
    mut job: Local<Job<WinRate>>,
    mut seen: Local<SeenLevel>,
) {
    let session = &game.session;
    if !Arc::ptr_eq(&seen.source, &session.level.source) {
        seen.source = session.level.source.clone();
        seen.awaits_bots = !session.level.setup().goals.is_empty();
        findings.win_rate = None;
        *job = Job::default();
    } else if seen.awaits_bots && *turn != Turn::Animating {
        // The bots wait for the deal to end, since the spare core draws the tray until then.
        seen.awaits_bots = false;
        let level = session.level.clone();
        let test = playtest_of(&game, &launch);
        let measure = |(test, level): (Playtest, Arc<Level>)| test.estimate_win_rate(&level);
        job.start(Cores::AllButOne, &waker, measure, (test, level));
    }
    if let Some(rate) = job.take() {
        findings.win_rate = Some(rate);
    }
}

/// A playtest of the same game that this window deals.
fn playtest_of(game: &InPlay, launch: &Launch) -> Playtest {
    let way = game.session.way;
    let (fixed_seed, assist) = match *launch {
        Launch::Level { seed, assist, .. } => (seed, assist),
        _ => (way.seed(), Assist::OFF),
    };
    let deals = if fixed_seed.is_some() {
        // A reload may have given the level a seed of its own since the launch.
        Deals::Only(game.history.replay.seed)
    } else {
        Deals::AsPlayed
    };
    Playtest {
        deals,
        follows_tutorial: matches!(way, WayToPlay::Campaign | WayToPlay::Trial),
        assist,
        ..Playtest::default()
    }
}
