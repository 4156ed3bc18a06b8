//! The pointer on buttons and lists. What they do not take goes on to the board.
//!
//! `bevy_picking` and `bevy_ui_widgets` do a like job, but as of Bevy 0.19 they would lose taps:
//!
//! - They find what is under a pointer once a frame, and send a click to what was under it in
//!   the frame before. A finger that lands and lifts within one frame, as it may after a slow
//!   frame or a sleep, clicks nothing. Here each intent is tested at its own point, in order.
//! - They remember a press by its entity, so a screen that is rebuilt between the press and the
//!   release drops the click. Here a press is remembered by its action.
//!
//! Their `ScrollArea` also follows only the wheel, so dragging and flicking would still be ours.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Focus, ScrollList, Unclaimed,
    guard::TapGuard,
    scroll::{scroll_by, scroll_range},
    targets::Targets,
};
use crate::game::{
    input::Intent,
    messages::Action,
    schedule::{Step, Stepped},
};

/// Logical pixels that a press may wander before it is a drag.
const DRAG_THRESHOLD: f32 = 10.0;
/// A shorter frame counts as this many seconds, so that it cannot make a flick wildly fast.
const SHORTEST_FRAME: f32 = 0.008;

/// What the pointer is over, and what it holds.
#[derive(Resource, Default)]
pub struct PointerState {
    pub hovered: Option<Action>,
    pub pressed: Option<Action>,
    drag: Option<Drag>,
}

impl PointerState {
    pub fn holds_list(&self) -> bool {
        self.drag.is_some()
    }
}

/// A press that began in a list.
#[derive(Clone, Copy)]
struct Drag {
    list: Entity,
    start: Vec2,
    /// The point that the list has followed so far.
    last: Vec2,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<PointerState>();
    app.add_step(Step::PressButtons, follow_pointer);
}

fn follow_pointer(
    mut intents: MessageReader<Intent>,
    mut pointer: UiPointer,
    mut guard: TapGuard,
    mut unclaimed: MessageWriter<Unclaimed>,
) {
    for &intent in intents.read() {
        match intent {
            Intent::Press(point) => {
                if !guard.admit_tap() {
                    continue;
                }
                pointer.press(point);
                if pointer.state.pressed.is_some() {
                    continue;
                }
            }
            Intent::Point(point) => pointer.move_to(point),
            Intent::Release(point) => pointer.release(point),
            Intent::Cancel => pointer.reset(),
            Intent::Scroll(pixels) => pointer.turn_wheel(pixels),
            // These are the focus's to take or to pass on.
            Intent::Step(_) | Intent::Cycle | Intent::Confirm | Intent::Shortcut(_) => continue,
        }
        unclaimed.write(Unclaimed(intent));
    }
}

/// The pointer, and all of the interface that it acts on.
#[derive(SystemParam)]
struct UiPointer<'w, 's> {
    state: ResMut<'w, PointerState>,
    focus: ResMut<'w, Focus>,
    targets: Targets<'w, 's>,
    lists: Query<
        'w,
        's,
        (
            Entity,
            &'static mut ScrollList,
            &'static mut ScrollPosition,
            &'static ComputedNode,
        ),
    >,
    time: Res<'w, Time>,
    actions: MessageWriter<'w, Action>,
}

impl UiPointer<'_, '_> {
    fn press(&mut self, point: Vec2) {
        self.focus.visible = false;
        self.state.pressed = self.targets.action_at(point);
        self.state.drag = self.list_at(point).map(|list| Drag {
            list,
            start: point,
            last: point,
        });
        for (_, mut list, ..) in &mut self.lists {
            list.velocity = Vec2::ZERO;
        }
    }

    fn list_at(&self, point: Vec2) -> Option<Entity> {
        let mut lists = self.lists.iter().map(|(entity, ..)| entity);
        lists.find(|&list| self.targets.is_hit(list, point))
    }

    fn move_to(&mut self, point: Vec2) {
        self.state.hovered = self.targets.action_at(point);
        if let Some(drag) = self.state.drag {
            self.drag_to(point, drag);
        }
    }

    fn drag_to(&mut self, point: Vec2, drag: Drag) {
        let has_begun = drag.last != drag.start || drag.start.distance(point) > DRAG_THRESHOLD;
        let Ok((_, mut list, mut position, node)) = self.lists.get_mut(drag.list) else {
            return;
        };
        if !has_begun || scroll_range(node) == Vec2::ZERO {
            return;
        }
        let distance = (drag.last - point) / self.targets.viewport.scale;
        scroll_by(&mut position, node, distance);
        let velocity = distance / self.time.delta_secs().max(SHORTEST_FRAME);
        list.velocity = list.velocity.midpoint(velocity);
        self.state.drag = Some(Drag {
            last: point,
            ..drag
        });
        // A drag that began on a button does not press it.
        self.state.pressed = None;
    }

    fn release(&mut self, point: Vec2) {
        if let Some(action) = self.state.pressed
            && self.targets.action_at(point) == Some(action)
        {
            self.actions.write(action);
        }
        self.reset();
    }

    fn reset(&mut self) {
        *self.state = PointerState::default();
    }

    fn turn_wheel(&mut self, pixels: f32) {
        let distance = Vec2::splat(pixels / self.targets.viewport.scale);
        for (list, _, mut position, node) in &mut self.lists {
            if self.targets.takes_input(list) {
                scroll_by(&mut position, node, distance);
            }
        }
    }
}
