//! What follows the loading screen, once there are pictures to draw it with.

use bevy::prelude::*;

use crate::game::{
    launch::Launch,
    look::Pictures,
    schedule::{Screen, Step, Stepped},
    session::Start,
};

pub fn plugin(app: &mut App) {
    app.add_step(
        Step::OpenFirstScreen,
        open_first_screen.run_if(has_pictures.and_then(run_once)),
    );
}

fn has_pictures(pictures: Res<Pictures>) -> bool {
    pictures.cell > 0
}

fn open_first_screen(
    launch: Res<Launch>,
    mut starts: MessageWriter<Start>,
    mut commands: Commands,
) {
    match &*launch {
        Launch::Campaign { .. } => commands.set_state_if_neq(Screen::Welcome),
        Launch::Level {
            level,
            seed,
            assist,
            ..
        } => {
            starts.write(Start::Trial {
                level: level.clone(),
                seed: *seed,
                assist: *assist,
            });
        }
        Launch::Link(link) => {
            starts.write(Start::Link(link.clone()));
        }
        Launch::Replay(replay) => {
            starts.write(Start::Watch(replay.clone()));
        }
        #[cfg(desktop)]
        Launch::Editor { .. } => commands.set_state_if_neq(Screen::Editor),
    }
}
