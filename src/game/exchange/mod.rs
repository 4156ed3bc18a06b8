//! What leaves the game and comes into it by the player's hand: a file of their progress, and a
//! link to a game.

#[cfg(web)]
mod browser;
mod courier;
#[cfg(desktop)]
mod desktop;
mod errands;

use bevy::prelude::*;
pub use courier::{Answer, Courier, Exchange, Reply};

use super::schedule::{Step, Stepped};

pub(super) fn plugin(app: &mut App) {
    // A game with no window is a test or a benchmark, and opens no dialog.
    #[cfg(not(phone))]
    if app.is_plugin_added::<bevy::winit::WinitPlugin>() {
        #[cfg(desktop)]
        let courier = desktop::Desktop::default();
        #[cfg(web)]
        let courier = browser::Browser;
        app.insert_resource(Exchange::new(courier));
    }
    app.add_step(
        Step::Exchange,
        (errands::send, errands::receive).run_if(resource_exists::<Exchange>),
    );
}
