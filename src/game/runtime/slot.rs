//! Hands a value from the background to a frame.

use std::sync::{Mutex, PoisonError};

/// Holds the latest value that was put in it, until that is taken.
pub struct Slot<T>(Mutex<Option<T>>);

impl<T> Slot<T> {
    pub fn empty() -> Self {
        Self(Mutex::new(None))
    }

    pub fn put(&self, value: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
