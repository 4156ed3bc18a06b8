//! A new screen, or a new world's backdrop, fades in from the colour of the sky.

use bevy::prelude::*;

use crate::game::{
    look::{Scenery, Theme, color},
    schedule::Screen,
    tween::{ease, tween},
};

/// Lies over everything, and is clear except during a fade.
#[derive(Component)]
pub struct FadeOverlay;

pub fn spawn_overlay(mut commands: Commands) {
    let whole_window = Node {
        width: percent(100),
        height: percent(100),
        ..default()
    };
    commands.spawn((FadeOverlay, whole_window, GlobalZIndex(40)));
}

pub fn fade_in_new_screen(
    screen: Res<State<Screen>>,
    scenery: Res<Scenery>,
    theme: Res<Theme>,
    overlay: Single<Entity, With<FadeOverlay>>,
    mut commands: Commands,
) {
    if !screen.is_changed() && !scenery.is_changed() {
        return;
    }
    let sky = color(scenery.top);
    let is_loading = *screen == Screen::Loading;
    let fade = tween(0.0, theme.fade, 1.0, move |progress| {
        let alpha = if is_loading {
            1.0
        } else {
            1.0 - ease(EaseFunction::SineOut, progress)
        };
        BackgroundColor(sky.with_alpha(alpha))
    });
    commands.entity(*overlay).insert(fade);
}
