//! Menus, dialogs and the HUD, and the ways between them.
//!
//! Each screen and dialog is a function from a `View` of the game to a tree of elements.
//! `rebuild` calls it when it opens, and again when what it shows has changed. `navigation`
//! decides where each button leads.

mod auto_pause;
mod banner;
mod card;
mod choices;
mod clicks;
mod confetti;
mod fade;
mod first_screen;
mod game_over;
mod give_up;
mod hud;
mod hud_tools;
mod map;
mod map_marker;
mod map_pages;
mod menus;
mod navigation;
mod readouts;
mod rebuild;
mod records;
mod result;
mod scenery;
mod settings;
mod starts;
mod view;
mod ways;
mod welcome;

use bevy::prelude::*;

use super::schedule::{Dialog, Screen, Step, Stepped};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<choices::Choices>();
    app.add_step(
        Step::Navigate,
        (navigation::navigate, clicks::play_button_sounds),
    );
    app.add_systems(Startup, fade::spawn_overlay);
    app.add_step(
        Step::BuildScreens,
        (
            rebuild::build_screen.run_if(not(rebuild::is_closing::<Screen>)),
            rebuild::build_dialog.run_if(not(rebuild::is_closing::<Dialog>)),
            fade::fade_in_new_screen,
        ),
    );
    app.add_plugins((
        auto_pause::plugin,
        banner::plugin,
        first_screen::plugin,
        game_over::plugin,
        readouts::plugin,
        scenery::plugin,
    ));
}
