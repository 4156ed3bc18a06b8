//! The corner that shows a level's seed, how hard it is, and what is wrong with its file.

use std::sync::Arc;

use bevy::prelude::*;

use super::Verdict;
use crate::{
    bots::{Deals, Playtest, WinRate},
    game::{
        launch::Launch,
        look::TextSize,
        player::WayToPlay,
        runtime::{Crew, Job, Waker},
        schedule::{Screen, Step, Stepped, Turn},
        session::Session,
        ui::{INK, Widgets, column, row},
    },
    rules::Assist,
};

const ERROR_LINES: usize = 12;

#[derive(Component)]
struct Corner;

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::ShowDesignersCorner,
        (measure.run_if(in_state(Screen::Level)), show),
    );
}

fn measure(
    (session, launch, turn, waker): (Res<Session>, Res<Launch>, Res<State<Turn>>, Res<Waker>),
    mut verdict: ResMut<Verdict>,
    (mut job, mut is_due): (Local<Job<WinRate>>, Local<bool>),
    mut measured: Local<Arc<str>>,
) {
    if !Arc::ptr_eq(&measured, &session.level.source) {
        (*measured, verdict.win_rate, *job) = (session.level.source.clone(), None, Job::default());
        *is_due = !session.level.setup().goals.is_empty();
    } else if *turn != Turn::Animating && std::mem::take(&mut *is_due) {
        // Not during the deal, when the tray is being drawn on the spare core.
        let level = session.level.clone();
        let test = playtest_of(&session, &launch);
        job.start(Crew::Spare, &waker, move || test.at_a_glance(&level));
    }
    if let Some(rate) = job.take() {
        verdict.win_rate = Some(rate);
    }
}

/// The bots get the game that this window deals.
fn playtest_of(session: &Session, launch: &Launch) -> Playtest {
    let (seed, assist) = match *launch {
        Launch::Level { seed, assist, .. } => (seed, assist),
        _ => (session.way.seed(), Assist::OFF),
    };
    Playtest {
        // A reload may have given the level a seed of its own since the launch.
        deals: seed.map_or(Deals::AsPlayed, |_| {
            Deals::Only(session.history.replay.seed)
        }),
        follows_tutorial: matches!(session.way, WayToPlay::Campaign | WayToPlay::Trial),
        assist,
        ..Playtest::default()
    }
}

fn show(
    (kit, verdict): (Widgets, Res<Verdict>),
    (session, screen): (Option<Res<Session>>, Res<State<Screen>>),
    old: Query<Entity, With<Corner>>,
    mut commands: Commands,
    mut last_seed: Local<Option<u64>>,
) {
    let seed = session
        .filter(|_| *screen == Screen::Level)
        .map(|session| session.history.replay.seed);
    if std::mem::replace(&mut *last_seed, seed) == seed
        && !verdict.is_changed()
        && !kit.viewport.is_changed()
        && !kit.locale.is_changed()
    {
        return;
    }
    old.iter()
        .for_each(|corner| commands.entity(corner).despawn());
    let note = |text: String, color: Color| {
        row(
            0.0,
            [kit.text(text, TextSize::Caption, Color::WHITE)
                .with(TextLayout::default())],
        )
        .filled(color, 8.0)
        .padded(8.0, 3.0)
        .style(|node| node.max_width = percent(100))
    };
    let rate = verdict.win_rate.map(|rate| {
        kit.locale
            .say_with("bots-win", format!("{:.0}%", 100.0 * rate.share()))
    });
    let facts = seed.map(|seed| {
        note(
            rate.into_iter()
                .chain([kit.locale.say_with("seed", seed.to_string())])
                .collect::<Vec<_>>()
                .join(if kit.viewport.is_wide() { "\n" } else { "   " }),
            INK.with_alpha(0.85),
        )
    });
    // The underline of an error only lines up in a terminal.
    let lines = |error: &String| {
        error
            .lines()
            .filter(|line| !line.trim_matches([' ', '|', '^']).is_empty())
            .take(ERROR_LINES)
            .collect::<Vec<_>>()
            .join("\n")
    };
    let error = verdict
        .error
        .as_ref()
        .map(|error| note(lines(error), Color::srgba(0.7, 0.05, 0.15, 0.95)));
    // An upright HUD fills the top corners, and leaves room above its row of tools.
    let (edge, clearance) = if kit.viewport.is_wide() {
        (JustifyContent::Start, 0)
    } else {
        (JustifyContent::End, 56)
    };
    let corner = kit
        .page(column(4.0, facts.into_iter().chain(error)))
        .style(|node| {
            (node.align_items, node.justify_content, node.bottom) =
                (AlignItems::Start, edge, px(clearance))
        });
    corner.with((Corner, GlobalZIndex(35))).spawn(&mut commands);
}
