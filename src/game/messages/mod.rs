//! What the features say to each other, so that none has to know who listens.

mod action;
mod board;
mod cue;
mod happened;
mod notice;

pub use action::{Action, Errand, LevelCommand, Navigation};
use bevy::prelude::*;
pub use board::{Attempt, BoardChange};
pub use cue::{Cue, Sound};
pub use happened::Happened;
pub use notice::{Done, Notice, Trouble};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Attempt>()
        .add_message::<BoardChange>()
        .add_message::<Cue>()
        .add_message::<Happened>()
        .add_message::<Notice>();
    app.add_plugins(action::plugin);
}
