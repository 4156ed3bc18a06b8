//! The end of a game: its stars or what was missing, and where to go next.

use super::{card, view::View};
use crate::{
    art::Icon,
    game::{
        locale::figure,
        look::TextSize,
        messages::{Cue, Errand, LevelCommand, Navigation, Sound},
        player::{Booster, WayToPlay},
        schedule::Dialog,
        session::{Outcome, Session},
        ui::{BLUE, Element, INK, PINK, VIOLET, row},
    },
    rules::{Move, Status},
};

const STAR_SOUNDS: [Sound; 3] = [Sound::FirstStar, Sound::SecondStar, Sound::ThirdStar];

/// Seconds from the opening of the result until a star lands.
fn star_delay(index: u8) -> f32 {
    0.4 + 0.35 * f32::from(index)
}

fn status(session: &Session) -> Status {
    session.settled.standing().status
}

/// What is heard as the result opens.
pub fn sounds(session: &Session) -> Vec<Cue> {
    let mut cues = Vec::new();
    for (index, sound) in (0..session.stars()).zip(STAR_SOUNDS) {
        cues.push(Cue {
            delay: star_delay(index),
            ..sound.into()
        });
    }
    cues.push(match status(session) {
        Status::Lost => Sound::Lose.into(),
        _ => Sound::Win.into(),
    });
    cues
}

pub fn panel(view: &View, session: &Session, outcome: &Outcome, is_opening: bool) -> Element {
    let setup = session.level.setup();
    let is_lost = status(session) == Status::Lost;
    let used_undo = view.history.as_ref().is_some_and(|past| past.used_undo);

    let mut body = Vec::new();
    if is_lost {
        body.push(view.icon(Icon::MascotSad, 84.0));
        body.push(view.text(view.say("missing"), TextSize::Body, INK));
        body.push(card::goals(view, setup.mode, &session.settled.progress()));
    } else if status(session) == Status::Won && setup.stars.is_some() {
        body.push(stars(view, session.stars(), is_opening));
    } else {
        body.push(view.icon(Icon::MascotHappy, 96.0));
    }
    body.push(score(view, session));
    if outcome.is_record {
        let words = view.text(view.say("new-record"), TextSize::Label, PINK);
        body.push(row(4.0, [view.icon(Icon::Crown, 28.0), words]));
    } else if used_undo && !is_lost && session.way.is_saved() {
        body.push(view.text(view.say("undo-no-record"), TextSize::Caption, INK));
    }
    if !outcome.boosters.is_empty() {
        body.push(rewards(view, &outcome.boosters));
    }
    view.panel(&title(view, session), body, buttons(view, session))
}

fn title(view: &View, session: &Session) -> String {
    if status(session) == Status::Won {
        return view.say("won");
    }
    match session.settled.standing().ending {
        Some(ending) => view.say(&format!("ending-{ending}")),
        None => view.say("replay-over"),
    }
}

/// Three empty stars, on which those earned land one after another.
fn stars(view: &View, earned: u8, is_opening: bool) -> Element {
    let mut stars = Element::empty();
    for index in 0..3 {
        let size = if index == 1 { 92.0 } else { 74.0 };
        let mut star = view.icon(Icon::StarEmpty, size);
        if index < earned {
            let lit = view.icon(Icon::Star, size);
            star.push(lit.popping_if(is_opening, star_delay(index), 2.2));
        }
        stars.push(star);
    }
    stars
}

fn score(view: &View, session: &Session) -> Element {
    let caption = view.text(view.say("score"), TextSize::Body, view.accent());
    let total = figure(session.total(&session.settled));
    row(8.0, [caption, view.text(total, TextSize::Figure, INK)])
}

fn rewards(view: &View, boosters: &[Booster]) -> Element {
    let mut parts = vec![
        view.icon(Icon::Gift, 32.0),
        view.text(view.say("reward"), TextSize::Body, INK),
    ];
    for booster in boosters {
        parts.push(view.icon(booster.drawing(), 36.0));
    }
    view.inset(row(6.0, parts))
}

/// The main button goes on after a win, and plays again after anything else.
fn buttons(view: &View, session: &Session) -> Vec<Element> {
    let mut large = Vec::new();
    if let Some(extra) = session.offer(&view.profile) {
        large.push(row(0.0, [offer_button(view, session, extra)]).wide());
    }
    let mut small = vec![view.round_button(Navigation::Home, PINK, Icon::IconHome)];

    let next = next_game(view, session);
    if let Some(next) = next
        && status(session) == Status::Won
    {
        large.push(view.main_button(next, Icon::IconNext, &view.say("next")));
        if session.way.stage().is_none() {
            small.push(view.round_button(Navigation::Again, BLUE, Icon::IconRetry));
        }
    } else {
        large.push(again_button(view, session));
        if let Some(next) = next {
            small.push(view.round_button(next, BLUE, Icon::IconNext));
        }
    }
    if session.way != WayToPlay::Watch {
        small.push(view.round_button(Navigation::Watch, BLUE, Icon::IconWatch));
    }
    let exchange = view.exchange.as_ref();
    if exchange.is_some_and(|exchange| exchange.courier.site().is_some()) {
        small.push(view.round_button(Navigation::Run(Errand::Share), BLUE, Icon::IconShare));
    }
    large.push(row(12.0, small));
    large
}

/// The way to the next stage, or to the campaign's next level, if that is open.
fn next_game(view: &View, session: &Session) -> Option<Navigation> {
    if session.way.stage().is_some() {
        return match status(session) {
            Status::Won => Some(Navigation::Continue),
            _ => None,
        };
    }
    if !matches!(session.way, WayToPlay::Campaign | WayToPlay::Watch) {
        return None;
    }
    let next = view.levels.index_of(&session.level.id)? + 1;
    let is_open = if view.launch.is_designers_folder() {
        next < view.levels.campaign().len()
    } else {
        next <= view.profile.frontier(&view.levels)
    };
    is_open.then_some(Navigation::Open(Dialog::Card(next)))
}

fn again_button(view: &View, session: &Session) -> Element {
    let words = if session.way == WayToPlay::Watch {
        view.say("watch-again")
    } else if status(session) == Status::Lost {
        view.say("retry")
    } else {
        view.say("play-again")
    };
    view.main_button(Navigation::Again, Icon::IconRetry, &words)
}

/// The offer to play on, with more moves or more time.
fn offer_button(view: &View, session: &Session, extra: Move) -> Element {
    let (icon, words) = if extra == Move::ExtraMoves {
        let words = view.locale.say_with("more-moves", Move::EXTRA_MOVES);
        (Icon::BoosterMoves, words)
    } else {
        let words = view.locale.say_with("more-seconds", Move::EXTRA_SECONDS);
        (Icon::BoosterTime, words)
    };
    let action = LevelCommand::Use(Booster::Extra);
    let mut button = view.button(action, VIOLET, Some(icon), &words);
    if session.way.is_saved() {
        let stock = view.profile.stock(Booster::Extra);
        button.push(view.badge(stock.to_string(), PINK).at(-6.0, -8.0));
    }
    button
}
