//! Finds out whether there is a display and a GPU before Bevy starts, since Bevy reports the lack
//! of either only by panicking.

use std::path::Path;

use anyhow::{Context, Result};
use bevy::{app::PluginGroupBuilder, render::settings::WgpuSettings, tasks::block_on};
use wgpu::{Adapter, Backends, DeviceType};

#[cfg(target_os = "linux")]
use super::{linux_display::Display, open_gl};

#[cfg(target_os = "linux")]
const NO_DISPLAY: &str = "there is no display to open a window on; `check`, `show`, `playtest` \
                          and `render` work without one";
const NO_GPU: &str = if cfg!(target_os = "linux") {
    "no usable GPU was found; install a Vulkan or OpenGL driver (on Debian, mesa-vulkan-drivers)"
} else {
    "no usable GPU was found; install a Vulkan, Metal or DirectX 12 driver"
};
/// Linux has this file if it has a driver for a graphics card.
const FIRST_GRAPHICS_CARD: &str = "/dev/dri/renderD128";

/// The display and the GPU that were found. Keep this until Bevy has opened its own: the drivers
/// are then loaded only once.
pub struct Requirements {
    gpu: Adapter,
    #[cfg(target_os = "linux")]
    _display: Display,
}

impl Requirements {
    /// The error is one sentence for the player.
    pub fn check(settings: &WgpuSettings) -> Result<Self> {
        #[cfg(target_os = "linux")]
        let display = Display::open().context(NO_DISPLAY)?;
        let gpu = choose_gpu(settings).context(NO_GPU)?;
        Ok(Self {
            gpu,
            #[cfg(target_os = "linux")]
            _display: display,
        })
    }

    /// Makes Bevy's plugins use the kind of driver that was found, and load no other.
    pub fn set_renderer(
        &self,
        plugins: PluginGroupBuilder,
        mut settings: WgpuSettings,
    ) -> PluginGroupBuilder {
        let backend = self.gpu.get_info().backend;
        #[cfg(target_os = "linux")]
        if backend == wgpu::Backend::Gl {
            return open_gl::replace_renderer(plugins, settings);
        }
        settings.backends = Some(backend.into());
        plugins.set(bevy::render::RenderPlugin {
            render_creation: settings.into(),
            ..Default::default()
        })
    }
}

/// OpenGL is loaded only if nothing else serves, since that costs time and memory.
fn choose_gpu(settings: &WgpuSettings) -> Option<Adapter> {
    let allowed = settings.backends?;
    let find_open_gl = || find_gpu(allowed & Backends::GL, settings);
    let Some(gpu) = find_gpu(allowed - Backends::GL, settings) else {
        return find_open_gl();
    };
    // A card that is too old for Vulkan gets Mesa's, in software, and is far quicker with OpenGL.
    if is_software(&gpu)
        && Path::new(FIRST_GRAPHICS_CARD).exists()
        && let Some(card) = find_open_gl()
        && !is_software(&card)
    {
        return Some(card);
    }
    Some(gpu)
}

fn is_software(gpu: &Adapter) -> bool {
    gpu.get_info().device_type == DeviceType::Cpu
}

fn find_gpu(backends: Backends, settings: &WgpuSettings) -> Option<Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let wanted = wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        ..Default::default()
    };
    block_on(instance.request_adapter(&wanted)).ok()
}
