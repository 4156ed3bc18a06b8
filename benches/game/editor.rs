//! The editor's frames, with no window, while its bots play.

use std::{fs, path::Path};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use sugarfall::game::{Launch, SugarfallPlugin, headless_app};

use crate::{
    frames::{loaded, paced_frame},
    report,
};

/// The middle of the canvas in a window of the default size.
const CANVAS: Vec2 = Vec2::new(550.0, 325.0);

/// As winit does, by itself and among the window's events.
fn send(app: &mut App, event: impl Message + Clone + Into<WindowEvent>) {
    app.world_mut()
        .write_message::<WindowEvent>(event.clone().into());
    app.world_mut().write_message(event);
}

fn paint(file: &Path, side: usize) {
    let rows = vec!["j".repeat(side); side];
    let text = format!(
        "(moves: 30, goals: [Clear(Jelly)], board: {rows:#?}, legend: {{'j': [Jelly(1)]}})"
    );
    fs::write(file, &text).unwrap();
    let launch = Launch::Editor {
        file: file.into(),
        text: Some(text.clone()),
    };
    let app = &mut loaded(headless_app(
        SugarfallPlugin {
            launch,
            home: None,
            events: None,
        },
        1280,
        720,
    ));
    let window = app
        .world_mut()
        .query_filtered::<Entity, With<PrimaryWindow>>()
        .single(app.world())
        .unwrap();
    for _ in 0..10 {
        paced_frame(app);
    }
    report(
        &format!("the editor at rest, {side}×{side}"),
        (0..100).map(|_| paced_frame(app)).collect(),
    );

    // The first brush wipes the Jelly away, here along a spiral.
    let stroke = (0..200).map(|step| {
        let position = CANVAS + Vec2::from_angle(step as f32 / 8.0) * step as f32;
        send(
            app,
            CursorMoved {
                window,
                position,
                delta: None,
            },
        );
        if step == 1 {
            send(
                app,
                MouseButtonInput {
                    button: MouseButton::Left,
                    state: ButtonState::Pressed,
                    window,
                },
            );
        }
        paced_frame(app)
    });
    report(
        &format!("painting in the editor, {side}×{side}"),
        stroke.collect(),
    );
    for (key_code, logical_key) in [
        (KeyCode::ControlLeft, Key::Control),
        (KeyCode::KeyS, Key::Character("s".into())),
    ] {
        let state = ButtonState::Pressed;
        send(
            app,
            KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat: false,
                window,
            },
        );
        paced_frame(app);
    }
    assert_ne!(
        fs::read_to_string(file).unwrap(),
        text,
        "nothing was painted"
    );
}

pub fn measure() {
    let folder = tempfile::tempdir().unwrap();
    for side in [9, 26] {
        paint(&folder.path().join("level.ron"), side);
    }
}
