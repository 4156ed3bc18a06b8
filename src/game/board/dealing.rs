//! A whole position taking its place. A new one comes in a wave, and each cell gets its entities as the wave reaches it.

use bevy::prelude::*;

use super::{Cast, cast::Stagehand, geometry::place};
use crate::{
    art::piece_scale,
    game::{
        messages::Sound,
        schedule::{Step, Stepped},
        tween::ease,
    },
    rules::{Cell, Tile},
};

/// The part of the wave's time that one cell takes to grow.
const GROWING: f32 = 0.6;

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::DealCells,
        roll_wave.run_if(|cast: Res<Cast>| !cast.undealt.is_empty()),
    );
}

fn roll_wave(mut hand: Stagehand, time: Res<Time>) {
    hand.cast
        .undealt
        .iter_mut()
        .for_each(|(wait, ..)| *wait -= time.delta_secs());
    let reached: Vec<_> = hand
        .cast
        .undealt
        .extract_if(.., |&mut (wait, ..)| wait <= 0.0)
        .collect();
    reached
        .into_iter()
        .for_each(|(_, cell, tile)| hand.grow(cell, &tile, 0.0, hand.theme.deal * GROWING));
}

impl Stagehand<'_, '_> {
    /// `dealt` for a new level; any other position is there at once.
    pub fn deal(&mut self, dealt: bool) {
        let (setup, seconds) = (self.session.level.setup(), self.theme.deal);
        *self.cast = Cast {
            piece_scale: piece_scale(setup),
            ..default()
        };

        let tiles: Vec<_> = self.session.shown.tiles().collect();
        if dealt {
            let step = seconds / self.speed() / f32::from(setup.width + setup.height);
            self.cast.undealt = tiles
                .into_iter()
                .map(|(cell, tile)| (step * place(cell).element_sum(), cell, tile))
                .collect();
            // The turn waits for the wave, also while that crosses nothing but holes.
            self.hold_turn((0.0, seconds));
        } else {
            tiles
                .into_iter()
                .for_each(|(cell, tile)| self.grow(cell, &tile, 0.75, seconds / 2.0));
        }
        self.cue(if dealt { Sound::Start } else { Sound::Undo }, 0.0);
    }

    fn grow(&mut self, cell: Cell, tile: &Tile, from: f32, seconds: f32) {
        for (entity, layer) in self.show_tile(cell, tile) {
            let rest = self.rest(cell, layer);
            self.animate(entity, true, (0.0, seconds), move |t| {
                rest.scaled(from.lerp(1.0, ease(EaseFunction::BackOut, t)))
            });
        }
    }
}
