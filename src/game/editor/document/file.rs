//! The level's file, which other programs may change too.

use std::path::PathBuf;

use crate::level::{Output, OutputKind, Report, read_text};

pub struct LevelFile {
    pub path: PathBuf,
    /// What the file held when it was last read or written; `None` if it was not there.
    pub known_text: Option<String>,
}

impl LevelFile {
    pub fn read(&mut self) -> Result<String, Report> {
        let text = read_text(&self.path)?;
        self.known_text = Some(text.clone());
        Ok(text)
    }

    /// Makes the file's folder too, if that is missing.
    pub fn write(&mut self, text: &str) -> Result<(), Report> {
        if let Some(folder) = self.path.parent() {
            std::fs::create_dir_all(folder).map_err(|error| Report::about(folder, error))?;
        }
        Output::new(&self.path, OutputKind::Level)?.write(text)?;
        self.known_text = Some(text.into());
        Ok(())
    }

    /// Whether writing could destroy a change that the editor has not seen.
    pub fn has_changed(&self) -> bool {
        if !self.path.exists() {
            return false;
        }
        match read_text(&self.path) {
            Ok(text) => Some(text) != self.known_text,
            Err(_) => true,
        }
    }
}
