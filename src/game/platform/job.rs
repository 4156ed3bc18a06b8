//! Work that would hold up a frame.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

/// Wakes a sleeping game from another thread.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        Self(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()))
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

/// One piece of work on a thread of its own. A new one supersedes the last.
pub struct Job<T>(Option<Arc<Mutex<Option<T>>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, waker: &Waker, work: impl FnOnce() -> T + Send + 'static) {
        let (slot, waker) = (self.0.insert(Arc::default()).clone(), waker.clone());
        std::thread::spawn(move || {
            let result = work();
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            waker.wake();
        });
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn take(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        self.0 = None;
        Some(result)
    }
}
