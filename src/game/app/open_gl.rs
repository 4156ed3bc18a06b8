//! Draws with OpenGL, on a Linux that has no Vulkan.
//!
//! OpenGL can draw in a window only if it was started on that window's display, and Bevy starts it
//! on none. So the device is made here, and handed to Bevy.

use std::sync::Arc;

use anyhow::Result;
use bevy::{
    app::PluginGroupBuilder,
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use winit::event_loop::OwnedDisplayHandle;

/// Puts a renderer on OpenGL in the place of Bevy's own choice.
pub fn replace_renderer(plugins: PluginGroupBuilder, settings: WgpuSettings) -> PluginGroupBuilder {
    plugins
        .add_before::<RenderPlugin>(OpenGlPlugin(settings))
        .disable::<RenderPlugin>()
}

/// It is a plugin because the display is known only once Bevy's `WinitPlugin` has been built.
struct OpenGlPlugin(WgpuSettings);

impl Plugin for OpenGlPlugin {
    fn build(&self, app: &mut App) {
        let display = app.world().resource::<DisplayHandleWrapper>().0.clone();
        let render_creation = block_on(open_device(display, &self.0))
            .expect("the OpenGL driver that was found works on this display");
        app.add_plugins(RenderPlugin {
            render_creation,
            // OpenGL serves one thread at a time, and wgpu panics if a frame waits long for it.
            synchronous_pipeline_compilation: true,
            ..default()
        });
    }
}

async fn open_device(
    display: OwnedDisplayHandle,
    settings: &WgpuSettings,
) -> Result<RenderCreation> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display))
    });
    let adapter = instance.request_adapter(&default()).await?;
    let wanted = wgpu::DeviceDescriptor {
        required_features: adapter.features() & settings.features,
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = adapter.request_device(&wanted).await?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
