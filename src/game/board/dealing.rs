//! Shows a whole new position. A new level comes in a wave from the top left, and each cell gets
//! its entities as the wave reaches it, which spreads the spawning over many frames.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    animator::{Animator, Pacing, Timing},
    geometry::centre_of,
    sprites::Sprites,
};
use crate::{
    game::{
        messages::Sound,
        schedule::{Step, Stepped},
        session::Session,
        tween::ease,
    },
    rules::{Cell, Tile},
};

/// The share of the wave's time that one cell takes to grow.
const GROWING_SHARE: f32 = 0.6;
/// The scale that tiles grow from after an undo or a skip.
const RESTORED_SCALE: f32 = 0.75;

struct UndealtCell {
    cell: Cell,
    tile: Tile,
    seconds_left: f32,
}

/// The cells that the wave has yet to reach.
#[derive(Resource, Default)]
pub struct UndealtCells(Vec<UndealtCell>);

pub fn plugin(app: &mut App) {
    app.add_step(Step::DealCells, advance_wave.run_if(any_undealt));
}

fn any_undealt(undealt: Option<Res<UndealtCells>>) -> bool {
    undealt.is_some_and(|undealt| !undealt.0.is_empty())
}

fn advance_wave(mut dealer: Dealer, time: Res<Time>) {
    let seconds = dealer.animator.theme.deal * GROWING_SHARE;
    for mut undealt in std::mem::take(&mut dealer.undealt.0) {
        undealt.seconds_left -= time.delta_secs();
        if undealt.seconds_left <= 0.0 {
            dealer.grow_tile(undealt.cell, &undealt.tile, 0.0, seconds);
        } else {
            dealer.undealt.0.push(undealt);
        }
    }
}

/// Puts the session's position on an empty board.
#[derive(SystemParam)]
pub struct Dealer<'w, 's> {
    animator: Animator<'w, 's>,
    sprites: Sprites<'w>,
    undealt: ResMut<'w, UndealtCells>,
    session: Res<'w, Session>,
}

impl Dealer<'_, '_> {
    /// Despawns these entities, and forgets the last position.
    pub fn clear(&mut self, on_board: impl IntoIterator<Item = Entity>) {
        for entity in on_board {
            self.animator.commands.entity(entity).despawn();
        }
        self.sprites.forget_all();
        self.undealt.0.clear();
    }

    /// Starts the wave that opens a level.
    pub fn deal_in_a_wave(&mut self) {
        let setup = self.session.level.setup();
        let seconds = self.animator.theme.deal;
        let seconds_per_diagonal =
            seconds / self.animator.speed() / f32::from(setup.width + setup.height);
        for (cell, tile) in self.session.shown.tiles() {
            self.undealt.0.push(UndealtCell {
                cell,
                tile,
                seconds_left: seconds_per_diagonal * centre_of(cell).element_sum(),
            });
        }
        // The turn waits for the wave, even while that crosses nothing but holes.
        self.animator.hold_turn(Timing::now(seconds));
        self.animator.play_sound(Sound::Start, 0.0);
    }

    /// Shows every cell at once, after an undo or a skip.
    pub fn restore_at_once(&mut self) {
        let seconds = self.animator.theme.deal / 2.0;
        let tiles: Vec<_> = self.session.shown.tiles().collect();
        for (cell, tile) in tiles {
            self.grow_tile(cell, &tile, RESTORED_SCALE, seconds);
        }
        self.animator.play_sound(Sound::Undo, 0.0);
    }

    fn grow_tile(&mut self, cell: Cell, tile: &Tile, first_scale: f32, seconds: f32) {
        let commands = &mut self.animator.commands;
        for (entity, layer) in self.sprites.spawn_tile(commands, cell, tile) {
            let rest = self.sprites.resting_pose(cell, layer);
            let grow = move |t| rest.scaled(first_scale.lerp(1.0, ease(EaseFunction::BackOut, t)));
            self.animator
                .animate(entity, Pacing::HoldsTurn, Timing::now(seconds), grow);
        }
    }
}
