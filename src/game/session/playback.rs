//! Watching a replay.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::Resource;

use super::WholeGame;
use crate::level::{Replay, Step};

/// It exists while the session is a replay being watched.
#[derive(Resource)]
pub struct Playback {
    /// The steps that are still to be shown.
    pub(super) steps: VecDeque<Arc<Step>>,
    /// The game that the replay is of, if that still has an offer open to come back to.
    pub interrupted: Option<WholeGame>,
}

impl Playback {
    pub(super) fn new(replay: &Replay, interrupted: Option<WholeGame>) -> Self {
        Self {
            steps: replay.steps.iter().cloned().collect(),
            interrupted,
        }
    }
}
