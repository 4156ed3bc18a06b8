//! The files of a designer's folder, and the order that they come in.

use std::{
    cmp::Ordering,
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use strum::Display;

use super::Report;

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
        let entries = fs::read_dir(folder)
            .ok()?
            .flatten()
            .map(|entry| entry.path());
        // Of two spellings, the one in small letters sorts last.
        entries.filter(|path| Self::of(path) == Some(self)).max()
    }
}

pub(super) fn is_ron(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Every level file in a folder and those within it, relative to it, in the order that a file manager shows.
pub fn level_files(folder: &Path) -> Result<Vec<PathBuf>, Report> {
    let mut files = Vec::new();
    collect(folder, Path::new(""), &mut HashSet::new(), &mut files)?;
    Ok(files)
}

/// Links are followed. `seen` keeps a folder that two of them lead to, or a loop, from being read again.
fn collect(
    root: &Path,
    within: &Path,
    seen: &mut HashSet<PathBuf>,
    files: &mut Vec<PathBuf>,
) -> Result<(), Report> {
    let folder = root.join(within);
    let unreadable = |error| Report::about(&folder, format_args!("cannot be read: {error}"));
    if !seen.insert(fs::canonicalize(&folder).map_err(unreadable)?) {
        return Ok(());
    }
    let mut names = Vec::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        names.push(PathBuf::from(entry.map_err(unreadable)?.file_name()));
    }
    names.sort_by(|first, second| natural_order(first, second));
    for name in names {
        let is_hidden = name.as_os_str().as_encoded_bytes().starts_with(b".");
        if is_hidden || PackFile::of(&name).is_some() {
            continue;
        }
        if folder.join(&name).is_dir() {
            collect(root, &within.join(name), seen, files)?;
        } else if is_ron(&name) {
            files.push(within.join(name));
        }
    }
    Ok(())
}

/// `level2` before `level10`, `a` before `B`, and `pond` before `pond-2`.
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
