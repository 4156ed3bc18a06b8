//! The apps that hold the plugin: one in a window, and one with no window or GPU.

use std::process;

use anyhow::{Result, ensure};
#[cfg(not(web))]
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::{Schedules, SingleThreadedExecutor},
    gilrs::GilrsPlugin,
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
#[cfg(desktop)]
use super::{gamepads, requirements::Requirements, window};
use crate::game::{
    look::{PicturesJob, Scenery, color},
    runtime::sleep_when_idle,
};

/// The exit status after Ctrl-C.
const INTERRUPTED: u8 = 130;
/// In logical pixels.
const FIRST_WINDOW_SIZE: UVec2 = UVec2::new(1280, 720);
const SMALLEST_WINDOW_SIDE: f32 = 320.0;

/// Plays the game in a window of its own, until that closes. Ctrl-C ends the process.
///
/// # Errors
///
/// If there is no display or no GPU, or if Bevy stops with an error.
pub fn run(game: SugarfallPlugin) -> Result<()> {
    let exit = windowed_app(game)?.run();
    if exit == AppExit::from_code(INTERRUPTED) {
        process::exit(INTERRUPTED.into());
    }
    ensure!(exit.is_success(), "the game stopped with an error");
    Ok(())
}

/// The game in a window. It fails on a desktop with no display or no GPU.
pub fn windowed_app(game: SugarfallPlugin) -> Result<App> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_large_blocks_to_system();
    let mut app = App::new();
    // Bevy starts on one core, so the others can be drawing.
    app.init_resource::<PicturesJob>();
    #[cfg(desktop)]
    let requirements = Requirements::check(&gpu_settings())?;

    let log = LogPlugin {
        level: Level::ERROR,
        ..default()
    };
    let plugins = engine_plugins()
        .set(window_plugin(FIRST_WINDOW_SIZE))
        .set(render_plugin(gpu_settings()))
        .set(log);
    #[cfg(desktop)]
    let plugins = requirements.set_renderer(plugins, gpu_settings());
    app.add_plugins((plugins, game));
    #[cfg(desktop)]
    app.add_plugins(wake_for_outside_events);
    dedicate_to_game(&mut app);
    Ok(app)
}

/// The real schedule, with no window, GPU or sound. Call `update` to play a frame.
pub fn headless_app(game: SugarfallPlugin, width: u32, height: u32) -> App {
    let no_gpu = WgpuSettings {
        backends: None,
        ..default()
    };
    let plugins = engine_plugins()
        .set(window_plugin(UVec2::new(width, height)))
        .set(render_plugin(no_gpu))
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
        .disable::<GilrsPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, game));
    dedicate_to_game(&mut app);
    app.finish();
    app.cleanup();
    app
}

/// The game handles Ctrl-C itself, where there is one.
fn engine_plugins() -> PluginGroupBuilder {
    let plugins = DefaultPlugins.build();
    #[cfg(not(web))]
    let plugins = plugins.disable::<TerminalCtrlCHandlerPlugin>();
    plugins
}

/// Sets what belongs to the whole app, and so is left alone when the game is embedded in another.
fn dedicate_to_game(app: &mut App) {
    // It shows until the first backdrop is drawn.
    app.insert_resource(ClearColor(color(Scenery::default().top)));
    app.add_plugins(sleep_when_idle);
    #[cfg(desktop)]
    app.add_plugins(window::plugin);
    streamline(app);
}

/// Drops work that an app with nothing but the game does not need. Call it after all plugins.
pub fn streamline(app: &mut App) {
    // This always goes to other threads, to skip work that a flat scene hardly has.
    app.insert_resource(StaticTransformOptimizations::Disabled);
    // The game finds its own buttons.
    app.configure_sets(PreUpdate, UiSystems::Focus.run_if(|| false));
    // The systems are so short that handing them to other threads costs more than running them.
    for sub_app in app.sub_apps_mut().iter_mut() {
        if let Some(mut schedules) = sub_app.world_mut().get_resource_mut::<Schedules>() {
            for (_, schedule) in schedules.iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        }
    }
}

fn window_plugin(size: UVec2) -> WindowPlugin {
    let window = Window {
        title: "Sugarfall".into(),
        name: Some("sugarfall".into()),
        resolution: WindowResolution::new(size.x, size.y),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST_WINDOW_SIDE,
            min_height: SMALLEST_WINDOW_SIDE,
            ..default()
        },
        prefers_home_indicator_hidden: true,
        prefers_status_bar_hidden: true,
        // In a browser, the page sizes the canvas, and leaves the browser its own keys.
        canvas: Some("#game".into()),
        prevent_default_event_handling: false,
        // A game in a frame must not take the keyboard from its page.
        focused: !cfg!(web),
        #[cfg(phone)]
        mode: bevy::window::WindowMode::BorderlessFullscreen(MonitorSelection::Primary),
        ..default()
    };
    WindowPlugin {
        primary_window: Some(window),
        // The editor may first have to ask about unsaved work.
        close_when_requested: false,
        ..default()
    }
}

fn gpu_settings() -> WgpuSettings {
    WgpuSettings {
        // Some phones' drivers claim this feature and then draw nothing.
        disabled_features: Some(WgpuFeatures::INDIRECT_FIRST_INSTANCE),
        ..default()
    }
}

fn render_plugin(settings: WgpuSettings) -> RenderPlugin {
    RenderPlugin {
        render_creation: settings.into(),
        ..default()
    }
}

/// Left to itself, glibc keeps the tens of megabytes that drawing the pictures needed for a moment.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn return_large_blocks_to_system() {
    const LARGE_BLOCK_BYTES: i32 = 256 * 1024;
    // SAFETY: it takes no pointer, and only changes where later blocks come from.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES) };
}

/// Bevy notices Ctrl-C and new gamepads only in a frame, and neither makes one.
#[cfg(desktop)]
fn wake_for_outside_events(app: &mut App) {
    let waker = crate::game::runtime::Waker::from_world(app.world_mut());
    gamepads::wake_on_connection(waker.clone());
    // If this fails, the signal simply ends the program, and what was saved stays whole.
    let _ = bevy::app::ctrlc::try_set_handler(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        waker.wake();
    });
    app.add_systems(First, TerminalCtrlCHandlerPlugin::exit_on_flag);
}
