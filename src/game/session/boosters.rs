//! Which boosters a game allows, and what they cost.

use super::{Session, Tutorial};
use crate::{
    game::player::{Booster, Profile, WayToPlay},
    rules::{Ending, Journal, Move},
};

impl Session {
    /// Boosters cost nothing in a designer's trial, or when a tutorial asks for one.
    pub fn is_free(&self, booster: Booster, tutorial: &Tutorial) -> bool {
        let taught = tutorial.taught_move(&self.settled);
        self.has_endless_boosters() || taught.and_then(Booster::of) == Some(booster)
    }

    /// A replay uses whatever its game used.
    fn has_endless_boosters(&self) -> bool {
        matches!(self.way, WayToPlay::Trial | WayToPlay::Watch)
    }

    /// Whether the player has the booster, or needs none, and this game allows it.
    pub fn can_use(&self, booster: Booster, tutorial: &Tutorial, profile: &Profile) -> bool {
        self.is_free(booster, tutorial)
            || (self.way.offers_boosters() && profile.stock(booster) > 0)
    }

    /// More of whichever limit ran out, or else of the level's first.
    pub fn extra(&self) -> Option<Move> {
        let standing = self.settled.standing();
        let mv = if standing.moves_left.is_some() && standing.ending != Some(Ending::OutOfTime) {
            Move::ExtraMoves
        } else {
            Move::ExtraTime
        };
        self.settled
            .clone()
            .begin(mv, &mut Journal::default())
            .ok()?;
        Some(mv)
    }

    /// The move that would bring a lost game back, if the player has the booster for it.
    pub fn offer(&self, profile: &Profile) -> Option<Move> {
        // A tutorial ends with its game, so only a trial plays on for free.
        let can_pay = self.has_endless_boosters() || profile.stock(Booster::Extra) > 0;
        let is_open = !self.is_playing() && self.way.offers_boosters() && can_pay;
        if is_open { self.extra() } else { None }
    }
}
