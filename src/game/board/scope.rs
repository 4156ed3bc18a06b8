//! The resources and entities that the board keeps for as long as a level is on screen.

use bevy::prelude::*;

use super::{
    dealing::UndealtCells, events::Round, particles::ParticleQueue, projection::Shake,
    sprites::SpriteIndex, tray,
};
use crate::game::schedule::Screen;

pub fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Level), close_board);
}

/// Runs in the frame that starts a level. `OnEnter` would be too late for the deal, since the
/// state only becomes [`Screen::Level`] in the frame after.
pub fn open_board(mut commands: Commands) {
    commands.init_resource::<SpriteIndex>();
    commands.init_resource::<UndealtCells>();
    commands.init_resource::<ParticleQueue>();
    commands.init_resource::<Round>();
    commands.spawn((Shake::default(), DespawnOnExit(Screen::Level)));
    commands.spawn((tray::blank_tray(), DespawnOnExit(Screen::Level)));
}

pub fn board_is_closed(index: Option<Res<SpriteIndex>>) -> bool {
    index.is_none()
}

fn close_board(mut commands: Commands) {
    commands.remove_resource::<SpriteIndex>();
    commands.remove_resource::<UndealtCells>();
    commands.remove_resource::<ParticleQueue>();
    commands.remove_resource::<Round>();
}
