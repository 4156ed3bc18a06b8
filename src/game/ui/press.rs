//! The pointer on buttons and lists. What they do not take goes on to the board.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Focus, GOLD, guard::TapGuard};
use crate::game::{
    input::Intent,
    look::Viewport,
    messages::Action,
    runtime::Wakefulness,
    schedule::{Step, Stepped},
};

#[derive(Component, Clone, Copy, Debug)]
#[require(Outline::new(px(4), px(1), Color::NONE))]
pub struct Button {
    pub action: Action,
    pub is_main: bool,
}

/// On the root of a dialog. While one is open, only what is inside it answers.
#[derive(Component)]
pub struct InDialog;

/// A list that the wheel or a drag moves, and its speed in units a second after a flick.
#[derive(Component, Default)]
#[require(ScrollPosition)]
pub struct Scrolls(Vec2);

#[derive(Message, Clone, Copy)]
pub struct Unclaimed(pub Intent);

/// Logical pixels that a press may wander before it is a drag.
const SLOP: f32 = 10.0;
/// How fast a flick dies away, and a button takes its size, each second.
const FRICTION: f32 = 5.0;
const SPRING: f32 = 25.0;

impl Button {
    pub fn new(action: impl Into<Action>) -> Self {
        Self {
            action: action.into(),
            is_main: false,
        }
    }
}

/// Where the buttons and lists that answer are, in logical pixels.
#[derive(SystemParam)]
pub struct Targets<'w, 's> {
    pub buttons: Query<'w, 's, (Entity, &'static Button)>,
    nodes: Query<
        'w,
        's,
        (
            &'static ComputedNode,
            &'static UiGlobalTransform,
            Option<&'static CalculatedClip>,
        ),
    >,
    parents: Query<'w, 's, &'static ChildOf>,
    dialogs: Query<'w, 's, (), With<InDialog>>,
    pub viewport: Res<'w, Viewport>,
}

impl Targets<'_, '_> {
    pub fn answers(&self, entity: Entity) -> bool {
        self.dialogs.is_empty() || self.dialogs.contains(self.parents.root_ancestor(entity))
    }

    pub fn is_within(&self, entity: Entity, list: Entity) -> bool {
        self.parents
            .iter_ancestors(entity)
            .any(|ancestor| ancestor == list)
    }

    pub fn bounds(&self, entity: Entity) -> Rect {
        let density = self.viewport.density;
        self.nodes.get(entity).map_or(Rect::EMPTY, |(node, at, _)| {
            Rect::from_center_size(at.translation / density, node.size() / density)
        })
    }

    fn is_under(&self, entity: Entity, point: Vec2) -> bool {
        let unclipped = self.nodes.get(entity).is_ok_and(|(.., clip)| {
            clip.is_none_or(|clip| clip.clip.contains(point * self.viewport.density))
        });
        self.bounds(entity).contains(point) && unclipped && self.answers(entity)
    }

