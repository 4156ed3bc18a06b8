//! How the interface answers the player: buttons swell and shrink, and a flicked list glides on.

use bevy::prelude::*;

use super::{Button, Focus, GOLD, ScrollList, press::PointerState, scroll::scroll_by};
use crate::game::{
    runtime::Wakefulness,
    schedule::{Step, Stepped},
};

/// How fast a flick dies away, each second.
const FRICTION: f32 = 5.0;
/// A list that is slower than this many units a second has stopped.
const SLOWEST_GLIDE: f32 = 20.0;

const PRESSED_SCALE: f32 = 0.92;
const HIGHLIGHTED_SCALE: f32 = 1.05;
/// How fast a button takes its size, each second.
const RESIZE_RATE: f32 = 25.0;
/// A button that is this near to its size takes it at once, so that the game can sleep.
const SCALE_TOLERANCE: f32 = 0.003;

pub fn plugin(app: &mut App) {
    app.add_step(Step::AnimateButtons, (glide_lists, highlight_buttons));
}

fn glide_lists(
    mut lists: Query<(&mut ScrollList, &mut ScrollPosition, &ComputedNode)>,
    pointer: Res<PointerState>,
    time: Res<Time>,
    mut wakefulness: ResMut<Wakefulness>,
) {
    for (mut list, mut position, node) in &mut lists {
        if list.velocity.length() <= SLOWEST_GLIDE {
            continue;
        }
        if !pointer.holds_list() {
            scroll_by(&mut position, node, list.velocity * time.delta_secs());
        }
        list.velocity *= (-FRICTION * time.delta_secs()).exp();
        wakefulness.stay_awake();
    }
}

fn highlight_buttons(
    mut buttons: Query<(&Button, &mut UiTransform, &mut Outline)>,
    pointer: Res<PointerState>,
    focus: Res<Focus>,
    time: Res<Time>,
) {
    for (button, mut transform, mut outline) in &mut buttons {
        let action = Some(button.action);
        let is_focused = focus.visible && focus.button == action;
        let scale = if pointer.pressed == action {
            PRESSED_SCALE
        } else if pointer.hovered == action || is_focused {
            HIGHLIGHTED_SCALE
        } else {
            1.0
        };
        if transform.scale.x != scale {
            transform.scale = Vec2::splat(approach(transform.scale.x, scale, time.delta_secs()));
        }
        let color = if is_focused { GOLD } else { Color::NONE };
        if outline.color != color {
            outline.color = color;
        }
    }
}

/// A scale after it has moved towards its target for some seconds.
fn approach(current: f32, target: f32, seconds: f32) -> f32 {
    let eased = target.lerp(current, (-RESIZE_RATE * seconds).exp());
    if (eased - target).abs() < SCALE_TOLERANCE {
        target
    } else {
        eased
    }
}
