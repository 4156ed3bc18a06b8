//! The game in a browser: what the page in `web/page` calls, and what it is told.

mod inbox;
mod inspection;
mod reports;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::{SugarfallPlugin, windowed_app};
use crate::{
    art::OwnFont,
    game::{
        launch::Launch,
        locale::Locale,
        messages::{Notice, Trouble},
        schedule::{Screen, Step, Stepped},
    },
    level::Link,
};

/// What the keys of the game's entries begin with, in the browser's storage.
const HOME: &str = "sugarfall";

/// Starts the game, on the level in the address's fragment if there is one, and returns at once.
/// The size is the canvas's, in logical pixels.
///
/// The result is whether the player's language needs the font that the page has yet to add.
#[wasm_bindgen]
pub fn start(fragment: &str, width: f32, height: f32) -> bool {
    let link = Link::from_fragment(fragment);
    let launch = match &link {
        Ok(Some(link)) => Launch::Link(link.clone()),
        _ => Launch::built_in().expect("the built-in campaign is valid"),
    };
    let game = SugarfallPlugin {
        launch,
        home: Some(HOME.into()),
        events: None,
    };
    let mut app = windowed_app(game).expect("only a desktop is checked for a display and a GPU");
    set_first_size(app.world_mut(), width, height);
    app.add_plugins((inbox::plugin, inspection::plugin));
    app.add_step(Step::ManageWindow, reports::systems());
    if let Err(error) = link {
        let notice = Notice::Trouble(Trouble::from(error));
        app.add_systems(
            OnExit(Screen::Loading),
            move |mut notices: MessageWriter<Notice>| {
                notices.write(notice);
            },
        );
    }

    let language = app.world().resource::<Locale>().say("language-name");
    let needs_font = !language.chars().all(|letter| OwnFont::Latin.has(letter));
    app.run();
    needs_font
}

/// The engine learns the canvas's size only after its first frames, which would be drawn for nothing.
fn set_first_size(world: &mut World, width: f32, height: f32) {
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.resolution.set(width, height);
    }
}
