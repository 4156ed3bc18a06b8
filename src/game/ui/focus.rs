//! The keyboard and gamepad on buttons.

use bevy::prelude::*;

use super::{
    Scrolls, Unclaimed,
    guard::TapGuard,
    press::{Targets, scroll},
};
use crate::{
    game::{
        input::Intent,
        messages::{Action, Cue, Sound},
        schedule::{Dialog, Screen, Step, Stepped},
    },
    rules::Direction,
};

#[derive(Resource, Default)]
pub struct Focus {
    /// Named by its action, so that it outlives a rebuilt screen. In a level, `None` is the board.
    pub button: Option<Action>,
    /// Shown from the first key until the next press of a pointer.
    pub visible: bool,
    leaving_board: Option<(Vec2, Direction)>,
}

/// Units that a list moves for a step that finds no button, and that are kept clear round the focus.
const SCROLL_STEP: f32 = 90.0;

impl Focus {
    /// The board's cursor stepped off its edge, from this point.
    pub fn leave_board(&mut self, from: Vec2, way: Direction) {
        self.leaving_board = Some((from, way));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_step(Step::MoveFocus, (navigate, reveal));
}

fn vector(way: Direction) -> Vec2 {
    Vec2::new(way.step().0.into(), way.step().1.into())
}

/// The nearest button that way, where distance to the side counts for more.
fn nearest(buttons: &[(Action, Vec2)], from: Vec2, way: Direction, cone: f32) -> Option<Action> {
    let measure = |&(action, at): &(Action, Vec2)| {
        (
            action,
            (at - from).dot(vector(way)),
            (at - from).perp_dot(vector(way)).abs(),
        )
    };
    let ahead = buttons
        .iter()
        .map(measure)
        .filter(|&(_, ahead, aside)| ahead > 4.0 && aside < ahead * cone);
    ahead
        .min_by_key(|&(_, ahead, aside)| (ahead + 2.0 * aside) as u32)
        .map(|(action, ..)| action)
}

fn navigate(
    mut intents: MessageReader<Intent>,
    (targets, mut focus): (Targets, ResMut<Focus>),
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
    mut lists: Query<(Entity, &mut ScrollPosition, &ComputedNode), With<Scrolls>>,
    (mut guard, real_time): (ResMut<TapGuard>, Res<Time<Real>>),
    (mut actions, mut unclaimed, mut cues): (
        MessageWriter<Action>,
        MessageWriter<Unclaimed>,
        MessageWriter<Cue>,
    ),
) {
    if screen.is_changed() || dialog.is_changed() {
        focus.button = None;
    }
    let has_board = *screen == Screen::Level && *dialog == Dialog::None;
    let answering = || {
        targets
            .buttons
            .iter()
            .filter(|&(entity, _)| targets.answers(entity))
    };
    let mut buttons: Vec<_> = answering()
        .map(|(entity, button)| (button.action, targets.bounds(entity).center()))
        .collect();
    buttons.sort_by_key(|&(_, at)| (at.y as i32, at.x as i32));
    let index_of =
        |action: Option<Action>| buttons.iter().position(|&(known, _)| Some(known) == action);
    // The buttons of a screen or dialog that has just opened are not there yet.
    if index_of(focus.button).is_none() && !screen.is_changed() && !dialog.is_changed() {
        let main = answering()
            .find(|(_, button)| button.is_main)
            .map(|(_, button)| button.action);
        focus.button = main
            .or(buttons.first().map(|&(action, _)| action))
            .filter(|_| !has_board);
    }
    let before = focus.button;
    if let Some((from, way)) = focus.leaving_board.take() {
        focus.button = nearest(&buttons, from, way, 8.0);
    }
    for &intent in intents.read().filter(|_| *screen != Screen::Editor) {
        let (index, was_visible) = (index_of(focus.button), focus.visible);
        focus.visible |= matches!(intent, Intent::Step(_) | Intent::Cycle | Intent::Confirm);
        match (intent, index) {
            (Intent::Shortcut(action), _) => _ = actions.write(action),
            (Intent::Step(_), _) if !was_visible => {}
            (Intent::Step(_) | Intent::Confirm, None) if has_board => {
                _ = unclaimed.write(Unclaimed(intent))
            }
            (Intent::Confirm, _) if guard.swallows(&real_time) => {}
            (Intent::Confirm, Some(index)) => _ = actions.write(buttons[index].0),
            (Intent::Step(way), Some(index)) => {
                match nearest(
                    &buttons,
                    buttons[index].1,
                    way,
                    if has_board { 0.5 } else { 8.0 },
                ) {
                    None if !has_board => lists
                        .iter_mut()
                        .filter(|(list, ..)| targets.answers(*list))
                        .for_each(|(_, mut position, node)| {
                            scroll(&mut position, node, vector(way) * SCROLL_STEP)
                        }),
                    next => focus.button = next,
                }
            }
            (Intent::Cycle, _) => {
                let next = buttons.get(index.map_or(0, |index| index + 1));
                focus.button = next
                    .or(buttons.first().filter(|_| !has_board))
                    .map(|&(action, _)| action);
            }
            _ => {}
        }
    }
    if focus.button != before {
        cues.write(Sound::Focus.into());
    }
}

/// Scrolls a newly focused button into view.
fn reveal(
    targets: Targets,
    focus: Res<Focus>,
    mut lists: Query<(Entity, &mut ScrollPosition, &ComputedNode), With<Scrolls>>,
    mut last: Local<Option<Action>>,
) {
    if std::mem::replace(&mut *last, focus.button) == focus.button || !focus.visible {
        return;
    }
    let Some((button, _)) = targets
        .buttons
        .iter()
        .find(|&(entity, button)| Some(button.action) == focus.button && targets.answers(entity))
    else {
        return;
    };
    let wanted = targets
        .bounds(button)
        .inflate(SCROLL_STEP / 2.0 * targets.viewport.scale);
    for (list, mut position, node) in lists
        .iter_mut()
        .filter(|(list, ..)| targets.is_within(button, *list))
    {
        let shown = targets.bounds(list);
        scroll(
            &mut position,
            node,
            ((wanted.max - shown.max).max(Vec2::ZERO) + (wanted.min - shown.min).min(Vec2::ZERO))
                / targets.viewport.scale,
        );
    }
}
