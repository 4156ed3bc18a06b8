//! Finds out whether there is a display and a GPU before Bevy starts, since Bevy reports the lack
//! of either only by panicking.

use anyhow::{Context, Result};
use bevy::{render::settings::WgpuSettings, tasks::block_on};

const NO_GPU: &str = "no usable GPU was found; install a Vulkan, Metal or DirectX 12 driver \
                      (on Debian, mesa-vulkan-drivers)";

/// The display and the GPU that were found. Keep this until Bevy has opened its own: the drivers
/// are then loaded only once, and an X server does not reset itself for want of a client.
pub struct Requirements {
    _gpu: wgpu::Adapter,
    #[cfg(target_os = "linux")]
    _display: x11::Connection,
}

impl Requirements {
    /// The error is one sentence for the player.
    pub fn check(settings: &WgpuSettings) -> Result<Self> {
        #[cfg(target_os = "linux")]
        let display = x11::Connection::open().context(x11::NO_DISPLAY)?;
        let gpu = find_gpu(settings).context(NO_GPU)?;
        Ok(Self {
            _gpu: gpu,
            #[cfg(target_os = "linux")]
            _display: display,
        })
    }
}

fn find_gpu(settings: &WgpuSettings) -> Option<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends?,
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())).ok()
}

/// `winit` cannot be asked, since it lets a process try to make an event loop only once. So this
/// takes the same first steps.
#[cfg(target_os = "linux")]
mod x11 {
    use std::ptr::{self, NonNull};

    use x11_dl::{
        xcursor::Xcursor,
        xinput2::XInput2,
        xlib::{Display, Xlib},
        xlib_xcb::Xlib_xcb,
    };

    pub const NO_DISPLAY: &str = "there is no display to open a window on; `check`, `show`, \
                                  `playtest` and `render` work without one";

    pub struct Connection {
        xlib: Xlib,
        display: NonNull<Display>,
    }

    impl Connection {
        /// `None` if a library is missing, or if no server answers at `DISPLAY`.
        pub fn open() -> Option<Self> {
            let xlib = Xlib::open().ok()?;
            Xcursor::open().ok()?;
            Xlib_xcb::open().ok()?;
            XInput2::open().ok()?;
            // SAFETY: `XInitThreads` comes before any other call, as Xlib requires, and a null name
            // means the display that the environment gives.
            let display = unsafe {
                (xlib.XInitThreads)();
                (xlib.XOpenDisplay)(ptr::null())
            };
            let display = NonNull::new(display)?;
            Some(Self { xlib, display })
        }
    }

    impl Drop for Connection {
        fn drop(&mut self) {
            // SAFETY: the display is open, and nothing else has its pointer.
            unsafe { (self.xlib.XCloseDisplay)(self.display.as_ptr()) };
        }
    }
}
