//! Large words over the board: praise, a reshuffle's reason, the finale.

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use crate::{
    game::{
        board::Geometry,
        look::{TextSize, Theme},
        messages::{BoardChange, Cue, Sound},
        schedule::{Screen, Step, Stepped},
        session::Session,
        tween::ease,
        ui::{INK, PINK, Widgets, row},
    },
    rules::{Event, Mode, Move},
};

#[derive(Component)]
struct Banner;

const CHEERS: u32 = 5;
/// A Pop group this large is praised, and more warmly for every few candies more.
const BIG_GROUP: u32 = 8;

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::ShowBanner,
        announce.run_if(resource_exists::<Session>),
    );
}

fn announce(
    mut beats: MessageReader<BoardChange>,
    (kit, session, theme, geometry): (Widgets, Res<Session>, Res<Theme>, Res<Geometry>),
    banners: Query<(Entity, Has<TweenAnim>), With<Banner>>,
    (mut commands, mut cues): (Commands, MessageWriter<Cue>),
) {
    let setup = session.level.setup();
    let cheer = |warmth: u32| Some((format!("cheer-{}", (warmth + 1).min(CHEERS)), true));
    let by_booster = session
        .history
        .replay
        .steps
        .last()
        .is_some_and(|step| step.mv == Move::Shuffle);
    let events = beats
        .read()
        .filter_map(|beat| {
            if let BoardChange::Phase(events) = beat {
                Some(events)
            } else {
                None
            }
        })
        .flatten();
    let words = events.filter_map(|event| match event {
        Event::Round(round) if setup.mode == Mode::Swap && !session.in_finale => {
            cheer(round.checked_sub(setup.scoring.cheer_at)?)
        }
        Event::Matched { cells, .. } if setup.mode == Mode::Pop => {
            cheer((cells.len() as u32).checked_sub(BIG_GROUP)? / 4)
        }
        Event::Reshuffled(_) if !by_booster => Some(("reshuffle".into(), false)),
        Event::Finale => Some(("finale".into(), true)),
        _ => None,
    });
    let words = words.last();
    banners
        .iter()
        .filter(|&(_, moving)| !moving || words.is_some())
        .for_each(|(banner, _)| commands.entity(banner).despawn());
    let Some((message, is_praise)) = words else {
        return;
    };
    cues.write_batch(is_praise.then_some(Sound::Cheer.into()));
    let middle = geometry.to_window(geometry.middle()) / kit.viewport.scale;
    let title = if is_praise {
        kit.title(&kit.say(&message), TextSize::Banner, PINK)
    } else {
        kit.title(&kit.say(&message), TextSize::Heading, INK)
    };
    let swell = |t: f32| {
        let scale = ease(EaseFunction::BackOut, t * 5.0)
            * (1.0 - ease(EaseFunction::BackIn, t * 6.0 - 5.0));
        UiTransform {
            scale: Vec2::splat(scale.max(0.001)),
            rotation: Rot2::radians(-0.07),
            translation: Val2::px(0.0, -24.0 * t),
        }
    };
    let banner = row(0.0, [title])
        .size(370.0, 120.0)
        .at(middle.x - 185.0, middle.y - 100.0)
        .animated(0.0, theme.banner, swell);
    banner
        .with((Banner, GlobalZIndex(10), DespawnOnExit(Screen::Level)))
        .spawn(&mut commands);
}
