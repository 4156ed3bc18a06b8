//! Loading the levels that a command's `PATH`s name.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::terminal::{counted, print_report};
use crate::level::{Level, Library, PackFile, Report};

/// A level that a `PATH` named.
pub struct FoundLevel {
    pub path: PathBuf,
    pub level: Arc<Level>,
    pub listing: Listing,
}

/// How a level came to be among those that were named.
#[derive(Clone, PartialEq)]
pub enum Listing {
    /// Its file was named.
    Alone,
    /// Its folder was named. It has this number there, from 1, and its world has this theme.
    InFolder { number: usize, theme: String },
    /// Its folder's `campaign.ron` does not list it.
    LeftOut,
}

/// How many files could not be read. The rest are used, and the command fails only at its end.
#[must_use]
pub struct UnreadFiles(usize);

impl UnreadFiles {
    pub fn into_result(self) -> Result<()> {
        ensure!(self.0 == 0, "{} could not be read", counted(self.0, "file"));
        Ok(())
    }
}

/// The levels of these files and folders, a folder's in campaign order.
///
/// It prints the faults of each file that cannot be read, and fails only if that leaves no level.
pub fn load_levels(paths: &[PathBuf]) -> Result<(Vec<FoundLevel>, UnreadFiles)> {
    let loaded: Vec<_> = match paths {
        [only] if PackFile::of(only) == Some(PackFile::Campaign) => load_folder(&folder_of(only)),
        // `DIR/*.ron` also names the two files that are not levels.
        _ => paths
            .par_iter()
            .filter(|path| PackFile::of(path).is_none())
            .flat_map_iter(|path| load_path(path))
            .collect(),
    };
    let mut levels = Vec::new();
    let mut unread = 0;
    for result in loaded {
        match result {
            Ok(found) => levels.push(found),
            Err(report) => {
                print_report(&report);
                unread += 1;
            }
        }
    }
    if levels.is_empty() {
        UnreadFiles(unread).into_result()?;
        bail!("no level was named");
    }
    Ok((levels, UnreadFiles(unread)))
}

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> PathBuf {
    match file.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder.into(),
        _ => ".".into(),
    }
}

fn load_path(path: &Path) -> Vec<Result<FoundLevel, Report>> {
    if path.is_dir() {
        load_folder(path)
    } else {
        vec![load_file(path, Listing::Alone)]
    }
}

fn load_file(path: &Path, listing: Listing) -> Result<FoundLevel, Report> {
    Ok(FoundLevel {
        path: path.into(),
        level: Level::load(path)?.into(),
        listing,
    })
}

fn load_folder(folder: &Path) -> Vec<Result<FoundLevel, Report>> {
    let library = match Library::open(folder) {
        Ok(library) => library,
        Err(report) => return vec![Err(report)],
    };
    let mut found = Vec::new();
    for world in &library.worlds {
        for index in world.levels.clone() {
            let entry = &library.entries[index];
            let listing = Listing::InFolder {
                number: index + 1,
                theme: world.theme.clone(),
            };
            found.push(entry.level.clone().map(|level| FoundLevel {
                path: entry.path.clone(),
                level,
                listing,
            }));
        }
    }
    for path in &library.unlisted {
        found.push(load_file(path, Listing::LeftOut));
    }
    found
}
