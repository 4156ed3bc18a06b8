//! What the launchers in `mobile/` call.

use std::{
    path::PathBuf,
    sync::{Mutex, OnceLock, PoisonError},
};

use bevy::prelude::*;

use super::{SugarfallPlugin, windowed_app};
use crate::game::{
    launch::Launch,
    runtime::{SafeArea, Waker, next_launcher_request},
};

/// What the launcher last reported, from a thread of its own.
static SAFE_AREA: Mutex<SafeArea> = Mutex::new(SafeArea([0.0; 4]));
/// The engine makes no frame for a change of the safe area alone.
static WAKER: OnceLock<Waker> = OnceLock::new();

/// Blocks until the game has a request. A launcher loops on it in a thread of its own.
#[unsafe(no_mangle)]
pub extern "C" fn sugarfall_next_request() -> i32 {
    next_launcher_request() as i32
}

/// The margins are in physical pixels.
#[unsafe(no_mangle)]
pub extern "C" fn sugarfall_set_safe_area(left: f32, top: f32, right: f32, bottom: f32) {
    *SAFE_AREA.lock().unwrap_or_else(PoisonError::into_inner) =
        SafeArea([left, top, right, bottom]);
    if let Some(waker) = WAKER.get() {
        waker.wake();
    }
}

fn follow_safe_area(mut safe_area: ResMut<SafeArea>) {
    safe_area.set_if_neq(*SAFE_AREA.lock().unwrap_or_else(PoisonError::into_inner));
}

/// The game, with its saves in this folder.
pub fn phone_app(home: Option<PathBuf>) -> App {
    let launch = Launch::built_in().expect("the built-in campaign is valid");
    let game = SugarfallPlugin {
        launch,
        home,
        events: None,
    };
    let mut app = windowed_app(game).expect("only a desktop is checked for a display and a GPU");
    WAKER.get_or_init(|| app.world().resource::<Waker>().clone());
    app.add_systems(First, follow_safe_area);
    app
}

/// On iOS the platform's data folder is inside the app's own container.
#[cfg(target_os = "ios")]
#[unsafe(no_mangle)]
extern "C" fn sugarfall_main() {
    phone_app(crate::game::storage::default_home()).run();
}
