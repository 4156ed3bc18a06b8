//! Storage in a folder, with a file for each entry.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::backend::{Lock, Storage};
use crate::level::write_atomically;

const LOCK_FILE: &str = "save.lock";

/// A save folder. It is made when it is first locked or written to.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(path.into())
    }

    fn path_of(&self, name: &str) -> PathBuf {
        let mut path = self.0.clone();
        path.extend(name.split('/'));
        path
    }
}

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.path_of(name)) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path_of(name);
        fs::create_dir_all(path.with_file_name(""))?;
        write_atomically(&path, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let path = self.path_of(name);
        if path.exists() {
            fs::remove_file(path)?;
        }
        Ok(())
    }

    fn list(&self, prefix: &str) -> io::Result<Vec<String>> {
        let files = fs::read_dir(self.path_of(prefix))?.flatten();
        // A name that is not Unicode is none of the game's.
        let names = files.filter_map(|file| file.file_name().into_string().ok());
        Ok(names.collect())
    }

    fn lock(&self) -> io::Result<Lock> {
        fs::create_dir_all(&self.0)?;
        let file = File::create(self.path_of(LOCK_FILE))?;
        // The standard library's own lock always fails on Android.
        fs4::FileExt::lock(&file)?;
        Ok(Box::new(file))
    }
}
