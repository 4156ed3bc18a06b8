//! What the player is in the middle of doing on the board, and the boosters' buttons.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{Attempt, BoardChange, Cue, LevelCommand, Sound},
        player::{Booster, Profile, WayToPlay},
        schedule::Dialog,
        session::InPlay,
        ui::Focus,
    },
    rules::{Cell, Move},
};

/// It exists on every screen, since the menus read it too.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The first cell of a swap.
    pub selected: Option<Cell>,
    /// Where the keyboard or gamepad is.
    pub cursor: Option<Cell>,
    /// The cell under the pointer, or the cursor's.
    pub pointed: Option<Cell>,
    /// The hammer or the hand, waiting for its cells.
    pub armed: Option<Booster>,
    pub(super) press: Option<Press>,
    /// The pointer went down during a tip, which it closes if it lifts without making a move.
    pub(super) closes_tip: bool,
}

/// The pointer is down on a cell, and has made no move yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Press {
    pub cell: Cell,
    pub point: Vec2,
    /// Whether the cell was selected before this press.
    pub was_selected: bool,
}

/// Drops a half-made move when the board changes under it, or a dialog opens or closes.
pub fn forget_on_change(
    mut changes: MessageReader<BoardChange>,
    mut controls: ResMut<Controls>,
    dialog: Res<State<Dialog>>,
) {
    if BoardChange::any_visible(&mut changes) || dialog.is_changed() {
        controls.selected = None;
        controls.armed = None;
        controls.closes_tip = false;
    }
    if dialog.is_changed() {
        controls.press = None;
    }
}

pub fn use_boosters(
    mut commands: MessageReader<LevelCommand>,
    mut controls: ResMut<Controls>,
    game: InPlay,
    profile: Res<Profile>,
    mut focus: ResMut<Focus>,
    mut attempts: MessageWriter<Attempt>,
    mut cues: MessageWriter<Cue>,
) {
    let session = &game.session;
    for command in commands.read() {
        let &LevelCommand::Use(booster) = command else {
            continue;
        };
        focus.button = None;
        if !session.can_use(booster, &game.tutorial, &profile) || session.way == WayToPlay::Watch {
            cues.write(Sound::Refuse.into());
            continue;
        }
        cues.write(Sound::Booster.into());
        match booster {
            Booster::Shuffle => {
                attempts.write(Attempt(Move::Shuffle));
            }
            Booster::Extra => {
                if let Some(mv) = session.extra() {
                    attempts.write(Attempt(mv));
                }
            }
            _ => {
                let was_armed = controls.armed == Some(booster);
                controls.armed = if was_armed { None } else { Some(booster) };
                controls.selected = None;
            }
        }
    }
}
