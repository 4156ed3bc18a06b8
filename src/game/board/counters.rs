//! Where the HUD's goal counters are, for what is collected to fly to.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::geometry::Geometry;
use crate::{
    game::{look::Viewport, session::Session},
    rules::Goal,
};

/// The node that counts the level's goal of this index.
#[derive(Component)]
pub struct GoalCounter(pub usize);

/// A goal that still wants something.
pub struct UnmetGoal {
    pub goal: Goal,
    /// Where its counter is, in the board's columns and rows.
    pub counter: Vec2,
}

#[derive(SystemParam)]
pub struct GoalCounters<'w, 's> {
    nodes: Query<'w, 's, (&'static GoalCounter, &'static UiGlobalTransform)>,
    session: Res<'w, Session>,
    geometry: Res<'w, Geometry>,
    viewport: Res<'w, Viewport>,
}

impl GoalCounters<'_, '_> {
    pub fn unmet_goals(&self) -> Vec<UnmetGoal> {
        let all_progress = self.session.shown.progress();
        let mut unmet = Vec::new();
        for (&GoalCounter(index), transform) in &self.nodes {
            if let Some(progress) = all_progress.get(index)
                && progress.missing > 0
            {
                let point = transform.translation / self.viewport.density;
                unmet.push(UnmetGoal {
                    goal: progress.goal,
                    counter: self.geometry.to_board(point),
                });
            }
        }
        unmet
    }
}
