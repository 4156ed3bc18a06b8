//! What a screen or a dialog is built from.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::choices::Choices;
use crate::game::{
    board::Controls,
    exchange::Exchange,
    launch::Launch,
    session::{History, Outcome, Session, Tutorial},
    ui::Widgets,
};

/// All that a screen may show, and the widgets to show it with.
#[derive(SystemParam, Deref)]
pub struct View<'w> {
    #[deref]
    widgets: Widgets<'w>,
    pub launch: Res<'w, Launch>,
    pub choices: Res<'w, Choices>,
    pub session: Option<Res<'w, Session>>,
    pub history: Option<Res<'w, History>>,
    pub tutorial: Option<Res<'w, Tutorial>>,
    pub outcome: Option<Res<'w, Outcome>>,
    pub exchange: Option<Res<'w, Exchange>>,
    pub controls: Res<'w, Controls>,
}
