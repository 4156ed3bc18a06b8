//! A desktop window's icon, size, full screen and close button.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowCreated, WindowMode, WindowResized},
    winit::WINIT_WINDOWS,
};

use crate::{
    art::{rasterise, straight_rgba},
    game::{
        save::Profile,
        schedule::{Stage, Staged},
        ui::Order,
    },
};

const ICON_SIZE: u32 = 64;

pub fn plugin(app: &mut App) {
    if let Some([width, height]) = app.world().resource::<Profile>().settings.window {
        let world = app.world_mut();
        world.query::<&mut Window>().iter_mut(world).for_each(|mut window| {
            window.resolution.set(width.clamp(320, 8192) as f32, height.clamp(320, 8192) as f32)
        });
    }
    app.add_to(
        Stage::Feedback,
        (
            set_icon.run_if(on_message::<WindowCreated>),
            remember_size,
            follow_full_screen,
            quit.run_if(on_message::<WindowCloseRequested>),
        ),
    );
}

fn set_icon(_main_thread: NonSendMarker) {
    let icon =
        winit::window::Icon::from_rgba(straight_rgba(&rasterise("brand/icon.svg", ICON_SIZE)), ICON_SIZE, ICON_SIZE)
            .ok();
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}

fn remember_size(mut resizes: MessageReader<WindowResized>, mut profile: ResMut<Profile>) {
    let size = resizes.read().last().map(|resize| [resize.width as u32, resize.height as u32]);
    if size.is_some() && size != profile.settings.window && !profile.settings.full_screen {
        profile.settings.window = size;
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

/// An order, so that the editor can ask about unsaved work first.
fn quit(mut orders: MessageWriter<Order>) {
    orders.write(Order::Quit);
}
