//! Lets background work ask for a frame.

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

/// Wakes a sleeping game from outside a frame. In an app with no event loop it does nothing.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        let wrapper = world.get_resource::<EventLoopProxyWrapper>();
        Self(wrapper.map(|wrapper| EventLoopProxy::clone(wrapper)))
    }
}

impl Waker {
    pub fn wake(&self) {
        if let Some(proxy) = &self.0 {
            // It fails only once the game has closed.
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        }
    }
}
