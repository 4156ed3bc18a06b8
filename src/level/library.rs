//! A folder of levels, in campaign order: the built-in one, or a designer's.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use super::{
    campaign::{Campaign, Ways},
    checked::Level,
    diagnostic::{Diagnostic, Report},
    file::read_text,
    folder::{PackFile, is_ron, level_files, without_extension},
    text::Text,
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// Gives a file's text, from disk or from the built-in folder.
type ReadFile = fn(&Path) -> Result<String, Report>;

/// One level file of a [`Library`].
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name in `campaign.ron`: the path in the folder, without `.ron`.
    pub key: String,
    /// The file that it was read from.
    pub path: PathBuf,
    /// The level, or why it cannot be played.
    pub level: Result<Arc<Level>, Report>,
}

/// A run of the campaign's levels that share a name and a theme.
#[derive(Clone, Debug)]
pub struct World {
    /// The name that the player sees.
    pub name: Text,
    /// The name of its colours and backdrop, or empty for the default.
    pub theme: String,
    /// The bytes of `campaign.ron` that name the theme.
    pub theme_span: Option<Range<usize>>,
    /// Its levels, as indices of [`Library::entries`]. There is at least one.
    pub levels: Range<usize>,
}

/// The levels of a folder. A level with errors keeps its place, so the others can still be played.
///
/// ```
/// use std::fs;
/// use sugarfall::level::Library;
///
/// let folder = tempfile::tempdir()?;
/// fs::write(folder.path().join("pond-2.ron"), "(size: (8, 8), moves: 20)")?;
/// fs::write(folder.path().join("pond-10.ron"), "(size: (8, 8), moves: many)")?;
///
/// let library = Library::open(folder.path())?;
/// for entry in library.campaign() {
///     match &entry.level {
///         Ok(level) => println!("{} is ready", level.name.get("en")),
///         Err(report) => println!("{report}"),
///     }
/// }
/// assert_eq!(library.index_of("pond-2"), Some(0));
/// assert!(library.level("pond-10").is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// The campaign's worlds, in order.
    pub worlds: Vec<World>,
    /// The campaign's levels in order, then those that only the other ways to play use.
    pub entries: Vec<Entry>,
    /// The ways to play beside the campaign.
    pub ways: Ways,
    /// The level files that `campaign.ron` leaves out.
    pub unlisted: Vec<PathBuf>,
    /// The warnings about `campaign.ron`, if the library was opened from a folder that has one.
    pub report: Option<Report>,
}

impl Library {
    /// The levels that are embedded in the program.
    ///
    /// # Errors
    ///
    /// Only if the program was built with a faulty `levels/campaign.ron`.
    pub fn built_in() -> Result<Self, Report> {
        let file = PathBuf::from(PackFile::Campaign.to_string());
        let (campaign, _) = Campaign::parse(&file, &read_built_in(&file)?)?;
        Ok(Self::of_campaign(Path::new(""), campaign, read_built_in))
    }

    /// Loads a designer's folder. With no `campaign.ron` it is one world, in the order of its
    /// files' names.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read, its `campaign.ron` has an error, or it has no level to play
    /// in a campaign. A level's own errors are in its [`Entry`].
    pub fn open(folder: &Path) -> Result<Self, Report> {
        let files = level_files(folder)?;
        let library = match PackFile::Campaign.find_in(folder) {
            None => Self::of_files(folder, &files),
            Some(file) => {
                let (campaign, report) = Campaign::parse(&file, &read_text(&file)?)?;
                let mut library = Self::of_campaign(folder, campaign, read_text);
                library.note_unlisted(folder, &files, report);
                library
            }
        };
        if library.campaign().is_empty() {
            return Err(match &library.report {
                Some(report) => Report::about(&report.file, "no world lists a level"),
                None => Report::about(folder, "the folder holds no level (a `.ron` file)"),
            });
        }
        Ok(library)
    }

    fn of_files(folder: &Path, files: &[PathBuf]) -> Self {
        let whole_path = std::fs::canonicalize(folder).unwrap_or_default();
        let folder_name = whole_path.file_name().unwrap_or_default();
        let world = World {
            name: Text::of_file_name(&folder_name.to_string_lossy()),
            theme: String::new(),
            theme_span: None,
            levels: 0..files.len(),
        };
        Self {
            worlds: vec![world],
            entries: load_entries(folder, files, read_text),
            ..Self::default()
        }
    }

