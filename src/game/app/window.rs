//! A desktop window's icon, size, monitor, full screen and close button.

use std::ops::RangeInclusive;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    render::renderer::RenderDevice,
    window::{
        OnMonitor, PrimaryWindow, WindowCloseRequested, WindowCreated, WindowMode, WindowResized,
    },
    winit::WINIT_WINDOWS,
};
use winit::window::Icon;

use crate::{
    art::{Embedded, draw_svg, straight_rgba},
    game::{
        messages::Navigation,
        player::Profile,
        schedule::{Step, Stepped},
    },
};

const ICON_SIZE: u32 = 64;
/// The sides that a window can have, in logical pixels. Windows gives a minimised one a size of 0.
const SIDES: RangeInclusive<u32> = 320..=8192;
/// A window that is too large for its screen gets this much of it, which leaves room for a title
/// bar and a dock.
const SHARE_OF_SCREEN: f32 = 0.9;

pub fn plugin(app: &mut App) {
    restore_size(app.world_mut());
    app.add_observer(outlive_monitor);
    app.add_systems(
        PreUpdate,
        keep_within_gpu_limit.run_if(resource_exists::<RenderDevice>),
    );
    app.add_step(
        Step::ManageWindow,
        (
            (set_icon, fit_to_screen)
                .chain()
                .run_if(on_message::<WindowCreated>),
            remember_size,
            follow_full_screen,
            quit.run_if(on_message::<WindowCloseRequested>),
        ),
    );
}

fn restore_size(world: &mut World) {
    if let Some([width, height]) = world.resource::<Profile>().settings.window
        && is_usable([width, height])
    {
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.resolution.set(width as f32, height as f32);
        }
    }
}

fn is_usable(size: [u32; 2]) -> bool {
    size.iter().all(|side| SIDES.contains(side))
}

/// Bevy despawns a window with its monitor, which would end the game when a laptop's lid closes.
fn outlive_monitor(inserted: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(inserted.entity).try_remove::<OnMonitor>();
}

/// A window that is larger than any texture cannot be drawn, and Bevy would quit.
fn keep_within_gpu_limit(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    gpu: Res<RenderDevice>,
) {
    let largest = UVec2::splat(gpu.limits().max_texture_dimension_2d);
    let size = window.physical_size().min(largest);
    if size != window.physical_size() {
        window.resolution.set_physical_resolution(size.x, size.y);
    }
}

/// Shrinks a new window that is larger than its screen. That happens on a dense screen, since the
/// first size is in logical pixels, and when the size was remembered from another screen.
fn fit_to_screen(
    _main_thread: NonSendMarker,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let Some(screen) = screen_size() else {
        return;
    };
    let is_too_large = window.physical_size().cmpgt(screen).any();
    if !is_too_large || screen.min_element() < *SIDES.start() {
        return;
    }
    let size = window.physical_size().as_vec2();
    let scale_to_fit = (screen.as_vec2() / size).min_element();
    let fitted = (size * SHARE_OF_SCREEN * scale_to_fit).as_uvec2();
    window
        .resolution
        .set_physical_resolution(fitted.x, fitted.y);
    window.position.center(MonitorSelection::Current);
}

/// In physical pixels. Only the main thread knows it.
fn screen_size() -> Option<UVec2> {
    let monitor = WINIT_WINDOWS.with_borrow(|all| {
        all.windows
            .values()
            .find_map(|window| window.current_monitor())
    })?;
    Some(UVec2::new(monitor.size().width, monitor.size().height))
}

fn set_icon(_main_thread: NonSendMarker) {
    let Ok(picture) = draw_svg(&Embedded, "brand/icon.svg", ICON_SIZE) else {
        return;
    };
    let pixels = straight_rgba(&picture);
    let icon = Icon::from_rgba(pixels, ICON_SIZE, ICON_SIZE).ok();
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}

fn remember_size(mut resizes: MessageReader<WindowResized>, mut profile: ResMut<Profile>) {
    let Some(resize) = resizes.read().last() else {
        return;
    };
    let size = [resize.width as u32, resize.height as u32];
    if is_usable(size) && profile.settings.window != Some(size) && !profile.settings.full_screen {
        profile.settings.window = Some(size);
    }
}

fn follow_full_screen(profile: Res<Profile>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if profile.settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

/// It goes the way of the Quit button, so that the editor can ask about unsaved work first.
fn quit(mut navigations: MessageWriter<Navigation>) {
    navigations.write(Navigation::Quit);
}
