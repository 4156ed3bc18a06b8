//! Each screen and dialog is a function of the game's state, built again when that changes.

mod auto_pause;
mod backlog;
mod banner;
mod card;
mod hud;
mod map;
mod menus;
mod navigation;
mod readouts;
mod records;
mod result;
mod scenery;
mod settings;
mod welcome;

use bevy::{ecs::system::SystemParam, prelude::*};
pub use navigation::Choices;

use self::backlog::{Backlog, Build};
use super::{
    board::Controls,
    launch::Launch,
    look::{Theme, color},
    messages::Cue,
    schedule::{Dialog, Screen, Step, Stepped},
    session::{Outcome, Session},
    tween::{ease, tween},
    ui::{Element, InDialog, Scrolls, Widgets, column},
};

/// All that a screen may show.
#[derive(SystemParam, Deref)]
struct View<'w> {
    #[deref]
    kit: Widgets<'w>,
    launch: Res<'w, Launch>,
    choices: Res<'w, Choices>,
    session: Option<Res<'w, Session>>,
    outcome: Option<Res<'w, Outcome>>,
    controls: Res<'w, Controls>,
}

#[derive(Component)]
struct ScreenRoot;

#[derive(Component)]
struct Veil;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Backlog>()
        .add_plugins(navigation::plugin);
    app.add_step(
        Step::BuildScreens,
        (backlog::take_stock, build_screen, build_dialog, fade),
    );
    app.add_plugins((
        readouts::plugin,
        banner::plugin,
        scenery::plugin,
        auto_pause::plugin,
    ));
    app.world_mut().spawn((
        Veil,
        Node {
            width: percent(100),
            height: percent(100),
            ..default()
        },
        GlobalZIndex(40),
    ));
}

fn build_screen(
    (view, mut backlog): (View, ResMut<Backlog>),
    screen: Res<State<Screen>>,
    old: Query<Entity, With<ScreenRoot>>,
    mut commands: Commands,
) {
    let Some(build) = backlog.take_screen() else {
        return;
    };
    old.iter().for_each(|root| commands.entity(root).despawn());
    let page = match (screen.get(), view.session.as_deref()) {
        (Screen::Welcome, _) => welcome::page(&view, build == Build::Fresh),
        (Screen::Map, _) => map::page(&view),
        (Screen::Level, Some(session)) => hud::page(&view, session),
        _ => return,
    };
    page.with(ScreenRoot).spawn(&mut commands);
}

fn build_dialog(
    (view, mut backlog): (View, ResMut<Backlog>),
    dialog: Res<State<Dialog>>,
    old: Query<Entity, With<InDialog>>,
    (lists, parents): (
        Query<(Entity, &ScrollPosition), With<Scrolls>>,
        Query<&ChildOf>,
    ),
    (mut commands, mut cues): (Commands, MessageWriter<Cue>),
) {
    let Some(fresh) = backlog.take_dialog().map(|build| build == Build::Fresh) else {
        return;
    };
    let scrolled = lists
        .iter()
        .find(|&(list, _)| old.contains(parents.root_ancestor(list)))
        .map_or(Vec2::ZERO, |(_, position)| position.0);
    old.iter().for_each(|root| commands.entity(root).despawn());
    let mut extras: Vec<Element> = Vec::new();
    let panel = match (
        *dialog.get(),
        view.session.as_deref().zip(view.outcome.as_deref()),
    ) {
        (Dialog::Card(index), _) => card::panel(&view, index),
        (Dialog::Pause, Some((session, _))) => menus::pause(&view, session),
        (Dialog::Result, Some((session, outcome))) => {
            if fresh {
                cues.write_batch(result::fanfare(session));
                extras = result::confetti(&view, session, outcome);
            }
            result::panel(&view, session, outcome, fresh)
        }
        (Dialog::GiveUp, _) => menus::give_up(&view),
        (Dialog::Ways, _) => menus::ways(&view),
        (Dialog::Settings, _) => settings::panel(&view),
        (Dialog::Records, _) => records::panel(&view),
        (Dialog::Credits, _) => menus::credits(&view),
        (Dialog::None | Dialog::Pause | Dialog::Result, _) => return,
    };
    let shade = tween(0.0, if fresh { 0.2 } else { 0.0 }, 1.0, move |t| {
        BackgroundColor(Color::srgb(0.1, 0.02, 0.24).with_alpha(0.8 * if fresh { t } else { 1.0 }))
    });
    let root = view
        .page(column(0.0, [panel.popping(fresh, 0.0, 0.7)]))
        .holding(extras)
        .with((InDialog, GlobalZIndex(20), shade))
        .spawn(&mut commands);
    commands.queue(move |world: &mut World| {
        let inside: Vec<_> = world
            .query::<&Children>()
            .query(world)
            .iter_descendants(root)
            .collect();
        for entity in inside {
            if let Some(mut position) = world.get_mut::<ScrollPosition>(entity) {
                position.0 = scrolled;
            }
        }
    });
}

fn fade(
    screen: Res<State<Screen>>,
    kit: Widgets,
    theme: Res<Theme>,
    veil: Single<Entity, With<Veil>>,
    mut commands: Commands,
) {
    if screen.is_changed() || kit.scenery.is_changed() {
        let (sky, stays) = (color(kit.scenery.top), *screen == Screen::Loading);
        commands
            .entity(*veil)
            .insert(tween(0.0, theme.fade, 1.0, move |t| {
                BackgroundColor(sky.with_alpha(if stays {
                    1.0
                } else {
                    1.0 - ease(EaseFunction::SineOut, t)
                }))
            }));
    }
}