    fn button_at(&self, point: Vec2) -> Option<Action> {
        let under = self
            .buttons
            .iter()
            .filter(|&(entity, _)| self.is_under(entity, point));
        under
            .max_by_key(|&(entity, _)| {
                std::cmp::Reverse(self.bounds(entity).size().element_product() as u32)
            })
            .map(|(_, button)| button.action)
    }
}

#[derive(Resource, Default)]
struct Pointing {
    hovered: Option<Action>,
    pressed: Option<Action>,
    /// The list that the press began in, where it began, and where the pointer last was.
    held: Option<(Entity, Vec2, Vec2)>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Unclaimed>()
        .init_resource::<Pointing>()
        .add_step(Step::PressButtons, point)
        .add_step(Step::AnimateButtons, (coast, react));
}

fn point(
    mut intents: MessageReader<Intent>,
    (targets, time): (Targets, Res<Time>),
    mut lists: Query<(Entity, &mut Scrolls, &mut ScrollPosition, &ComputedNode)>,
    (mut pointing, mut focus): (ResMut<Pointing>, ResMut<Focus>),
    (mut guard, real_time): (ResMut<TapGuard>, Res<Time<Real>>),
    (mut actions, mut unclaimed): (MessageWriter<Action>, MessageWriter<Unclaimed>),
) {
    let scale = targets.viewport.scale;
    for &intent in intents.read() {
        match intent {
            Intent::Press(_) if guard.swallows(&real_time) => continue,
            Intent::Press(point) => {
                focus.visible = false;
                pointing.pressed = targets.button_at(point);
                pointing.held = lists
                    .iter()
                    .find(|&(list, ..)| targets.is_under(list, point))
                    .map(|(list, ..)| (list, point, point));
                lists
                    .iter_mut()
                    .for_each(|(_, mut scrolls, ..)| scrolls.0 = Vec2::ZERO);
                if pointing.pressed.is_some() {
                    continue;
                }
            }
            Intent::Point(point) => {
                pointing.hovered = targets.button_at(point);
                if let Some((list, start, last)) = pointing
                    .held
                    .filter(|&(_, start, last)| last != start || start.distance(point) > SLOP)
                    && let Ok((_, mut scrolls, mut position, node)) = lists.get_mut(list)
                    && scroll_range(node) != Vec2::ZERO
                {
                    scroll(&mut position, node, (last - point) / scale);
                    scrolls.0 = scrolls
                        .0
                        .midpoint((last - point) / scale / time.delta_secs().max(0.008));
                    (pointing.held, pointing.pressed) = (Some((list, start, point)), None);
                }
            }
            Intent::Release(point) => {
                actions.write_batch(
                    pointing
                        .pressed
                        .filter(|&action| targets.button_at(point) == Some(action)),
                );
                *pointing = Pointing::default();
            }
            Intent::Cancel => *pointing = Pointing::default(),
            Intent::Scroll(pixels) => {
                lists
                    .iter_mut()
                    .filter(|(list, ..)| targets.answers(*list))
                    .for_each(|(_, _, mut position, node)| {
                        scroll(&mut position, node, Vec2::splat(pixels / scale))
                    });
            }
            Intent::Step(_) | Intent::Cycle | Intent::Confirm | Intent::Shortcut(_) => continue,
        }
        unclaimed.write(Unclaimed(intent));
    }
}

fn scroll_range(node: &ComputedNode) -> Vec2 {
    ((node.content_size() - node.size()) * node.inverse_scale_factor()).max(Vec2::ZERO)
}

pub fn scroll(position: &mut ScrollPosition, node: &ComputedNode, by: Vec2) {
    position.0 = (position.0.min(scroll_range(node)) + by)
        .min(scroll_range(node))
        .max(Vec2::ZERO);
}

fn coast(
    mut lists: Query<(&mut Scrolls, &mut ScrollPosition, &ComputedNode)>,
    pointing: Res<Pointing>,
    time: Res<Time>,
    mut wakefulness: ResMut<Wakefulness>,
) {
    for (mut scrolls, mut position, node) in lists
        .iter_mut()
        .filter(|(scrolls, ..)| scrolls.0.length() > 20.0)
    {
        if pointing.held.is_none() {
            scroll(&mut position, node, scrolls.0 * time.delta_secs());
        }
        scrolls.0 *= (-FRICTION * time.delta_secs()).exp();
        wakefulness.stay_awake();
    }
}

fn react(
    mut buttons: Query<(&Button, &mut UiTransform, &mut Outline)>,
    (pointing, focus): (Res<Pointing>, Res<Focus>),
    time: Res<Time>,
) {
    for (button, mut transform, mut outline) in &mut buttons {
        let focused = focus.visible && focus.button == Some(button.action);
        let wanted = match Some(button.action) {
            action if action == pointing.pressed => 0.92,
            action if action == pointing.hovered || focused => 1.05,
            _ => 1.0,
        };
        if transform.scale.x != wanted {
            let eased = wanted.lerp(transform.scale.x, (-SPRING * time.delta_secs()).exp());
            transform.scale = Vec2::splat(if (eased - wanted).abs() < 0.003 {
                wanted
            } else {
                eased
            });
        }
        outline
            .reborrow()
            .map_unchanged(|outline| &mut outline.color)
            .set_if_neq(if focused { GOLD } else { Color::NONE });
    }
}
