//! One level inside another app, which listens to what happens: `cargo run --example embedded`.

use bevy::prelude::*;
use sugarfall::{
    game::{Launch, SugarfallPlugin, session::Happened},
    level::{Level, Report},
    rules::Assist,
};

const LEVEL: &str = r#"(name: "Coffee break", size: (7, 7), moves: 12, goals: [Collect(Red, 20)])"#;

fn main() -> Result<(), Report> {
    let launch = Launch::Level {
        level: Level::parse("break.ron", LEVEL)?.into(),
        file: None,
        seed: None,
        assist: Assist::OFF,
    };
    App::new()
        .add_plugins((
            DefaultPlugins,
            SugarfallPlugin {
                launch,
                home: None,
                events: None,
            },
        ))
        .add_systems(PostUpdate, reward)
        .run();
    Ok(())
}

fn reward(mut events: MessageReader<Happened>) {
    for event in events.read() {
        if let Happened::End { stars, .. } = event {
            println!("The host app pays {} coins.", 10 * stars);
        }
    }
}