    fn of_campaign(folder: &Path, campaign: Campaign, read: ReadFile) -> Self {
        let mut worlds = Vec::new();
        let mut files = Vec::new();
        for plan in campaign.worlds {
            let levels = files.len()..files.len() + plan.levels.len();
            if !levels.is_empty() {
                worlds.push(World {
                    name: plan.name,
                    theme: plan.theme,
                    theme_span: plan.theme_span,
                    levels,
                });
            }
            files.extend(plan.levels.iter().map(|name| file_of(name)));
        }
        let mut listed: HashSet<_> = files.iter().map(|file| without_extension(file)).collect();
        for name in campaign.ways.levels() {
            let file = file_of(name);
            if listed.insert(without_extension(&file)) {
                files.push(file);
            }
        }
        Self {
            worlds,
            entries: load_entries(folder, &files, read),
            ways: campaign.ways,
            ..Self::default()
        }
    }

    /// Warns of each file that the campaign does not list, and keeps the report.
    fn note_unlisted(&mut self, folder: &Path, files: &[PathBuf], mut report: Report) {
        // Compared as the system sees them, since letter case and links give a file several names.
        let listed: HashSet<_> = self
            .entries
            .iter()
            .filter_map(|entry| entry.path.canonicalize().ok())
            .collect();
        for file in files {
            let path = folder.join(file);
            if path.canonicalize().is_ok_and(|path| listed.contains(&path)) {
                continue;
            }
            let name = without_extension(file);
            let message = format!("`{name}` is left out, so nobody can play it");
            let mut warning = Diagnostic::warning(None, message);
            warning.help("add it to a world's `levels`, or move it out of the folder");
            report.add(warning);
            self.unlisted.push(path);
        }
        self.report = Some(report);
    }

    /// The levels of all the worlds, in the order that they are played.
    pub fn campaign(&self) -> &[Entry] {
        let length = self.worlds.last().map_or(0, |world| world.levels.end);
        &self.entries[..length]
    }

    /// The level that `campaign.ron` would call by this name, unless it is missing or has errors.
    pub fn level(&self, name: &str) -> Option<&Arc<Level>> {
        let key = without_extension(name.as_ref());
        let entry = self.entries.iter().find(|entry| entry.key == key)?;
        entry.level.as_ref().ok()
    }

    /// The index in [`Self::campaign`] of the level with this id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.campaign()
            .iter()
            .position(|entry| entry.level.as_ref().is_ok_and(|level| level.id == id))
    }

    /// The world of the level at this index of [`Self::campaign`].
    pub fn world_of(&self, index: usize) -> Option<&World> {
        self.worlds
            .iter()
            .find(|world| world.levels.contains(&index))
    }
}

fn read_built_in(path: &Path) -> Result<String, Report> {
    match BUILT_IN
        .get_file(path)
        .and_then(|file| file.contents_utf8())
    {
        Some(text) => Ok(text.to_owned()),
        None => Err(Report::about(path, "no such level is built in")),
    }
}

/// The file that a name in `campaign.ron` stands for.
fn file_of(name: &str) -> PathBuf {
    if is_ron(name.as_ref()) {
        name.into()
    } else {
        format!("{name}.ron").into()
    }
}

/// Loads the files in parallel. A file's second listing is an error.
fn load_entries(folder: &Path, files: &[PathBuf], read: ReadFile) -> Vec<Entry> {
    let mut first_listings = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        first_listings.entry(file).or_insert(index);
    }
    let load_entry = |(index, file): (usize, &PathBuf)| {
        let path = folder.join(file);
        let level = if first_listings[file] == index {
            load_level(&path, read)
        } else {
            let message = "`campaign.ron` lists this level twice";
            Err(Report::about(&path, message))
        };
        let key = without_extension(file);
        Entry { key, path, level }
    };
    let mut entries: Vec<_> = files.par_iter().enumerate().map(load_entry).collect();
    refuse_repeated_ids(&mut entries);
    entries
}

fn load_level(path: &Path, read: ReadFile) -> Result<Arc<Level>, Report> {
    let level = Level::parse(path, &read(path)?)?;
    Ok(Arc::new(level))
}

/// Progress is kept by id, so of two levels with one id the second is an error.
fn refuse_repeated_ids(entries: &mut [Entry]) {
    let mut owners: HashMap<String, PathBuf> = HashMap::new();
    for entry in entries {
        let Ok(level) = &entry.level else {
            continue;
        };
        if let Some(owner) = owners.get(&level.id) {
            let message = format!(
                "the id `{}` is also that of {}; give one of them its own `id`",
                level.id,
                owner.display()
            );
            entry.level = Err(Report::about(&entry.path, message));
        } else {
            owners.insert(level.id.clone(), entry.path.clone());
        }
    }
}
