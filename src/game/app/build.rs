//! The apps that hold the plugin: one in a window, and one with no window or GPU.

use std::{
    io::{Write, stderr},
    panic, process,
};

use anyhow::{Result, ensure};
use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    ecs::schedule::{Schedules, SingleThreadedExecutor},
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{WgpuFeatures, WgpuSettings},
    },
    transform::systems::StaticTransformOptimizations,
    ui::UiSystems,
    window::{WindowResizeConstraints, WindowResolution},
    winit::WinitPlugin,
};

use super::SugarfallPlugin;
use crate::game::look::Draft;

/// The exit status after Ctrl-C.
const INTERRUPTED: u8 = 130;

/// Plays until the window closes. With no display or GPU, it says so and ends the process.
pub fn run(game: SugarfallPlugin) -> Result<()> {
    // Bevy reports those two only by panicking.
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        match explanation(panic.payload_as_str()) {
            Some(sentence) => {
                let _ = writeln!(stderr(), "error: {sentence}");
                process::exit(1)
            }
            None => default_hook(panic),
        }
    }));
    let exit = windowed_app(game).run();
    if exit == AppExit::from_code(INTERRUPTED) {
        process::exit(INTERRUPTED.into());
    }
    ensure!(exit.is_success(), "the game stopped with an error");
    Ok(())
}

fn explanation(panic: Option<&str>) -> Option<&'static str> {
    let known = [
        (
            "Failed to build event loop",
            "there is no display to open a window on; `check`, `show`, `playtest` and `render` work without one",
        ),
        (
            "Unable to find a GPU",
            "no usable GPU was found; install a Vulkan, Metal or DirectX 12 driver (on Debian, mesa-vulkan-drivers)",
        ),
    ];
    known
        .into_iter()
        .find(|(sign, _)| panic.is_some_and(|text| text.contains(sign)))
        .map(|(_, sentence)| sentence)
}

fn window(width: u32, height: u32) -> WindowPlugin {
    let window = Window {
        title: "Sugarfall".into(),
        name: Some("sugarfall".into()),
        resolution: WindowResolution::new(width, height),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 320.0,
            ..default()
        },
        prefers_home_indicator_hidden: true,
        prefers_status_bar_hidden: true,
        #[cfg(not(desktop))]
        mode: bevy::window::WindowMode::BorderlessFullscreen(MonitorSelection::Primary),
        ..default()
    };
    WindowPlugin {
        primary_window: Some(window),
        close_when_requested: false,
        ..default()
    }
}

pub fn windowed_app(game: SugarfallPlugin) -> App {
    // Left to itself, glibc keeps the tens of megabytes that drawing the pictures needed for a moment.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and only changes where later blocks come from.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10)
    };
    // Some phones' drivers claim this feature and then draw nothing.
    let gpu = WgpuSettings {
        disabled_features: Some(WgpuFeatures::INDIRECT_FIRST_INSTANCE),
        ..default()
    };
    let log = LogPlugin {
        level: Level::ERROR,
        ..default()
    };
    let mut app = App::new();
    // Bevy starts on one core, so the others can be drawing.
    app.init_resource::<Draft>();
    let renderer = RenderPlugin {
        render_creation: gpu.into(),
        ..default()
    };
    app.add_plugins(
        DefaultPlugins
            .set(window(1280, 720))
            .set(log)
            .set(renderer)
            .disable::<TerminalCtrlCHandlerPlugin>(),
    );
    app.add_plugins(game);
    #[cfg(desktop)]
    app.add_plugins((super::window::plugin, wake_for_outside_events));
    streamline(&mut app);
    app
}

/// Bevy notices Ctrl-C and new gamepads only in a frame, and neither makes one.
#[cfg(desktop)]
fn wake_for_outside_events(app: &mut App) {
    let waker = crate::game::runtime::Waker::from_world(app.world_mut());
    super::gamepads::wake_on_connection(waker.clone());
    // Without a handler the signal simply ends the program, which loses nothing that is not saved.
    let _ = bevy::app::ctrlc::try_set_handler(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        waker.wake();
    });
    app.add_systems(First, TerminalCtrlCHandlerPlugin::exit_on_flag);
}

/// The real schedule, with no window, GPU or sound. Call `update` to play a frame.
pub fn headless_app(game: SugarfallPlugin, width: u32, height: u32) -> App {
    let no_gpu = RenderPlugin {
        render_creation: WgpuSettings {
            backends: None,
            ..default()
        }
        .into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(window(width, height))
        .set(no_gpu)
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>();
    let plugins = plugins
        .disable::<bevy::gilrs::GilrsPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, game));
    #[cfg(desktop)]
    app.add_plugins(super::window::plugin);
    streamline(&mut app);
    app.finish();
    app.cleanup();
    app
}

/// Drops work that an app with nothing but the game does not need.
pub fn streamline(app: &mut App) {
    // This always goes to other threads, to skip work that a flat scene hardly has.
    app.insert_resource(StaticTransformOptimizations::Disabled);
    // The game finds its own buttons.
    app.configure_sets(PreUpdate, UiSystems::Focus.run_if(|| false));
    // The systems are so short that handing them to other threads costs more than running them.
    for part in app.sub_apps_mut().iter_mut() {
        if let Some(mut schedules) = part.world_mut().get_resource_mut::<Schedules>() {
            schedules
                .iter_mut()
                .for_each(|(_, schedule)| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        }
    }
}
