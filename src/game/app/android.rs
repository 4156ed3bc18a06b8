//! Android's entry, and the native methods of its `MainActivity`.

use std::ffi::c_void;

use bevy::{
    android::{ANDROID_APP, android_activity::AndroidApp},
    prelude::*,
    window::WindowFocused,
};

use super::mobile;
use crate::game::{
    locale::Locale,
    player::{Language, Profile},
};

/// The game lives on while the player changes its language in the system's settings.
fn follow_language(
    mut focus_changes: MessageReader<WindowFocused>,
    profile: Res<Profile>,
    mut locale: ResMut<Locale>,
) {
    if focus_changes.read().last().is_none() {
        return;
    }
    let language = Language::in_use(profile.settings.language);
    if language != locale.language {
        *locale = Locale::new(language);
    }
}

#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    let app = ANDROID_APP.get_or_init(|| app);
    mobile::phone_app(app.internal_data_path())
        .add_systems(First, follow_language)
        .run();
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_sugarfall_MainActivity_nextRequest(
    _environment: *mut c_void,
    _receiver: *mut c_void,
) -> i32 {
    mobile::sugarfall_next_request()
}

#[unsafe(no_mangle)]
extern "system" fn Java_org_sugarfall_MainActivity_setSafeArea(
    _environment: *mut c_void,
    _receiver: *mut c_void,
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
) {
    mobile::sugarfall_set_safe_area(left, top, right, bottom);
}
