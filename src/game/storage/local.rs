//! Storage in a browser's `localStorage`, with a key for each entry.
//!
//! Unlike IndexedDB it answers at once, so a move is stored before a closing tab can lose it.

use std::{io, path::Path};

use wasm_bindgen::JsValue;

use super::backend::{Lock, Storage};
use crate::game::runtime::page;

/// The keys that begin with one name. Other programs on the same host have the rest.
pub struct Local {
    prefix: String,
}

impl Local {
    pub fn new(home: &Path) -> Self {
        Self {
            prefix: format!("{}/", home.display()),
        }
    }

    fn key_of(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}

/// The storage is full, or the player or the embedding page has denied it.
fn refused(_: JsValue) -> io::Error {
    io::ErrorKind::PermissionDenied.into()
}

impl Storage for Local {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let text = page::read_entry(&self.key_of(name)).map_err(refused)?;
        Ok(text.map(String::into_bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        page::write_entry(&self.key_of(name), text).map_err(refused)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        page::remove_entry(&self.key_of(name)).map_err(refused)
    }

    fn list(&self, prefix: &str) -> io::Result<Vec<String>> {
        let prefix = self.key_of(prefix);
        let keys = page::entry_names().map_err(refused)?;
        let under = keys.iter().filter_map(|key| key.strip_prefix(&prefix));
        let directly_under = under.filter(|rest| !rest.contains('/'));
        Ok(directly_under.map(String::from).collect())
    }

    /// A browser has no lock that can be waited for in a frame. A save is read, merged and written
    /// within a millisecond, and only after a move, which a player makes in one tab at a time.
    fn lock(&self) -> io::Result<Lock> {
        Ok(Box::new(()))
    }
}
