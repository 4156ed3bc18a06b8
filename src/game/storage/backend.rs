//! All that the game needs of a place to keep things.

use std::{any::Any, io};

/// Keeps other copies of the game waiting in [`Storage::lock`] until it is dropped.
pub type Lock = Box<dyn Any>;

/// Named entries, which any number of running copies of the game may share.
///
/// A name has `/` between its parts, as in `replays/best/pond.json`.
pub trait Storage: Send {
    /// `None` if there is no such entry. An error means that there may be one.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Makes or replaces an entry. It is whole at every moment, and durable once this returns.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// It is no error if there is no such entry.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// The names directly under `prefix`, without it, in any order. The prefix is empty, or ends
    /// in `/`.
    fn list(&self, prefix: &str) -> io::Result<Vec<String>>;

    /// Waits until no other copy holds the lock, and takes it.
    fn lock(&self) -> io::Result<Lock>;
}
