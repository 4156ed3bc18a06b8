//! What the page tells the game between frames.

use std::sync::{Mutex, OnceLock, PoisonError};

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::{
    art::OwnFont,
    game::{
        input::Intent,
        messages::Navigation,
        runtime::{SafeArea, Waker},
        schedule::Dialog,
    },
};

enum News {
    Back,
    SafeArea(SafeArea),
}

static INBOX: Mutex<Vec<News>> = Mutex::new(Vec::new());
static WAKER: OnceLock<Waker> = OnceLock::new();

pub fn plugin(app: &mut App) {
    WAKER.get_or_init(|| app.world().resource::<Waker>().clone());
    app.add_systems(First, read_news);
}

/// Asks for a frame.
#[wasm_bindgen]
pub fn wake() {
    if let Some(waker) = WAKER.get() {
        waker.wake();
    }
}

/// The player pressed the browser's Back.
#[wasm_bindgen(js_name = goBack)]
pub fn go_back() {
    post(News::Back);
}

/// The margins are in the canvas's pixels.
#[wasm_bindgen(js_name = setSafeArea)]
pub fn set_safe_area(left: f32, top: f32, right: f32, bottom: f32) {
    post(News::SafeArea(SafeArea([left, top, right, bottom])));
}

/// The font for Chinese is most of a megabyte, so it follows the program.
#[wasm_bindgen(js_name = addChineseFont)]
pub fn add_chinese_font(file: Vec<u8>) {
    OwnFont::Chinese.supply(file.leak());
    wake();
}

fn post(news: News) {
    INBOX
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(news);
    wake();
}

fn read_news(
    dialog: Res<State<Dialog>>,
    mut intents: MessageWriter<Intent>,
    mut safe_area: ResMut<SafeArea>,
) {
    let mut inbox = INBOX.lock().unwrap_or_else(PoisonError::into_inner);
    for news in inbox.drain(..) {
        match news {
            News::Back => {
                // Escape goes to and fro between a level and its pause, but Back must lead out.
                let navigation = match dialog.get() {
                    Dialog::Pause => Navigation::Home,
                    _ => Navigation::Back,
                };
                intents.write(Intent::Shortcut(navigation.into()));
            }
            News::SafeArea(margins) => {
                safe_area.set_if_neq(margins);
            }
        }
    }
}
