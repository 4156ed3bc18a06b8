//! Which world's backdrop is behind the map, and behind a level.

use bevy::prelude::*;

use super::{choices::Choices, map_pages::pages};
use crate::{
    art::Palette,
    game::{
        launch::Levels,
        look::Scenery,
        player::WayToPlay,
        schedule::{Screen, Step, Stepped},
        session::Session,
    },
};

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::ChooseScenery,
        (
            follow_map_page.run_if(in_state(Screen::Map)),
            follow_level.run_if(resource_exists::<Session>),
        ),
    );
}

fn follow_map_page(choices: Res<Choices>, levels: Res<Levels>, mut scenery: ResMut<Scenery>) {
    let page = pages(&levels).nth(choices.map_page);
    let world = page.and_then(|page| levels.world_of(page.start));
    let theme = world.map_or("", |world| &world.theme);
    scenery.set_if_neq(Scenery(Palette::named(theme)));
}

/// A level that is in no world keeps the backdrop that is there.
fn follow_level(session: Res<Session>, levels: Res<Levels>, mut scenery: ResMut<Scenery>) {
    let theme = match session.way {
        WayToPlay::ClassicPop { .. } => "galaxy",
        WayToPlay::ClassicCross { .. } => "lagoon",
        WayToPlay::Blitz => "factory",
        _ => {
            let index = levels.index_of(&session.level.id);
            let Some(world) = index.and_then(|index| levels.world_of(index)) else {
                return;
            };
            &world.theme
        }
    };
    scenery.set_if_neq(Scenery(Palette::named(theme)));
}
