//! The board, the buttons and the text fit any window.

use bevy::{prelude::*, text::FontAtlasSet};
use sugarfall::game::{SafeArea, board::Geometry, messages::Navigation};

use crate::harness::Harness;

#[test]
fn rotation_and_notches_keep_everything_within_reach() {
    let mut harness = Harness::level("(mode: Cross, size: (20, 12), moves: 9, counts: {Red: 30})");
    for (size, notch) in [
        (Vec2::new(360.0, 640.0), [0.0; 4]),
        (Vec2::new(844.0, 390.0), [47.0, 0.0, 47.0, 21.0]),
        (Vec2::new(390.0, 844.0), [0.0, 47.0, 0.0, 34.0]),
    ] {
        harness.app.insert_resource(SafeArea(notch));
        harness.resize(size.x, size.y);
        harness.frames(4);
        let safe = Rect::new(notch[0], notch[1], size.x - notch[2], size.y - notch[3]);
        let geometry = *harness.get::<Geometry>();
        assert_eq!(geometry.turned, size.x < size.y);
        for corner in [Vec2::splat(-0.5), geometry.size - 0.5] {
            assert!(safe.contains(geometry.to_window(corner)), "{size}");
        }
        let buttons = harness.buttons();
        assert!(!buttons.is_empty());
        for (action, bounds) in buttons {
            assert_eq!(safe.intersect(bounds), bounds, "{size}: {action:?}");
            assert!(bounds.size().min_element() >= 44.0, "{size}: {action:?}");
        }
        harness.play(harness.session().shown.legal_moves()[0]);
    }
    assert_eq!(harness.session().shown.standing().moves_left, Some(6));
}

#[test]
fn resizing_leaves_no_glyphs_behind() {
    let mut harness = Harness::level("(size: (6, 6), moves: 9)");
    let mut sizes_kept = |width| {
        harness.resize(width, 2.0 * width);
        harness.frames(10);
        harness.get::<FontAtlasSet>().len()
    };
    let first = sizes_kept(400.0);
    assert!(first > 0);
    assert_eq!([410.0, 420.0, 430.0].map(sizes_kept), [first; 3]);
}

#[test]
fn every_size_of_text_is_ready_before_play() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::campaign(home.path());
    let sizes = |harness: &Harness| harness.get::<FontAtlasSet>().len();
    // Six for the interface, and one for the board.
    harness.await_threads(|harness| sizes(harness) == 7);
    harness.press(Navigation::Continue);
    harness.play_out();
    assert_eq!(sizes(&harness), 7);
}
