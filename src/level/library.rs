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
    Campaign, Diagnostic, Level, PackFile, Report, Text, Ways,
    folder::{is_ron, level_files, without_extension},
    read_text,
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Debug)]
pub struct Entry {
    /// The path in the folder, without `.ron`.
    pub key: String,
    pub path: PathBuf,
    pub level: Result<Arc<Level>, Report>,
}

#[derive(Clone, Debug)]
pub struct World {
    pub name: Text,
    pub theme: String,
    /// Where `campaign.ron` names the theme.
    pub theme_place: Option<Range<usize>>,
    /// Indices of [`Library::entries`].
    pub levels: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    pub worlds: Vec<World>,
    /// The campaign's levels in order, then those that only the other ways to play use.
    pub entries: Vec<Entry>,
    pub ways: Ways,
    /// The level files that `campaign.ron` leaves out.
    pub unlisted: Vec<PathBuf>,
    /// What there is to say about `campaign.ron`, if the folder has one.
    pub report: Option<Report>,
}

impl Library {
    pub fn built_in() -> Result<Self, Report> {
        let read = |path: &Path| {
            BUILT_IN
                .get_file(path)
                .and_then(|file| file.contents_utf8())
                .map(str::to_owned)
                .ok_or_else(|| Report::about(path, "no such level is built in"))
        };
        let file = PathBuf::from(PackFile::Campaign.to_string());
        let (campaign, _) = Campaign::parse(&file, &read(&file)?)?;
        Ok(Self::of_campaign(Path::new(""), campaign, read))
    }

    /// A folder with no `campaign.ron` is one world, in the order of its files' names.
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
        let name =
            Text::of_file_name(&whole_path.file_name().unwrap_or_default().to_string_lossy());
        let world = World {
            name,
            theme: String::new(),
            theme_place: None,
            levels: 0..files.len(),
        };
        Self {
            worlds: vec![world],
            entries: load(folder, files, read_text),
            ..Self::default()
        }
    }

    fn of_campaign(
        folder: &Path,
        campaign: Campaign,
        read: impl Fn(&Path) -> Result<String, Report> + Sync,
    ) -> Self {
        let mut worlds = Vec::new();
        let mut files = Vec::new();
        for plan in campaign.worlds {
            let levels = files.len()..files.len() + plan.levels.len();
            if !levels.is_empty() {
                worlds.push(World {
                    name: plan.name,
                    theme: plan.theme,
                    theme_place: plan.theme_place,
                    levels,
                });
            }
            files.extend(plan.levels.iter().map(|name| file_of(name)));
        }
        let mut listed: HashSet<_> = files.iter().map(|file| without_extension(file)).collect();
        for file in campaign.ways.levels().map(|name| file_of(name)) {
            if listed.insert(without_extension(&file)) {
                files.push(file);
            }
        }
        Self {
            worlds,
            entries: load(folder, &files, read),
            ways: campaign.ways,
            ..Self::default()
        }
    }

    fn note_unlisted(&mut self, folder: &Path, files: &[PathBuf], mut report: Report) {
        // Compared as the system sees them, since letter case and links give a file several names.
        let listed: HashSet<_> = self
            .entries
            .iter()
            .filter_map(|entry| entry.path.canonicalize().ok())
            .collect();
        for file in files {
            let path = folder.join(file);
            if !path.canonicalize().is_ok_and(|path| listed.contains(&path)) {
                let name = without_extension(file);
                let mut warning = Diagnostic::warning(
                    None,
                    format!("`{name}` is left out, so nobody can play it"),
                );
                warning.help("add it to a world's `levels`, or move it out of the folder");
                report.add(warning);
                self.unlisted.push(path);
            }
        }
        self.report = Some(report);
    }

    pub fn campaign(&self) -> &[Entry] {
        &self.entries[..self.worlds.last().map_or(0, |world| world.levels.end)]
    }

    pub fn level(&self, name: &str) -> Option<&Arc<Level>> {
        let key = without_extension(name.as_ref());
        self.entries
            .iter()
            .find(|entry| entry.key == key)?
            .level
            .as_ref()
            .ok()
    }

    /// The place in the campaign of the level with this id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.campaign()
            .iter()
            .position(|entry| entry.level.as_ref().is_ok_and(|level| level.id == id))
    }

    pub fn world_of(&self, index: usize) -> Option<&World> {
        self.worlds
            .iter()
            .find(|world| world.levels.contains(&index))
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

/// Progress is kept by id, so of two levels with one id the second is an error.
fn load(
    folder: &Path,
    files: &[PathBuf],
    read: impl Fn(&Path) -> Result<String, Report> + Sync,
) -> Vec<Entry> {
    let mut first_places = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        first_places.entry(file).or_insert(index);
    }
    let load_one = |(index, file): (usize, &PathBuf)| {
        let path = folder.join(file);
        let level = if first_places[file] == index {
            read(&path)
                .and_then(|source| Level::parse(&path, &source))
                .map(Arc::new)
        } else {
            Err(Report::about(
                &path,
                "`campaign.ron` lists this level twice",
            ))
        };
        Entry {
            key: without_extension(file),
            path,
            level,
        }
    };
    let mut entries: Vec<Entry> = files.par_iter().enumerate().map(load_one).collect();
    let mut owners: HashMap<String, PathBuf> = HashMap::new();
    for entry in &mut entries {
        let Ok(level) = &entry.level else { continue };
        match owners.get(&level.id) {
            None => _ = owners.insert(level.id.clone(), entry.path.clone()),
            Some(owner) => {
                let (id, owner) = (&level.id, owner.display());
                let message =
                    format!("the id `{id}` is also that of {owner}; give one of them its own `id`");
                entry.level = Err(Report::about(&entry.path, message));
            }
        }
    }
    entries
}
