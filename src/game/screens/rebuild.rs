//! Builds a screen or a dialog when it opens, and again when what it shows has changed.
//!
//! Each is scoped to its state, so Bevy despawns it on the way out, before any input is read.
//! A state that has no entities yet has therefore just opened.

use bevy::{prelude::*, state::state::FreelyMutableState};

use super::{
    card, confetti::confetti, hud, map, menus, records, result, settings, view::View, ways, welcome,
};
use crate::{
    game::{
        messages::{BoardChange, Done, Notice},
        player::{Booster, Settings},
        schedule::{Dialog, Screen},
        tween::tween,
        ui::{DialogRoot, Element, ScrollList, column},
    },
    level::Lesson,
};

/// What dims the screen behind a dialog.
const SHADE: Color = Color::srgba(0.1, 0.02, 0.24, 0.8);
const SHADE_SECONDS: f32 = 0.2;

#[derive(Component)]
pub struct ScreenRoot;

/// Whether a state is left at the start of the next frame.
///
/// What is closing is not rebuilt, or it would flash with what was meant for its successor: a
/// level's session and scenery are there one frame before its screen.
pub fn is_closing<S: FreelyMutableState>(current: Res<State<S>>, next: Res<NextState<S>>) -> bool {
    match &*next {
        NextState::Pending(next) | NextState::PendingIfNeq(next) => next != current.get(),
        NextState::Unchanged => false,
    }
}

/// Whether something has changed that every screen and dialog depends on.
fn surroundings_changed(view: &View) -> bool {
    view.viewport.is_changed()
        || view.locale.is_changed()
        || view.scenery.is_changed()
        || view.levels.is_changed()
}

/// What else a screen depends on. The HUD's figures are not here, since they change in place.
#[derive(Default, PartialEq)]
pub enum ScreenInputs {
    #[default]
    None,
    Map {
        page: usize,
    },
    Hud {
        lesson: Option<Lesson>,
        armed: Option<Booster>,
        stock: [u32; Booster::IN_PLAY.len()],
    },
}

impl ScreenInputs {
    fn of(screen: Screen, view: &View) -> Self {
        match (screen, &view.session, &view.tutorial) {
            (Screen::Map, ..) => Self::Map {
                page: view.choices.map_page,
            },
            (Screen::Level, Some(session), Some(tutorial)) => Self::Hud {
                lesson: tutorial.lesson(&session.settled).cloned(),
                armed: view.controls.armed,
                stock: Booster::IN_PLAY.map(|booster| view.profile.stock(booster)),
            },
            _ => Self::None,
        }
    }
}

pub fn build_screen(
    view: View,
    screen: Res<State<Screen>>,
    mut board_changes: MessageReader<BoardChange>,
    mut notices: MessageReader<Notice>,
    old_root: Option<Single<Entity, With<ScreenRoot>>>,
    mut commands: Commands,
    mut last_inputs: Local<ScreenInputs>,
) {
    let screen = *screen.get();
    let inputs = ScreenInputs::of(screen, &view);
    let mut is_stale = surroundings_changed(&view) || inputs != *last_inputs;
    *last_inputs = inputs;
    // A new game may be of another level, and starts its readouts afresh.
    for change in board_changes.read() {
        is_stale |= matches!(change, BoardChange::Reset { dealt: true });
    }
    // Nothing else changes the player's progress while the map or the welcome screen is on show.
    for notice in notices.read() {
        is_stale |= *notice == Notice::Done(Done::Imported);
    }

    let is_opening = old_root.is_none();
    if let Some(root) = old_root {
        if !is_stale {
            return;
        }
        commands.entity(*root).despawn();
    }
    let page = match (screen, &view.session, &view.tutorial) {
        (Screen::Welcome, ..) => welcome::page(&view, is_opening),
        (Screen::Map, ..) => map::page(&view),
        (Screen::Level, Some(session), Some(tutorial)) => hud::page(&view, session, tutorial),
        _ => return,
    };
    page.with((ScreenRoot, DespawnOnExit(screen)))
        .spawn(&mut commands);
}

pub fn build_dialog(
    view: View,
    dialog: Res<State<Dialog>>,
    old_root: Option<Single<Entity, With<DialogRoot>>>,
    children: Query<&Children>,
    lists: Query<&ScrollPosition, With<ScrollList>>,
    mut commands: Commands,
    mut last_settings: Local<Settings>,
) {
    let dialog = *dialog.get();
    let is_stale = surroundings_changed(&view)
        || view.choices.is_changed()
        || view.profile.settings != *last_settings;
    *last_settings = view.profile.settings;

    let is_opening = old_root.is_none();
    let mut scrolled = Vec2::ZERO;
    if let Some(root) = old_root {
        if !is_stale {
            return;
        }
        if let Some(position) = lists.iter_many(children.iter_descendants(*root)).next() {
            scrolled = position.0;
        }
        commands.entity(*root).despawn();
    }
    let Some(panel) = panel_of(dialog, &view, is_opening) else {
        return;
    };
    let mut page = over_shade(panel, &view, is_opening);
    if is_opening
        && dialog == Dialog::Result
        && let (Some(session), Some(outcome)) = (&view.session, &view.outcome)
    {
        page = page.holding(confetti(&view, session, outcome));
        for cue in result::sounds(session) {
            commands.write_message(cue);
        }
    }
    let root = page
        .with((DialogRoot, DespawnOnExit(dialog), GlobalZIndex(20)))
        .spawn(&mut commands);
    commands.queue(move |world: &mut World| scroll_lists_to(scrolled, root, world));
}

/// `None` if there is no dialog, or no game for one that is about a game.
fn panel_of(dialog: Dialog, view: &View, is_opening: bool) -> Option<Element> {
    let session = view.session.as_deref();
    Some(match dialog {
        Dialog::None => return None,
        Dialog::Card(index) => card::panel(view, index),
        Dialog::Pause => menus::pause(view, session?),
        Dialog::Result => result::panel(view, session?, view.outcome.as_deref()?, is_opening),
        Dialog::GiveUp => menus::give_up(view),
        Dialog::Ways => ways::panel(view),
        Dialog::Settings => settings::panel(view),
        Dialog::Records => records::panel(view),
        Dialog::Credits => menus::credits(view),
    })
}

/// Centres a panel on a page that dims the screen.
fn over_shade(panel: Element, view: &View, is_opening: bool) -> Element {
    let page = view.page(column(0.0, [panel.popping_if(is_opening, 0.0, 0.7)]));
    if !is_opening {
        return page.with(BackgroundColor(SHADE));
    }
    page.with(tween(0.0, SHADE_SECONDS, 1.0, |progress| {
        BackgroundColor(SHADE.with_alpha(SHADE.alpha() * progress))
    }))
}

/// Keeps the player's place in a dialog that has been rebuilt.
fn scroll_lists_to(offset: Vec2, root: Entity, world: &mut World) {
    let mut children = world.query::<&Children>();
    let descendants: Vec<_> = children.query(world).iter_descendants(root).collect();
    let mut lists = world.query_filtered::<&mut ScrollPosition, With<ScrollList>>();
    for entity in descendants {
        if let Ok(mut position) = lists.get_mut(world, entity) {
            position.0 = offset;
        }
    }
}
