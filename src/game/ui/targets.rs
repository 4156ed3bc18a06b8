//! Which buttons and lists take input, and where they are in the window.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Button;
use crate::game::{look::Viewport, messages::Action, schedule::Dialog};

/// Marks the root of a dialog. While one is open, only what is inside it takes input.
#[derive(Component)]
pub struct DialogRoot;

/// The interface as it was last laid out. Points and bounds are in logical pixels.
#[derive(SystemParam)]
pub struct Targets<'w, 's> {
    buttons: Query<'w, 's, (Entity, &'static Button)>,
    nodes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
    clips: Query<'w, 's, &'static CalculatedClip>,
    parents: Query<'w, 's, &'static ChildOf>,
    dialog_roots: Query<'w, 's, (), With<DialogRoot>>,
    dialog: Res<'w, State<Dialog>>,
    pub viewport: Res<'w, Viewport>,
}

impl Targets<'_, '_> {
    /// Whether no dialog lies over a node. One that has opened counts even before it is built.
    pub fn takes_input(&self, entity: Entity) -> bool {
        let root = self.parents.root_ancestor(entity);
        *self.dialog == Dialog::None || self.dialog_roots.contains(root)
    }

    /// The buttons that take input.
    pub fn buttons(&self) -> impl Iterator<Item = (Entity, &Button)> {
        self.buttons
            .iter()
            .filter(|&(entity, _)| self.takes_input(entity))
    }

    pub fn is_within(&self, entity: Entity, list: Entity) -> bool {
        self.parents
            .iter_ancestors(entity)
            .any(|ancestor| ancestor == list)
    }

    pub fn bounds(&self, entity: Entity) -> Rect {
        let Ok((node, transform)) = self.nodes.get(entity) else {
            return Rect::EMPTY;
        };
        let density = self.viewport.density;
        Rect::from_center_size(transform.translation / density, node.size() / density)
    }

    /// Whether a node takes input, and a part of it that shows is at this point.
    pub fn is_hit(&self, entity: Entity, point: Vec2) -> bool {
        if let Ok(visible) = self.clips.get(entity)
            && !visible.clip.contains(point * self.viewport.density)
        {
            return false;
        }
        self.bounds(entity).contains(point) && self.takes_input(entity)
    }

    /// The action of the button at a point. Of two that overlap, the smaller wins.
    pub fn action_at(&self, point: Vec2) -> Option<Action> {
        let area = |entity| self.bounds(entity).size().element_product() as u32;
        let (_, button) = self
            .buttons
            .iter()
            .filter(|&(entity, _)| self.is_hit(entity, point))
            .max_by_key(|&(entity, _)| std::cmp::Reverse(area(entity)))?;
        Some(button.action)
    }
}
