//! What a button asks for.

use bevy::prelude::Message;

use crate::game::{
    save::{Booster, Setting},
    schedule::Dialog,
    session::Way,
};

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The level in play, or else the next one of the campaign.
    Continue,
    /// The map, or wherever leaving a level leads.
    Home,
    MapPage(usize),
    Open(Dialog),
    Back,
    Quit,
    Change(Setting),
    /// Choose or drop a starting booster.
    Pack(Booster),
    Play(usize),
    Begin(Way),
    Again,
    Watch,
    /// The two answers to [`Dialog::GiveUp`].
    GiveUp,
    KeepPlaying,
    Use(Booster),
    Undo,
    Hint,
    NextLesson,
    SkipTutorial,
    SkipFinale,
}
