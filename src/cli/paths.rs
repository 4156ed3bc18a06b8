//! The levels that a command's `PATH`s name.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::terminal::{counted, print_report};
use crate::level::{Level, Library, PackFile, Report};

/// A level that a `PATH` named.
pub struct Found {
    pub path: PathBuf,
    pub level: Arc<Level>,
    pub listing: Listing,
}

#[derive(Clone, PartialEq)]
pub enum Listing {
    /// Its file was named.
    Alone,
    /// Its number in its folder, and its world's theme.
    InFolder(usize, String),
    /// Its folder's `campaign.ron` does not list it.
    LeftOut,
}

/// How many files could not be read. The rest are used, and the command fails only at its end.
#[must_use]
pub struct Unread(usize);

impl Unread {
    pub fn into_result(self) -> Result<()> {
        ensure!(self.0 == 0, "{} could not be read", counted(self.0, "file"));
        Ok(())
    }
}

/// The levels of files and folders, a folder's in campaign order. Every error is printed; having no level is one.
pub fn load_levels(paths: &[PathBuf]) -> Result<(Vec<Found>, Unread)> {
    let loaded: Vec<_> = match paths {
        [only] if PackFile::of(only) == Some(PackFile::Campaign) => load_folder(&folder_of(only)),
        // `DIR/*.ron` also names the two files that are not levels.
        _ => paths
            .par_iter()
            .filter(|path| PackFile::of(path).is_none())
            .flat_map_iter(|path| load(path))
            .collect(),
    };
    let mut levels = Vec::new();
    let mut unread = 0;
    for found in loaded {
        match found {
            Ok(found) => levels.push(found),
            Err(report) => {
                print_report(&report);
                unread += 1;
            }
        }
    }
    if levels.is_empty() {
        Unread(unread).into_result()?;
        anyhow::bail!("no level was named");
    }
    Ok((levels, Unread(unread)))
}

pub fn folder_of(file: &Path) -> PathBuf {
    file.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(".".as_ref())
        .into()
}

fn load(path: &Path) -> Vec<Result<Found, Report>> {
    if path.is_dir() {
        load_folder(path)
    } else {
        vec![load_file(path, Listing::Alone)]
    }
}

fn load_file(path: &Path, listing: Listing) -> Result<Found, Report> {
    Ok(Found {
        path: path.into(),
        level: Level::load(path)?.into(),
        listing,
    })
}

fn load_folder(folder: &Path) -> Vec<Result<Found, Report>> {
    let library = match Library::open(folder) {
        Ok(library) => library,
        Err(report) => return vec![Err(report)],
    };
    let mut found = Vec::new();
    for world in &library.worlds {
        for index in world.levels.clone() {
            let entry = &library.entries[index];
            let listing = Listing::InFolder(index + 1, world.theme.clone());
            found.push(entry.level.clone().map(|level| Found {
                path: entry.path.clone(),
                level,
                listing,
            }));
        }
    }
    found.extend(
        library
            .unlisted
            .iter()
            .map(|path| load_file(path, Listing::LeftOut)),
    );
    found
}
