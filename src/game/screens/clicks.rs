//! The sound that a button makes.

use bevy::prelude::*;

use crate::game::messages::{Cue, LevelCommand, Navigation, Sound};

pub fn play_button_sounds(
    mut navigations: MessageReader<Navigation>,
    mut level_commands: MessageReader<LevelCommand>,
    mut cues: MessageWriter<Cue>,
) {
    for navigation in navigations.read() {
        let sound = match navigation {
            Navigation::Back => Sound::Back,
            _ => Sound::Button,
        };
        cues.write(sound.into());
    }
    for command in level_commands.read() {
        match command {
            LevelCommand::NextLesson | LevelCommand::SkipTutorial | LevelCommand::SkipFinale => {
                cues.write(Sound::Button.into());
            }
            // These have sounds of their own.
            LevelCommand::Use(_) | LevelCommand::Undo | LevelCommand::Hint => {}
        }
    }
}
