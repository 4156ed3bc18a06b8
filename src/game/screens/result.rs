//! The end of a game: its stars or what was missing, and where to go next.

use bevy::prelude::*;
use rand::random_range;

use super::{View, card};
use crate::{
    art::{Icon, Rgb},
    game::{
        locale::figure,
        look::{TextSize, color},
        messages::{Cue, LevelCommand, Navigation, Sound},
        player::{Booster, WayToPlay},
        schedule::Dialog,
        session::{Outcome, Session},
        ui::{BLUE, Element, INK, PINK, VIOLET, row},
    },
    rules::{Color as Candy, Move, Status},
};

const CONFETTI: usize = 60;

fn stamp_time(star: u8) -> f32 {
    0.4 + 0.35 * f32::from(star)
}

pub fn panel(view: &View, session: &Session, outcome: &Outcome, fresh: bool) -> Element {
    let (standing, setup) = (session.settled.standing(), session.level.setup());
    let title = match (standing.status, standing.ending) {
        (Status::Won, _) => view.say("won"),
        (_, Some(ending)) => view.say(&format!("ending-{ending}")),
        (_, None) => view.say("replay-over"),
    };
    let star = |index: u8| {
        let size = if index == 1 { 92.0 } else { 74.0 };
        view.icon(Icon::StarEmpty, size)
            .holding((index < session.stars()).then(|| {
                view.icon(Icon::Star, size)
                    .popping(fresh, stamp_time(index), 2.2)
            }))
    };
    let mut body = vec![match standing.status {
        Status::Won if setup.stars.is_some() => row(0.0, (0..3).map(star)),
        Status::Lost => view.icon(Icon::MascotSad, 84.0),
        _ => view.icon(Icon::MascotHappy, 96.0),
    }];
    if standing.status == Status::Lost {
        body.extend([
            view.text(view.say("missing"), TextSize::Body, INK),
            card::goals(view, setup.mode, &session.settled.progress()),
        ]);
    }
    body.push(row(
        8.0,
        [
            view.text(view.say("score"), TextSize::Body, view.accent()),
            view.text(
                figure(session.total(&session.settled)),
                TextSize::Figure,
                INK,
            ),
        ],
    ));
    if outcome.is_record {
        body.push(row(
            4.0,
            [
                view.icon(Icon::Crown, 28.0),
                view.text(view.say("new-record"), TextSize::Label, PINK),
            ],
        ));
    } else if session.history.used_undo && standing.status != Status::Lost && session.way.is_saved()
    {
        body.push(view.text(view.say("undo-no-record"), TextSize::Caption, INK));
    }
    if !outcome.boosters.is_empty() {
        body.push(
            view.well(
                row(
                    6.0,
                    [
                        view.icon(Icon::Gift, 32.0),
                        view.text(view.say("reward"), TextSize::Body, INK),
                    ],
                )
                .holding(
                    outcome
                        .boosters
                        .iter()
                        .map(|booster| view.icon(booster.drawing(), 36.0)),
                ),
            ),
        );
    }
    view.panel(&title, body, buttons(view, session))
}

fn buttons(view: &View, session: &Session) -> Vec<Element> {
    let won = session.settled.standing().status == Status::Won;
    let index = view
        .levels
        .index_of(&session.level.id)
        .filter(|_| matches!(session.way, WayToPlay::Campaign | WayToPlay::Watch));
    let open = if view.launch.is_designers_folder() {
        view.levels.campaign().len() - 1
    } else {
        view.profile.frontier(&view.levels)
    };
    let next = match session.way.stage() {
        Some(_) => won.then_some(Navigation::Continue),
        None => index
            .filter(|&index| index < open)
            .map(|index| Navigation::Open(Dialog::Card(index + 1))),
    };
    let offer = session.offer(&view.profile).map(|extra| {
        let (icon, words) = match extra {
            Move::ExtraMoves => (
                Icon::BoosterMoves,
                view.locale.say_with("more-moves", Move::EXTRA_MOVES),
            ),
            _ => (
                Icon::BoosterTime,
                view.locale.say_with("more-seconds", Move::EXTRA_SECONDS),
            ),
        };
        let stock = (!session.is_free(Booster::Extra)).then(|| {
            view.badge(view.profile.stock(Booster::Extra).to_string(), PINK)
                .at(-6.0, -8.0)
        });
        view.button(
            LevelCommand::Use(Booster::Extra),
            VIOLET,
            Some(icon),
            &words,
        )
        .holding(stock)
    });
    let again = view.say(match session.way {
        WayToPlay::Watch => "watch-again",
        _ if session.settled.standing().status == Status::Lost => "retry",
        _ => "play-again",
    });
    let (main, other) = match next {
        Some(next) if won => (
            view.main_button(next, Icon::IconNext, &view.say("next")),
            session
                .way
                .stage()
                .is_none()
                .then(|| view.round_button(Navigation::Again, BLUE, Icon::IconRetry)),
        ),
        next => (
            view.main_button(Navigation::Again, Icon::IconRetry, &again),
            next.map(|next| view.round_button(next, BLUE, Icon::IconNext)),
        ),
    };
    let watch = (session.way != WayToPlay::Watch)
        .then(|| view.round_button(Navigation::Watch, BLUE, Icon::IconWatch));
    let small = row(
        12.0,
        [
            Some(view.round_button(Navigation::Home, PINK, Icon::IconHome)),
            other,
            watch,
        ]
        .into_iter()
        .flatten(),
    );
    offer
        .map(|offer| row(0.0, [offer]).wide())
        .into_iter()
        .chain([main, small])
        .collect()
}

pub fn fanfare(session: &Session) -> impl Iterator<Item = Cue> {
    let stars = (0..session.stars())
        .zip([Sound::FirstStar, Sound::SecondStar, Sound::ThirdStar])
        .map(|(star, sound)| Cue {
            delay: stamp_time(star),
            ..sound.into()
        });
    stars.chain([if session.settled.standing().status == Status::Lost {
        Sound::Lose
    } else {
        Sound::Win
    }
    .into()])
}

pub fn confetti(view: &View, session: &Session, outcome: &Outcome) -> Vec<Element> {
    let room = view.viewport.room();
    let celebrates =
        (session.stars() > 0 || outcome.is_record) && !view.profile.settings.reduced_motion;
    let piece = |candy: Candy| {
        let (sway, spin) = (random_range(10.0..40.0), random_range(-14.0..14.0));
        let flutter = move |t: f32| UiTransform {
            translation: Val2::px(
                sway * (t * 9.0 + spin).sin(),
                (room.y + 80.0) * t * (0.6 + 0.4 * t),
            ),
            rotation: Rot2::radians(spin * t),
            scale: Vec2::new(1.0, 0.6 + 0.4 * (t * 20.0 + spin).cos()),
        };
        let piece = view.tinted_icon(
            Icon::FxConfetti,
            random_range(16.0..28.0),
            color(Rgb::of(candy)),
        );
        piece.at(random_range(0.0..=room.x), -40.0).animated(
            random_range(0.0..1.2),
            random_range(1.6..2.8),
            flutter,
        )
    };
    Candy::all()
        .take(8)
        .cycle()
        .take(if celebrates { CONFETTI } else { 0 })
        .map(piece)
        .collect()
}
