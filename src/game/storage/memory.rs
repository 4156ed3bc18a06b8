//! Storage with no files, on which the tests show that nothing above it needs any.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Mutex},
};

use super::backend::{Lock, Storage};

/// Its clones share its entries, as two copies of the game share a folder.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    entries: BTreeMap<String, Vec<u8>>,
    refused: Option<&'static str>,
}

impl Memory {
    /// Makes every write to this entry fail, until it is called again.
    pub fn refuse(&self, name: Option<&'static str>) {
        self.0.lock().unwrap().refused = name;
    }

    /// Every entry's name, in order.
    pub fn names(&self) -> Vec<String> {
        self.0.lock().unwrap().entries.keys().cloned().collect()
    }
}

impl Storage for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.lock().unwrap().entries.get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut shared = self.0.lock().unwrap();
        if shared.refused == Some(name) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        shared.entries.insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.0.lock().unwrap().entries.remove(name);
        Ok(())
    }

    fn list(&self, prefix: &str) -> io::Result<Vec<String>> {
        let names = self.names();
        let under = names.iter().filter_map(|name| name.strip_prefix(prefix));
        let directly_under = under.filter(|rest| !rest.contains('/'));
        Ok(directly_under.map(String::from).collect())
    }

    /// A test's copies take turns on one thread, so there is nobody to wait for.
    fn lock(&self) -> io::Result<Lock> {
        Ok(Box::new(()))
    }
}
