//! Large words over the board: praise, a reshuffle's reason, the finale.

use bevy::prelude::*;
use bevy_tweening::TweenAnim;

use crate::{
    game::{
        board::Geometry,
        look::{TextSize, Theme},
        messages::{BoardChange, Cue, Sound},
        schedule::{Screen, Step, Stepped},
        session::{History, InPlay, Session},
        tween::ease,
        ui::{Element, INK, PINK, Widgets, row},
    },
    rules::{Event, Mode, Move},
};

/// How many messages of praise there are, from `cheer-1` up.
const CHEERS: u32 = 5;
/// A Pop group this large is praised.
const BIG_GROUP: u32 = 8;
/// The praise is warmer for every so many candies more.
const CANDIES_PER_CHEER: u32 = 4;

const SIZE: Vec2 = Vec2::new(370.0, 120.0);
/// Units from the banner's top down to the middle of the board.
const ABOVE_MIDDLE: f32 = 100.0;

#[derive(Component)]
struct Banner;

#[derive(Clone, Copy, PartialEq)]
enum Announcement {
    /// Praise, which is mildest at 0.
    Cheer(u32),
    Finale,
    Reshuffle,
}

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::ShowBanner,
        show_banner.run_if(resource_exists::<Session>),
    );
}

fn show_banner(
    mut changes: MessageReader<BoardChange>,
    widgets: Widgets,
    game: InPlay,
    theme: Res<Theme>,
    geometry: Res<Geometry>,
    banners: Query<(Entity, Has<TweenAnim>), With<Banner>>,
    mut commands: Commands,
) {
    let mut latest = None;
    for change in changes.read() {
        if let BoardChange::Phase(events) = change {
            for event in events {
                latest = Announcement::of(event, &game).or(latest);
            }
        }
    }
    for (banner, is_moving) in &banners {
        if !is_moving || latest.is_some() {
            commands.entity(banner).despawn();
        }
    }
    let Some(announcement) = latest else {
        return;
    };
    if announcement != Announcement::Reshuffle {
        commands.write_message(Cue::from(Sound::Cheer));
    }
    let middle = geometry.to_window(geometry.middle()) / widgets.viewport.scale;
    row(0.0, [announcement.title(&widgets)])
        .size(SIZE.x, SIZE.y)
        .at(middle.x - SIZE.x / 2.0, middle.y - ABOVE_MIDDLE)
        .animated(0.0, theme.banner, swell_and_rise)
        .with((Banner, GlobalZIndex(10), DespawnOnExit(Screen::Level)))
        .spawn(&mut commands);
}

impl Announcement {
    fn of(event: &Event, game: &InPlay) -> Option<Self> {
        let session = &game.session;
        let setup = session.level.setup();
        match event {
            Event::Round(round) if setup.mode == Mode::Swap && !session.in_finale => {
                round.checked_sub(setup.scoring.cheer_at).map(Self::Cheer)
            }
            Event::Matched { cells, .. } if setup.mode == Mode::Pop => {
                let surplus = (cells.len() as u32).checked_sub(BIG_GROUP)?;
                Some(Self::Cheer(surplus / CANDIES_PER_CHEER))
            }
            Event::Reshuffled(_) if !asked_for_shuffle(&game.history) => Some(Self::Reshuffle),
            Event::Finale => Some(Self::Finale),
            _ => None,
        }
    }

    fn title(self, widgets: &Widgets) -> Element {
        let praise = |id: &str| widgets.title(&widgets.say(id), TextSize::Banner, PINK);
        match self {
            Self::Cheer(warmth) => praise(&format!("cheer-{}", (warmth + 1).min(CHEERS))),
            Self::Finale => praise("finale"),
            Self::Reshuffle => widgets.title(&widgets.say("reshuffle"), TextSize::Heading, INK),
        }
    }
}

/// A shuffle that the player asked for needs no explaining.
fn asked_for_shuffle(history: &History) -> bool {
    let last_step = history.replay.steps.last();
    last_step.is_some_and(|step| step.mv == Move::Shuffle)
}

/// A banner grows for the first fifth of its time and shrinks for the last sixth, tilted.
fn swell_and_rise(progress: f32) -> UiTransform {
    let grown = ease(EaseFunction::BackOut, progress * 5.0);
    let shrunk = ease(EaseFunction::BackIn, progress * 6.0 - 5.0);
    UiTransform {
        scale: Vec2::splat((grown * (1.0 - shrunk)).max(0.001)),
        rotation: Rot2::radians(-0.07),
        translation: Val2::px(0.0, -24.0 * progress),
    }
}
