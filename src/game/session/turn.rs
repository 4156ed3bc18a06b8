//! The rules' phases, each called from its own stage, and the machine that paces them.

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use super::{Attempt, Beat, Happened, Session, Way};
use crate::{
    game::{
        save::{Booster, Profile},
        schedule::{Dialog, Screen, Stage, Staged, Turn},
        ui::Order,
    },
    rules::{Event, Mode, Move, Phase},
};

/// The turn waits for this entity's tween.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct Awaited;

/// Starting boosters that are still to be placed.
#[derive(Resource, Default)]
pub struct Pending(pub Vec<Move>);

pub fn plugin(app: &mut App) {
    let in_level = || in_state(Screen::Level).and_then(resource_exists::<Session>);
    app.init_resource::<Pending>();
    app.add_to(
        Stage::Validate,
        (obey, validate).run_if(resource_exists::<Session>),
    );
    app.add_to(
        Stage::Match,
        detect_matches.run_if(in_level().and_then(in_state(Turn::Resolving))),
    );
    app.add_to(
        Stage::Cascade,
        (resolve_cascade.run_if(in_state(Turn::Resolving)), publish).run_if(in_level()),
    );
    app.add_to(Stage::Feedback, pace.run_if(in_level()));
}

fn obey(
    mut orders: MessageReader<Order>,
    mut session: ResMut<Session>,
    mut profile: ResMut<Profile>,
    mut beats: MessageWriter<Beat>,
    mut happened: MessageWriter<Happened>,
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
) {
    // The session outlives its screen, and a key can be pressed anywhere.
    for order in orders
        .read()
        .filter(|_| *screen == Screen::Level && *dialog == Dialog::None)
    {
        match order {
            Order::Undo if session.is_still() && session.can_undo() => {
                if let Some(booster) = session
                    .undo()
                    .and_then(Booster::of)
                    .filter(|_| session.way.is_saved())
                {
                    profile
                        .boosters_used
                        .entry(booster)
                        .and_modify(|used| *used = used.saturating_sub(1));
                    session.accounts.boosters_spent =
                        session.accounts.boosters_spent.saturating_sub(1);
                }
                beats.write(Beat::Reset { dealt: false });
                happened.write(Happened::Undo {
                    level: session.level.id.clone(),
                    score: session.settled.standing().score,
                });
            }
            Order::SkipFinale if session.in_finale && !session.is_still() => {
                session.game = session.settled.clone();
                beats.write(Beat::Reset { dealt: false });
            }
            Order::NextLesson if session.taught_move().is_none() => session.next_lesson(),
            Order::SkipTutorial => session.skip_tutorial(),
            _ => {}
        }
    }
}

fn validate(
    mut attempts: MessageReader<Attempt>,
    (mut session, mut pending, mut profile): (ResMut<Session>, ResMut<Pending>, ResMut<Profile>),
    (screen, turn): (Res<State<Screen>>, Res<State<Turn>>),
    mut beats: MessageWriter<Beat>,
    mut happened: MessageWriter<Happened>,
) {
    let takes_moves = *screen == Screen::Level
        && matches!(turn.get(), Turn::Waiting | Turn::Finished)
        && !session.is_added();
    let starters = if takes_moves && *turn == Turn::Waiting {
        std::mem::take(&mut pending.0)
    } else {
        Vec::new()
    };
    for mv in starters
        .into_iter()
        .chain(attempts.read().map(|attempt| attempt.0))
    {
        if !takes_moves || !session.is_still() {
            continue;
        }
        let booster = Booster::of(mv);
        let off_lesson = !matches!(mv, Move::Start(_))
            && session
                .taught_move()
                .is_some_and(|taught| !session.is_same_move(taught, mv));
        if off_lesson || booster.is_some_and(|booster| !session.can_use(booster, &profile)) {
            continue;
        }
        let cost = booster.filter(|&booster| !session.is_free(booster));
        // A lesson's swap is played the way round that its later steps count on.
        let mv = session
            .taught_move()
            .filter(|taught| taught.is_like(mv))
            .unwrap_or(mv);
        if let Err(why) = session.begin(mv) {
            beats.write(Beat::Refused(mv, why));
            continue;
        }
        if let Some(booster) = cost {
            profile
                .boosters_used
                .entry(booster)
                .and_modify(|used| *used = used.saturating_add(1))
                .or_insert(1);
            session.accounts.boosters_spent = session.accounts.boosters_spent.saturating_add(1);
        }
        if session.way != Way::Watch && !matches!(mv, Move::Wait(_)) {
            let standing = session.settled.standing();
            happened.write(Happened::Move {
                level: session.level.id.clone(),
                mv,
                score: standing.score,
                moves_left: standing.moves_left,
            });
        }
        let Session {
            game,
            journal,
            level,
            ..
        } = &mut *session;
        // Nothing falls in Cross, and its effects never hold up the next tap.
        if level.setup().mode == Mode::Cross {
            game.finish(journal);
        }
        beats.write(Beat::Phase(std::mem::take(&mut journal.events)));
    }
}

impl Session {
    /// Any cell of a Pop group is a tap on that group.
    fn is_same_move(&self, first: Move, second: Move) -> bool {
        match (first, second) {
            (Move::Tap(first), Move::Tap(second)) if self.level.setup().mode == Mode::Pop => {
                self.settled.matched_by_tap(first).contains(&second)
            }
            (Move::Hand(from, to), _) if second == Move::Hand(to, from) => true,
            _ => first.is_like(second),
        }
    }

    fn advance_if(&mut self, due: impl Fn(Phase) -> bool) {
        if due(self.game.phase()) {
            self.game.advance(&mut self.journal);
        }
    }
}

fn detect_matches(mut session: ResMut<Session>) {
    session.advance_if(|phase| phase == Phase::Match);
}

fn resolve_cascade(mut session: ResMut<Session>) {
    session.advance_if(|phase| matches!(phase, Phase::Resolve | Phase::Settle | Phase::End));
}

fn publish(mut session: ResMut<Session>, mut beats: MessageWriter<Beat>) {
    if !session.journal.events.is_empty() {
        session.rounds_shown += session
            .journal
            .events
            .iter()
            .filter(|event| matches!(event, Event::Round(_)))
            .count() as u32;
        session.in_finale |= session.journal.events.contains(&Event::Finale);
        beats.write(Beat::Phase(std::mem::take(&mut session.journal.events)));
    }
}

fn pace(
    session: Res<Session>,
    tweens: Query<(), (With<Awaited>, With<TweenAnim>)>,
    mut commands: Commands,
) {
    let goes_on = if session.way == Way::Watch {
        !session.script.is_empty()
    } else {
        session.is_playing()
    };
    commands.set_state_if_neq(match () {
        () if !tweens.is_empty() => Turn::Animating,
        () if !session.is_still() => Turn::Resolving,
        () if goes_on => Turn::Waiting,
        () => Turn::Finished,
    });
}
