//! Whole frames drawn into a texture, for a GPU with no display: the schedule, then the renderer,
//! then the GPU's own work.

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    camera::RenderTarget,
    log::LogPlugin,
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderSystems,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::{RenderAdapterInfo, RenderDevice},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    winit::WinitPlugin,
};
use sugarfall::game::{Launch, SugarfallPlugin, messages::LevelCommand, streamline};

use crate::{
    frames::{Paced, frames_after, loaded, two_rainbows},
    report,
};

fn app(width: u32, height: u32) -> (App, Handle<Image>) {
    let window = Window {
        resolution: (width, height).into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins((
        plugins,
        SugarfallPlugin {
            launch: Launch::built_in().unwrap(),
            home: None,
            events: None,
        },
    ));
    let wait_for_gpu = |device: Res<RenderDevice>| {
        device.poll(PollType::wait_indefinitely()).unwrap();
    };
    app.sub_app_mut(RenderApp)
        .add_systems(Render, wait_for_gpu.in_set(RenderSystems::Cleanup));
    streamline(&mut app);
    app.finish();
    app.cleanup();
    app.update();
    let world = app.world_mut();
    let texture = world.add_asset(Image::new_target_texture(
        width,
        height,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    let camera = world
        .query_filtered::<Entity, With<Camera>>()
        .single(world)
        .unwrap();
    world
        .entity_mut(camera)
        .insert(RenderTarget::from(texture.clone()));
    (loaded(app), texture)
}

/// A frame that draws nothing would be quick too.
fn print_colors(captured: On<ScreenshotCaptured>) {
    let pixels = captured
        .image
        .data
        .iter()
        .flat_map(|bytes| bytes.as_chunks::<4>().0);
    println!(
        "| colours in its last frame | {} |",
        pixels.collect::<std::collections::HashSet<_>>().len()
    );
}

pub fn measure() {
    for (width, height) in [(540, 960), (1920, 1080), (3840, 2160)] {
        let (mut app, texture) = app(width, height);
        let gpu = app.world().resource::<RenderAdapterInfo>().name.clone();
        for side in [9, 26] {
            report(
                &format!("{gpu}, {width}×{height}, Rainbow + Rainbow on {side}×{side}"),
                two_rainbows(&mut app, side, Paced::Never),
            );
        }
        app.world_mut()
            .spawn(Screenshot::image(texture))
            .observe(print_colors);
        frames_after(&mut app, LevelCommand::Hint, Paced::AtFirst);
    }
}
