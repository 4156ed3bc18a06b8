//! The order of a frame, and the states that say what may run.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_tweening::{AnimationSystem, TweeningPlugin};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Input,
    Validate,
    Match,
    Cascade,
    Spawn,
    Tween,
    Feedback,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Until the drawings are ready.
    #[default]
    Loading,
    Welcome,
    Map,
    Level,
    Editor,
}

/// What lies over the screen. Any dialog pauses a level.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialog {
    #[default]
    None,
    /// The card of this level of the campaign.
    Card(usize),
    Pause,
    Result,
    /// Asks before a new game takes the place of one that is worth keeping.
    GiveUp,
    Ways,
    Settings,
    Records,
    Credits,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The only state that takes a move.
    Waiting,
    /// The rules play their next phase.
    Resolving,
    /// Left when the last awaited tween is over.
    Animating,
    #[default]
    Finished,
}

pub fn plugin(app: &mut App) {
    use Stage::*;
    if !app.is_plugin_added::<TweeningPlugin>() {
        app.add_plugins(TweeningPlugin);
    }
    app.init_state::<Screen>()
        .init_state::<Dialog>()
        .init_state::<Turn>()
        .init_resource::<PlacesTaken>();
    app.configure_sets(
        Update,
        (Input, Validate, Match, Cascade, Spawn, Tween, Feedback).chain(),
    );
    app.configure_sets(Update, AnimationSystem::AnimationUpdate.in_set(Tween));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place(Stage, u32);

#[derive(Resource, Default)]
struct PlacesTaken([u32; 7]);

pub trait Staged {
    /// Adds systems to the end of a stage, one after another, so that no order is left open.
    fn add_to<M>(
        &mut self,
        stage: Stage,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl Staged for App {
    fn add_to<M>(
        &mut self,
        stage: Stage,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let taken = &mut self
            .world_mut()
            .resource_mut::<PlacesTaken>()
            .into_inner()
            .0[stage as usize];
        *taken += 1;
        let (place, previous) = (Place(stage, *taken), Place(stage, *taken - 1));
        self.configure_sets(Update, place.in_set(stage).after(previous))
            .add_systems(Update, systems.chain().in_set(place))
    }
}
