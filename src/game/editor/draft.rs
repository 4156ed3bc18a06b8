//! Unsaved work, kept in the save folder after every change so that no kind of exit loses it.

use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::Work;
use crate::game::storage::{Folder, Storage, Writer, unique_name};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// What the level's file held when this work began; `None` if it was not there.
    pub based_on: Option<String>,
    pub work: Work,
}

/// Where one level's draft is kept, and what is there.
pub struct DraftFile {
    entry_name: String,
    pub kept: Option<Draft>,
}

impl DraftFile {
    /// Finds the draft of the level in this file. One that cannot be read counts as none.
    pub fn open(home: &Path, level: &Path) -> Self {
        let entry_name = entry_name(level);
        let kept = match Folder::new(home).read(&entry_name) {
            Ok(Some(bytes)) => serde_json::from_slice(&bytes).ok(),
            _ => None,
        };
        Self { entry_name, kept }
    }

    /// Stores the draft if it has changed. With `None`, the stored one is removed.
    pub fn keep(&mut self, draft: Option<Draft>, writer: &Writer) {
        if draft == self.kept {
            return;
        }
        let contents = draft
            .as_ref()
            .map(|draft| serde_json::to_string(draft).expect("a draft is plain data"));
        writer.put_entry(self.entry_name.clone(), contents);
        self.kept = draft;
    }
}

fn entry_name(level: &Path) -> String {
    let level = full_path(level);
    let file_name = level.file_name().unwrap_or_default().to_string_lossy();
    let name = unique_name(&file_name, level.as_os_str().as_encoded_bytes());
    format!("drafts/{name}.json")
}

/// Only the folder's links are followed. The level may not exist yet, and must have the same draft
/// once it does.
fn full_path(level: &Path) -> PathBuf {
    let level = path::absolute(level).unwrap_or_else(|_| level.into());
    match level.with_file_name("").canonicalize() {
        Ok(folder) => folder.join(level.file_name().unwrap_or_default()),
        Err(_) => level,
    }
}
