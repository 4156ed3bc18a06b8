//! What the menus remember from one press to the next.

use bevy::prelude::*;

use super::give_up::GiveUpQuestion;
use crate::game::player::Booster;

/// What the player has picked in the menus.
#[derive(Resource, Default)]
pub struct Choices {
    pub map_page: usize,
    /// The boosters to start with, chosen on a level's card.
    pub starters: Vec<Booster>,
    /// What `Dialog::GiveUp` is asking.
    pub question: Option<GiveUpQuestion>,
}
