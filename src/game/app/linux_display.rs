//! Finds out whether Linux has a display, on Wayland or on X11.
//!
//! `winit` cannot be asked, since it lets a process try to make an event loop only once. So this
//! takes the same first steps.

use std::{
    env,
    ptr::{self, NonNull},
};

use x11_dl::{
    xcursor::Xcursor,
    xinput2::XInput2,
    xlib::{self, Xlib},
    xlib_xcb::Xlib_xcb,
};

/// The display that `winit` will choose, which is known to answer.
pub struct Display {
    /// An X server resets itself when its last client leaves, so this one stays until Bevy's comes.
    _x11: Option<X11Connection>,
}

impl Display {
    /// `None` if a library is missing, or if no server answers.
    pub fn open() -> Option<Self> {
        // A socket that was handed down serves one connection, which must be `winit`'s.
        if is_set("WAYLAND_SOCKET") {
            return Some(Self { _x11: None });
        }
        if is_set("WAYLAND_DISPLAY") {
            return wayland_answers().then_some(Self { _x11: None });
        }
        Some(Self {
            _x11: Some(X11Connection::open()?),
        })
    }
}

/// Lets the game fall back to X11 when `WAYLAND_DISPLAY` is left over from another session, as it
/// is in `tmux` or a container. `winit` goes by that variable alone.
///
/// # Safety
///
/// It may change the environment, so no other thread may be reading that.
pub unsafe fn forget_dead_wayland_display() {
    if is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET") && !wayland_answers() {
        // SAFETY: the caller vouches for the other threads.
        unsafe { env::remove_var("WAYLAND_DISPLAY") };
    }
}

fn is_set(variable: &str) -> bool {
    env::var(variable).is_ok_and(|value| !value.is_empty())
}

fn wayland_answers() -> bool {
    wayland_client::Connection::connect_to_env().is_ok()
}

struct X11Connection {
    xlib: Xlib,
    display: NonNull<xlib::Display>,
}

impl X11Connection {
    fn open() -> Option<Self> {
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

impl Drop for X11Connection {
    fn drop(&mut self) {
        // SAFETY: the display is open, and nothing else has its pointer.
        unsafe { (self.xlib.XCloseDisplay)(self.display.as_ptr()) };
    }
}
