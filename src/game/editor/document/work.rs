//! One version of a level under edit, and the versions that painting and typing make of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::level::{Sketch, set_field};

/// The fields whose value is a text, which can be typed without its quotes.
const TEXT_FIELDS: [&str; 2] = ["name", "id"];

/// All that the designer has typed and painted. Drafts store it, under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub text: String,
    /// By field, what is typed there that is not a RON value yet, and so is not in `text`.
    pub unfinished: BTreeMap<String, String>,
    /// The legend's entries that painting has added, and may remove again.
    invented: BTreeSet<char>,
}

impl Work {
    pub fn new(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// The work with its whole text replaced. The legend may have been typed over, so every entry
    /// in it is the designer's from now on.
    pub fn with_text(&self, text: String) -> Self {
        Self {
            text,
            unfinished: self.unfinished.clone(),
            invented: BTreeSet::new(),
        }
    }

    /// The work with one field set. An empty value removes the field. One that is not RON yet is
    /// kept as unfinished.
    pub fn with_field(&self, name: &str, typed: &str) -> Self {
        let value = ron_value(name, typed);
        let mut work = self.clone();
        work.unfinished.remove(name);
        if let Some(text) = set_field(&work.text, name, value.as_deref()) {
            work.text = text;
        } else if value.is_some() {
            work.unfinished.insert(name.into(), typed.into());
        }
        work
    }

    /// The work with its board, which is `sketch`, painted. `None` if that changes nothing or
    /// cannot be written into the text.
    pub fn painted(&self, sketch: &Sketch, paint: impl FnOnce(&mut Sketch)) -> Option<Self> {
        let mut changed = sketch.clone();
        paint(&mut changed);
        if changed == *sketch {
            return None;
        }
        let mut work = self.clone();
        work.text = changed.write(&work.text, &mut work.invented)?;
        Some(work)
    }
}

/// What was typed in a field, as it goes into the level's text. `None` if it is blank.
fn ron_value(field: &str, typed: &str) -> Option<String> {
    let value = typed.trim();
    if value.is_empty() {
        return None;
    }
    // A text may also be a raw string, or a map of translations.
    let is_ron_text = value.starts_with(['"', '{']) || value.starts_with("r#");
    if TEXT_FIELDS.contains(&field) && !is_ron_text {
        let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
        return Some(format!("\"{escaped}\""));
    }
    Some(value.into())
}
