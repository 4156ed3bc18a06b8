//! The files of a designer's folder, and the order that they come in.

use std::{
    cmp::Ordering,
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use strum::Display;

use super::{diagnostic::Report, file::unreadable};

/// The two RON files of a folder that are not levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum PackFile {
    /// The worlds, and the other ways to play.
    #[strum(to_string = "campaign.ron")]
    Campaign,
    /// The speed of every animation.
    #[strum(to_string = "theme.ron")]
    Theme,
}

impl PackFile {
    /// Which of them a file is, by its name in any letter case.
    pub fn of(file: &Path) -> Option<Self> {
        let name = file.file_name()?;
        [Self::Campaign, Self::Theme]
            .into_iter()
            .find(|kind| name.eq_ignore_ascii_case(kind.to_string()))
    }

    /// This file in a folder, if it is there.
    pub fn find_in(self, folder: &Path) -> Option<PathBuf> {
        let entries = fs::read_dir(folder).ok()?.flatten();
        let paths = entries.map(|entry| entry.path());
        // Of two spellings, the one in small letters sorts last and is chosen.
        paths.filter(|path| Self::of(path) == Some(self)).max()
    }
}

pub(super) fn is_ron(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Every level file in a folder and in those within it, in the order that a file manager shows.
///
/// The paths are relative to `folder`. Hidden files and [`PackFile`]s are left out, and links are
/// followed.
///
/// # Errors
///
/// If any of the folders cannot be read.
pub fn level_files(folder: &Path) -> Result<Vec<PathBuf>, Report> {
    let mut files = Vec::new();
    add_level_files(folder, Path::new(""), &mut HashSet::new(), &mut files)?;
    Ok(files)
}

/// `visited` keeps a folder from being read again through a second link, or through a loop.
fn add_level_files(
    root: &Path,
    subfolder: &Path,
    visited: &mut HashSet<PathBuf>,
    files: &mut Vec<PathBuf>,
) -> Result<(), Report> {
    let folder = root.join(subfolder);
    let real_path = fs::canonicalize(&folder).map_err(|error| unreadable(&folder, error))?;
    if !visited.insert(real_path) {
        return Ok(());
    }
    let names = sorted_names(&folder).map_err(|error| unreadable(&folder, error))?;
    for name in names {
        let is_hidden = name.as_os_str().as_encoded_bytes().starts_with(b".");
        if is_hidden || PackFile::of(&name).is_some() {
            continue;
        }
        if folder.join(&name).is_dir() {
            add_level_files(root, &subfolder.join(name), visited, files)?;
        } else if is_ron(&name) {
            files.push(subfolder.join(name));
        }
    }
    Ok(())
}

fn sorted_names(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        names.push(PathBuf::from(entry?.file_name()));
    }
    names.sort_by(|first, second| natural_order(first, second));
    Ok(names)
}

/// Puts `level2` before `level10`, `a` before `B`, and `pond` before `pond-2`.
fn natural_order(first: &Path, second: &Path) -> Ordering {
    let key = |name: &Path| without_extension(name).to_lowercase();
    alphanumeric_sort::compare_str(key(first), key(second)).then_with(|| first.cmp(second))
}

/// A level's path as `campaign.ron` spells it: with `/` between folders, and no `.ron`.
pub(super) fn without_extension(file: &Path) -> String {
    let path = if is_ron(file) {
        file.with_extension("")
    } else {
        file.into()
    };
    let parts: Vec<_> = path
        .iter()
        .filter(|&part| part != ".")
        .map(|part| part.to_string_lossy())
        .collect();
    parts.join("/")
}
