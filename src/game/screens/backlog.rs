//! What is out of date on the screen, and whose turn it is to be built.
//!
//! Dealing a board, clearing a screen, building one and building a dialog get a frame each.

use std::sync::Arc;

use bevy::prelude::*;

use super::{ScreenRoot, View};
use crate::{
    game::{
        messages::BoardChange,
        player::{Booster, Settings},
        schedule::{Dialog, Screen},
        ui::InDialog,
    },
    level::Lesson,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Build {
    /// It is on show, and something in it has changed.
    Again,
    Fresh,
}

#[derive(Resource, Default)]
pub struct Backlog {
    screen: Option<Build>,
    dialog: Option<Build>,
    /// This frame has had its share of work.
    is_spent: bool,
}

impl Backlog {
    pub fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    pub fn take_screen(&mut self) -> Option<Build> {
        self.screen
            .take_if(|_| !std::mem::replace(&mut self.is_spent, true))
    }

    pub fn take_dialog(&mut self) -> Option<Build> {
        self.dialog.take_if(|_| !self.is_spent)
    }
}

/// What a screen is built from; the HUD's figures change in place.
#[derive(PartialEq)]
pub enum Subject {
    Hud {
        level: usize,
        lesson: Option<Lesson>,
        armed: Option<Booster>,
        stock: [u32; 4],
    },
    MapPage(usize),
}

impl View<'_> {
    fn subject(&self, screen: Screen) -> Option<Subject> {
        match (screen, &self.session) {
            (Screen::Level, Some(session)) => Some(Subject::Hud {
                level: Arc::as_ptr(&session.level).addr(),
                lesson: session.lesson().cloned(),
                armed: self.controls.armed,
                stock: Booster::IN_PLAY.map(|booster| self.profile.stock(booster)),
            }),
            (Screen::Map, _) => Some(Subject::MapPage(self.choices.map_page)),
            _ => None,
        }
    }
}

pub fn take_stock(
    (view, mut backlog): (View, ResMut<Backlog>),
    (screen, next_screen, dialog): (
        Res<State<Screen>>,
        Res<NextState<Screen>>,
        Res<State<Dialog>>,
    ),
    (screens, dialogs): (
        Query<Entity, With<ScreenRoot>>,
        Query<Entity, With<InDialog>>,
    ),
    (mut beats, mut commands): (MessageReader<BoardChange>, Commands),
    (mut subject, mut settings): (Local<Option<Subject>>, Local<Settings>),
) {
    let is_dealing = beats
        .read()
        .filter(|beat| matches!(beat, BoardChange::Reset { dealt: true }))
        .count()
        > 0;
    let looks_different = view.viewport.is_changed()
        || view.locale.is_changed()
        || view.scenery.is_changed()
        || view.levels.is_changed();
    let new_subject = std::mem::replace(&mut *subject, view.subject(**screen)) != *subject;
    let new_settings = std::mem::replace(&mut *settings, view.profile.settings) != *settings;

    let needed = |is_new: bool, is_stale: bool| {
        is_new
            .then_some(Build::Fresh)
            .or(is_stale.then_some(Build::Again))
    };
    backlog.screen = backlog.screen.max(needed(
        screen.is_changed(),
        looks_different || new_subject || is_dealing,
    ));
    backlog.dialog = backlog.dialog.max(needed(
        dialog.is_changed(),
        looks_different || new_settings || view.choices.is_changed(),
    ));

    let is_leaving = matches!(*next_screen, NextState::PendingIfNeq(next) if next != **screen);
    backlog.is_spent = is_dealing || is_leaving || (screen.is_changed() && !screens.is_empty());
    let gone = screens
        .iter()
        .filter(|_| screen.is_changed())
        .chain(dialogs.iter().filter(|_| dialog.is_changed()));
    gone.for_each(|root| commands.entity(root).despawn());
}
