//! The confetti that falls over a result worth celebrating.

use bevy::prelude::*;
use rand::random_range;

use super::view::View;
use crate::{
    art::{Icon, Rgb},
    game::{
        look::color,
        session::{Outcome, Session},
        ui::Element,
    },
    rules::Color as CandyColor,
};

const PIECES: usize = 60;
const COLORS: usize = 8;
/// Units above the window that a piece starts, and below it that it ends.
const OFF_SCREEN: f32 = 40.0;

/// There is none without a star or a record, or for a player who wants less motion.
pub fn confetti(view: &View, session: &Session, outcome: &Outcome) -> Vec<Element> {
    let is_earned = session.stars() > 0 || outcome.is_record;
    if !is_earned || view.profile.settings.reduced_motion {
        return Vec::new();
    }
    let colors = CandyColor::all().take(COLORS).cycle().take(PIECES);
    colors.map(|candy| piece(view, candy)).collect()
}

fn piece(view: &View, candy: CandyColor) -> Element {
    let room = view.viewport.room();
    let sway: f32 = random_range(10.0..40.0);
    let spin: f32 = random_range(-14.0..14.0);
    let size = random_range(16.0..28.0);
    let left = random_range(0.0..=room.x);
    let delay = random_range(0.0..1.2);
    let seconds = random_range(1.6..2.8);

    let flutter = move |progress: f32| {
        let across = sway * (progress * 9.0 + spin).sin();
        // It gathers speed as it falls.
        let down = (room.y + 2.0 * OFF_SCREEN) * progress * (0.6 + 0.4 * progress);
        // Squashing it makes it seem to tumble.
        let squash = 0.6 + 0.4 * (progress * 20.0 + spin).cos();
        UiTransform {
            translation: Val2::px(across, down),
            rotation: Rot2::radians(spin * progress),
            scale: Vec2::new(1.0, squash),
        }
    };
    view.tinted_icon(Icon::FxConfetti, size, color(Rgb::of(candy)))
        .at(left, -OFF_SCREEN)
        .animated(delay, seconds, flutter)
}
