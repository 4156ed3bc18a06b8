//! Imports point one way: between the crate's folders, between the game's, and between any two
//! files.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// From the bottom up. A folder may use only those that come before it.
const CRATE_LAYERS: [&str; 6] = ["rules", "level", "art", "bots", "game", "cli"];
const GAME_LAYERS: [&str; 19] = [
    "schedule", "tween", "runtime", "launch", "player", "messages", "storage", "locale", "look",
    "input", "audio", "session", "exchange", "ui", "board", "screens", "workshop", "editor", "app",
];

/// The names that lead from the crate's root to a module, or that a `use` spells out.
type Names = Vec<String>;

/// Each module's code, without comments or unit tests.
struct Sources(BTreeMap<Names, String>);

impl Sources {
    fn read() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        sources
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut module = parent.to_vec();
            if !matches!(name, "mod" | "lib") {
                module.push(name.into());
            }
            if path.is_dir() {
                self.read_folder(&path, &module);
            } else if name != "main" {
                self.add(module, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add(&mut self, module: Names, text: &str) {
        let code: Vec<_> = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        self.0.insert(module, code.join("\n"));
    }

    /// Every path that a module imports, or spells out from `crate` or `super`.
    fn paths_in(&self, module: &Names) -> Vec<Names> {
        let code = &self.0[module];
        let mut paths = Vec::new();
        for (start, keyword) in code.match_indices("use ") {
            read_paths(&mut &code[start + keyword.len()..], Vec::new(), &mut paths);
        }
        for root in ["crate::", "super::"] {
            for (start, _) in code.match_indices(root) {
                // Neither the middle of a path nor `pub(in crate::rules)` is an import.
                if !code[..start].ends_with("::") && !code[..start].ends_with("pub(in ") {
                    read_paths(&mut &code[start..], Vec::new(), &mut paths);
                }
            }
        }
        paths
    }

    /// The module that defines what a path names, through any re-exports. `None` if that is in
    /// another crate.
    fn definer(&self, from: &Names, path: &[String]) -> Option<Names> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => return self.definer_of_item(&module, name),
            }
        }
        Some(module)
    }

    fn definer_of_item(&self, module: &Names, item: &String) -> Option<Names> {
        let paths = self.paths_in(module);
        match paths.iter().find(|path| path.last() == Some(item)) {
            Some(path) => self.definer(module, path),
            None if self.0[module].contains(item.as_str()) => Some(module.clone()),
            // It is `super` of a module that has no file of its own.
            None => None,
        }
    }

    /// The modules that each one uses. A folder's `mod.rs` uses all of its files.
    fn imports(&self) -> BTreeMap<&Names, BTreeSet<Names>> {
        let mut imports = BTreeMap::new();
        for module in self.0.keys() {
            let paths = self.paths_in(module);
            let named = paths.iter().filter_map(|path| self.definer(module, path));
            let is_child = |other: &&Names| other.len() == module.len() + 1;
            let children = self.0.keys().filter(|other| other.starts_with(module));
            let used = named.chain(children.filter(is_child).cloned());
            imports.insert(module, used.filter(|other| other != module).collect());
        }
        imports
    }
}

/// Reads `a::{b, c::d}` off the front of a text, as `a::b` and `a::c::d`.
fn read_paths(text: &mut &str, mut path: Names, paths: &mut Vec<Names>) {
    *text = text.trim_start();
    if let Some(list) = text.strip_prefix('{') {
        *text = list;
        while !text.trim_start().starts_with('}') {
            read_paths(text, path.clone(), paths);
            let end = text.find([',', '}']).unwrap();
            *text = text[end..].trim_start_matches(',');
        }
        *text = &text.trim_start()[1..];
        return;
    }
    let rest = text.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    path.push(text[..text.len() - rest.len()].into());
    *text = rest.trim_start_matches("::");
    if rest.starts_with("::") {
        read_paths(text, path, paths);
    } else {
        paths.push(path);
    }
}

/// Each import that points from one of a folder's layers to a higher one.
fn upward_imports(sources: &Sources, folder: &[String], layers: &[&str]) -> Vec<String> {
    let layer_of = |module: &Names| {
        let name = module.strip_prefix(folder)?.first()?;
        let layer = layers.iter().position(|layer| layer == name);
        Some(layer.unwrap_or_else(|| panic!("`{name}` is in no layer")))
    };
    let mut upward = Vec::new();
    for (module, used) in sources.imports() {
        for other in used {
            if layer_of(module).is_some() && layer_of(&other) > layer_of(module) {
                upward.push(format!("{} uses {}", module.join("/"), other.join("/")));
            }
        }
    }
    upward
}

/// Each import that can be followed back to where it began.
fn circular_imports(sources: &Sources) -> Vec<String> {
    let imports = sources.imports();
    let leads_to = |start: &Names, goal: &Names| {
        let mut seen = BTreeSet::new();
        let mut open = vec![start];
        while let Some(module) = open.pop() {
            open.extend(imports[module].iter().filter(|next| seen.insert(*next)));
        }
        seen.contains(goal)
    };
    let mut circular = Vec::new();
    for (module, used) in &imports {
        for other in used.iter().filter(|other| leads_to(other, module)) {
            circular.push(format!("{} uses {}", module.join("/"), other.join("/")));
        }
    }
    circular
}

#[test]
fn no_folder_of_the_crate_uses_a_higher_one() {
    let upward = upward_imports(&Sources::read(), &[], &CRATE_LAYERS);
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_folder_of_the_game_uses_a_higher_one() {
    let upward = upward_imports(&Sources::read(), &["game".into()], &GAME_LAYERS);
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let circular = circular_imports(&Sources::read());
    assert!(circular.is_empty(), "{circular:#?}");
}

#[test]
fn an_import_is_followed_through_a_re_export() {
    let mut sources = Sources(BTreeMap::new());
    for (module, code) in [
        ("", "mod low; mod high;"),
        (
            "low",
            "use crate::{high::{self as up, Roof}}; struct Floor;",
        ),
        ("high", "mod roof; pub use roof::Roof;"),
        ("high/roof", "struct Roof(crate::low::Floor);"),
    ] {
        sources.add(module.split_terminator('/').map(Into::into).collect(), code);
    }
    assert_eq!(
        upward_imports(&sources, &[], &["low", "high"]),
        ["low uses high", "low uses high/roof"]
    );
    assert!(circular_imports(&sources).contains(&"high/roof uses low".into()));
}
