//! A folder of levels, in campaign order: the built-in one, or a designer's.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use ron::extensions::Extensions;

use super::{Campaign, Diagnostic, Level, Report, Text, Ways, campaign::WorldPlan, read_text};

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
    /// Indices of [`Library::entries`].
    pub levels: std::ops::Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    pub worlds: Vec<World>,
    /// The campaign's levels in order, then those that only the other ways to play use.
    pub entries: Vec<Entry>,
    pub ways: Ways,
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
        let file = Path::new(Self::CAMPAIGN_FILE);
        Ok(Self::gather(Path::new(""), from_ron(file, &read(file)?)?, read))
    }

    /// A folder with no `campaign.ron` is one world, in file-name order.
    pub fn open(folder: &Path) -> Result<Self, Report> {
        let file = folder.join(Self::CAMPAIGN_FILE);
        let campaign = if file.exists() {
            from_ron(&file, &read_text(&file)?)?
        } else {
            let name = Text::Plain(
                std::path::absolute(folder)
                    .ok()
                    .and_then(|folder| Some(folder.file_name()?.to_string_lossy().into_owned()))
                    .unwrap_or_default(),
            );
            Campaign {
                worlds: vec![WorldPlan { name, theme: String::new(), levels: Self::files_in(folder)? }],
                ways: Ways::default(),
            }
        };
        let library = Self::gather(folder, campaign, read_text);
        if library.campaign().is_empty() {
            Err(Report::about(folder, "the folder holds no level (a `.ron` file)"))
        } else {
            Ok(library)
        }
    }

    /// Every level file in a folder and those within it, relative to it, in file-name order.
    pub fn files_in(folder: &Path) -> Result<Vec<String>, Report> {
        let unreadable = |error| Report::about(folder, format_args!("cannot be read: {error}"));
        let mut files = Vec::new();
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || [Self::CAMPAIGN_FILE, Self::THEME_FILE].contains(&&*name) {
                continue;
            }
            if entry.file_type().map_err(unreadable)?.is_dir() {
                files.extend(Self::files_in(&entry.path())?.into_iter().map(|file| format!("{name}/{file}")));
            } else if is_ron(&name) {
                files.push(name);
            }
        }
        files.sort();
        Ok(files)
    }

    pub const CAMPAIGN_FILE: &str = "campaign.ron";
    /// A designer's own timings, beside their levels.
    pub const THEME_FILE: &str = "theme.ron";

    fn gather(folder: &Path, campaign: Campaign, read: impl Fn(&Path) -> Result<String, Report> + Sync) -> Self {
        let (mut worlds, mut names) = (Vec::new(), Vec::new());
        for plan in campaign.worlds.into_iter().filter(|plan| !plan.levels.is_empty()) {
            worlds.push(World {
                name: plan.name,
                theme: plan.theme,
                levels: names.len()..names.len() + plan.levels.len(),
            });
            names.extend(plan.levels);
        }
        for name in campaign.ways.levels() {
            if !names.iter().any(|known| key_of(known) == key_of(name)) {
                names.push(name.clone());
            }
        }
        let load = |name: &String| {
            let path = folder.join(if is_ron(name) { name.clone() } else { format!("{name}.ron") });
            Entry {
                key: key_of(name).into(),
                level: read(&path).and_then(|source| Level::parse(&path, &source)).map(Arc::new),
                path,
            }
        };
        let mut entries: Vec<Entry> = names.par_iter().map(load).collect();
        let mut owners = HashMap::new();
        for entry in &mut entries {
            if let Some((id, other)) = entry
                .level
                .as_ref()
                .ok()
                .and_then(|level| Some((&level.id, owners.insert(level.id.clone(), entry.path.clone())?)))
            {
                entry.level = Err(Report::about(
                    &entry.path,
                    format_args!("the id `{id}` is also that of {}; give one of them its own `id`", other.display()),
                ));
            }
        }
        Self { worlds, entries, ways: campaign.ways }
    }

    pub fn campaign(&self) -> &[Entry] {
        &self.entries[..self.worlds.last().map_or(0, |world| world.levels.end)]
    }

    pub fn level(&self, name: &str) -> Option<&Arc<Level>> {
        self.entries.iter().find(|entry| entry.key == key_of(name))?.level.as_ref().ok()
    }

    /// The place in the campaign of the level with this id.
    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.campaign().iter().position(|entry| entry.level.as_ref().is_ok_and(|level| level.id == id))
    }

    pub fn world_of(&self, index: usize) -> Option<&World> {
        self.worlds.iter().find(|world| world.levels.contains(&index))
    }
}

fn is_ron(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

fn key_of(name: &str) -> &str {
    if is_ron(name) { &name[..name.len() - ".ron".len()] } else { name }
}

/// Reads one of the plainer RON files, whose first error is enough.
pub fn from_ron<T: serde::de::DeserializeOwned>(file: &Path, source: &str) -> Result<T, Report> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(source).map_err(|error| {
        let line_start: usize =
            source.split_inclusive('\n').take(error.span.start.line.saturating_sub(1)).map(str::len).sum();
        let start = line_start
            + source[line_start..]
                .chars()
                .take(error.span.start.col.saturating_sub(1))
                .map(char::len_utf8)
                .sum::<usize>();
        Report::new(file, source, vec![Diagnostic::error(Some(start..start + 1), error.code.to_string())])
    })
}
