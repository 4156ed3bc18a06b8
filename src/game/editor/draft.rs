//! Unsaved work, kept in the save folder after every change so that no kind of exit loses it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::Work;
use crate::game::storage::{Writer, unique_name};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// What the level's file held when this work began; `None` if it was not there.
    pub based_on: Option<String>,
    pub work: Work,
}

/// Where one level's draft is kept, and what is there.
pub struct DraftFile {
    path: PathBuf,
    pub kept: Option<Draft>,
}

impl DraftFile {
    pub fn open(home: &Path, level: &Path) -> Self {
        // The level may not exist yet, and must have the same draft once it does.
        let level = std::path::absolute(level).unwrap_or_else(|_| level.into());
        let name = level.file_name().unwrap_or_default();
        let level = level
            .with_file_name("")
            .canonicalize()
            .map_or(level.clone(), |folder| folder.join(name));
        let name = unique_name(
            &name.to_string_lossy(),
            level.as_os_str().as_encoded_bytes(),
        );
        let path = home.join("drafts").join(name + ".json");
        let kept = std::fs::read(&path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { path, kept }
    }

    /// With no draft, the file is removed.
    pub fn keep(&mut self, draft: Option<Draft>, writer: &Writer) {
        if draft != self.kept {
            let contents = draft
                .as_ref()
                .map(|draft| serde_json::to_string(draft).expect("a draft is plain data"));
            writer.put_file(self.path.clone(), contents);
            self.kept = draft;
        }
    }
}
