//! Tells a program that drives the page where the buttons and cells are, since a canvas has no
//! elements to find.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::inbox::wake;
use crate::game::{board::Geometry, look::Viewport, runtime::page, session::Session, ui::Button};

static IS_ASKED: AtomicBool = AtomicBool::new(false);

pub fn plugin(app: &mut App) {
    let is_asked = || IS_ASKED.swap(false, Ordering::Relaxed);
    app.add_systems(Last, report_layout.run_if(is_asked));
}

/// The answer comes after the next frame.
#[wasm_bindgen]
pub fn inspect() {
    IS_ASKED.store(true, Ordering::Relaxed);
    wake();
}

/// Points are in the canvas's logical pixels.
fn report_layout(
    buttons: Query<(&Button, &UiGlobalTransform)>,
    texts: Query<&Text>,
    session: Option<Res<Session>>,
    geometry: Res<Geometry>,
    viewport: Res<Viewport>,
) {
    let mut middles = BTreeMap::new();
    for (button, place) in &buttons {
        let middle = place.translation / viewport.density;
        middles.insert(format!("{:?}", button.action), middle.to_array());
    }
    let mut cells = BTreeMap::new();
    for (cell, _) in session.iter().flat_map(|session| session.shown.tiles()) {
        cells.insert(cell.to_string(), geometry.point_of(cell).to_array());
    }
    let layout = json!({
        "buttons": middles,
        "cells": cells,
        "texts": Vec::from_iter(texts.iter().map(|text| &text.0)),
        "score": session.as_ref().map(|session| session.settled.standing().score),
        "hint": session.and_then(|session| crate::bots::hint(&session.settled)),
    });
    page::report_layout(&layout.to_string());
}
