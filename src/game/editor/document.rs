//! A level's text, its history, and the file that it came from.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use serde::{Deserialize, Serialize};

use crate::{
    art::review_level,
    level::{Checked, Output, OutputKind, Report, Sketch, read_text, set_field},
};

/// The fields whose value is a text, which can be typed without its quotes.
const TEXT_FIELDS: [&str; 2] = ["name", "id"];

const NEW_LEVEL: &str = "// One line on this level's idea.
(
    moves: 25,
    colors: [Red, Yellow, Green, Blue, Purple],
    goals: [Collect(Red, 40)],
    size: (8, 8),
)
";

/// All that the designer has typed and painted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub text: String,
    /// By field, what is typed there that is not a RON value yet, and so is not in `text`.
    pub unfinished: BTreeMap<String, String>,
    /// The legend's entries that painting has added.
    invented: BTreeSet<char>,
}

pub struct Document {
    pub file: PathBuf,
    work: Work,
    /// What the file held when it was last read or written; `None` if it was not there.
    on_disk: Option<String>,
    pub checked: Checked,
    /// `None` while the text has no board that can be painted.
    pub sketch: Option<Sketch>,
    past: Vec<Work>,
    future: Vec<Work>,
    /// While this holds, changes join the last step of the history.
    in_stroke: bool,
    /// The work before the size began to change, for as long as nothing else has.
    before_resizing: Option<Work>,
}

impl Document {
    pub fn new(file: PathBuf, on_disk: Option<String>) -> Self {
        let text = on_disk.clone().unwrap_or(NEW_LEVEL.into());
        Self {
            checked: review_level(&file, &text),
            sketch: Sketch::read(&text),
            file,
            work: Work {
                text,
                ..Work::default()
            },
            on_disk,
            past: Vec::new(),
            future: Vec::new(),
            in_stroke: false,
            before_resizing: None,
        }
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn text(&self) -> &str {
        &self.work.text
    }

    pub fn on_disk(&self) -> Option<&str> {
        self.on_disk.as_deref()
    }

    pub fn is_saved(&self) -> bool {
        self.on_disk.is_some() && !self.has_unsaved_work()
    }

    /// A new level that is still as it began is neither saved nor anyone's work.
    pub fn has_unsaved_work(&self) -> bool {
        self.work.text != self.on_disk().unwrap_or(NEW_LEVEL) || !self.work.unfinished.is_empty()
    }

    fn replace(&mut self, work: Work) -> Work {
        self.checked = review_level(&self.file, &work.text);
        self.sketch = Sketch::read(&work.text);
        self.before_resizing = None;
        std::mem::replace(&mut self.work, work)
    }

    fn change(&mut self, work: Work) {
        if work == self.work {
            return;
        }
        let before = self.replace(work);
        if !self.in_stroke {
            self.past.push(before);
        }
        self.future.clear();
        self.in_stroke = true;
    }

    /// The legend may have been typed over, so every entry in it is the designer's from now on.
    pub fn set_text(&mut self, text: String) {
        self.change(Work {
            text,
            unfinished: self.work.unfinished.clone(),
            invented: BTreeSet::new(),
        });
    }

    /// The next change is a new step to undo.
    pub fn end_stroke(&mut self) {
        self.in_stroke = false;
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Sketch)) {
        if let Some(work) = self
            .sketch
            .as_ref()
            .and_then(|sketch| painted(&self.work, sketch, paint))
        {
            self.change(work);
        }
    }

    /// Each size is cut from the board as it was before the first, so shrinking and growing again loses nothing.
    pub fn resize(&mut self, width: usize, height: usize) {
        let before = self
            .before_resizing
            .take()
            .unwrap_or_else(|| self.work.clone());
        let Some(sketch) = Sketch::read(&before.text) else {
            return;
        };
        self.change(
            painted(&before, &sketch, |sketch| sketch.resize(width, height))
                .unwrap_or_else(|| before.clone()),
        );
        self.before_resizing = Some(before);
    }

    /// An empty value removes the field. One that is not RON yet is kept, as unfinished.
    pub fn set_field(&mut self, name: &str, typed: &str) {
        let value = typed.trim();
        let is_bare_text = TEXT_FIELDS.contains(&name)
            && !value.starts_with(['"', '{'])
            && !value.starts_with("r#");
        let value = match value {
            "" => None,
            _ if is_bare_text => Some(format!(
                "\"{}\"",
                value.replace('\\', "\\\\").replace('"', "\\\"")
            )),
            _ => Some(value.into()),
        };
        let mut work = self.work.clone();
        work.unfinished.remove(name);
        match set_field(&work.text, name, value.as_deref()) {
            Some(text) => work.text = text,
            None if value.is_some() => _ = work.unfinished.insert(name.into(), typed.into()),
            None => {}
        }
        self.change(work);
    }

    pub fn undo(&mut self) {
        let undone = self.past.pop().map(|work| self.replace(work));
        self.future.extend(undone);
        self.end_stroke();
    }

    pub fn redo(&mut self) {
        let redone = self.future.pop().map(|work| self.replace(work));
        self.past.extend(redone);
        self.end_stroke();
    }

    /// Takes up work that was never saved, as a step that can be undone. `based_on` is the file as that work knew it,
    /// so saving still asks before it overwrites a change made since.
    pub fn restore(&mut self, work: Work, based_on: Option<String>) {
        if self.on_disk() != Some(&work.text) {
            self.on_disk = based_on;
        }
        self.change(work);
        self.end_stroke();
    }

    /// Returns false, and writes nothing, if something else has changed the file and `overwrite` is not set.
    pub fn save(&mut self, overwrite: bool) -> Result<bool, Report> {
        if !overwrite && self.is_changed_on_disk() {
            return Ok(false);
        }
        if let Some(folder) = self.file.parent() {
            std::fs::create_dir_all(folder).map_err(|error| Report::about(folder, error))?;
        }
        Output::new(&self.file, OutputKind::Level)?.write(&self.work.text)?;
        self.on_disk = Some(self.work.text.clone());
        Ok(true)
    }

    pub fn is_changed_on_disk(&self) -> bool {
        self.file.exists()
            && read_text(&self.file)
                .ok()
                .is_none_or(|text| Some(text) != self.on_disk)
    }

    /// Takes the file's text, as a step that can be undone.
    pub fn reload(&mut self) -> Result<(), Report> {
        let text = read_text(&self.file)?;
        self.on_disk = Some(text.clone());
        self.end_stroke();
        self.change(Work {
            text,
            ..Work::default()
        });
        self.end_stroke();
        Ok(())
    }
}

/// The work with its board painted; `None` if that changes nothing.
fn painted(work: &Work, sketch: &Sketch, paint: impl FnOnce(&mut Sketch)) -> Option<Work> {
    let mut changed = sketch.clone();
    paint(&mut changed);
    if changed == *sketch {
        return None;
    }
    let mut work = work.clone();
    work.text = changed.write(&work.text, &mut work.invented)?;
    Some(work)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Cell, Word};

    #[test]
    fn a_stroke_is_one_step_and_keeps_the_comments() {
        let mut document = Document::new("new.ron".into(), None);
        (0..3).for_each(|column| {
            document.draw(|sketch| sketch.paint(Cell::new(column, 0), Word::Jelly(2)))
        });
        let painted = document.text().to_owned();
        assert!(
            painted.starts_with("// One line")
                && painted.contains("\"j j j . . . . .\"")
                && painted.contains("'j': [Jelly(2)]"),
            "{painted}"
        );
        assert!(document.checked.level.is_some());
        document.undo();
        assert_eq!(document.text(), NEW_LEVEL);
        document.redo();
        assert_eq!(document.text(), painted);
    }

    #[test]
    fn an_outside_change_is_never_overwritten_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new/level.ron");
        let mut document = Document::new(file.clone(), None);
        assert!(!document.is_saved() && document.save(false).unwrap() && document.is_saved());
        std::fs::write(&file, "(size: (5, 5))").unwrap();
        document.set_field("moves", "7");
        assert!(!document.save(false).unwrap());
        document.reload().unwrap();
        assert_eq!(document.text(), "(size: (5, 5))");
        document.undo();
        assert!(document.save(false).unwrap());
        assert_eq!(
            std::fs::read_to_string(file).unwrap(),
            NEW_LEVEL.replace("25", "7")
        );
    }

    fn opened(text: &str) -> Document {
        Document::new("level.ron".into(), Some(text.into()))
    }

    #[test]
    fn a_name_needs_no_quotes() {
        let mut document = opened("(size: (5, 5))");
        for typed in ["Rum", "Rum ", "Rum Run", "Rum \"Run\""] {
            document.set_field("name", typed);
            assert_eq!(
                document.checked.level.as_ref().unwrap().name.get("en"),
                typed.trim()
            );
        }
    }

    #[test]
    fn a_value_that_is_not_finished_is_kept_and_is_not_saved() {
        let mut document = opened("(size: (5, 5))");
        document.set_field("goals", "[Collect(Red, 4");
        document.end_stroke();
        document.set_field("moves", "9");
        document.undo();
        assert_eq!(document.work().unfinished["goals"], "[Collect(Red, 4");
        assert!(!document.is_saved());
        document.set_field("goals", "[Collect(Red, 4)]");
        assert_eq!(
            (document.text(), document.work().unfinished.len()),
            ("(goals: [Collect(Red, 4)], size: (5, 5))", 0)
        );
    }

    #[test]
    fn painting_keeps_the_designers_legend_and_tidies_its_own() {
        let legend = "legend: {'x': [Jely(1)], 'u': [ lock ], 'i': [Ice(1)]}";
        let mut document = opened(&format!("(board: [\"x x ? i\", \". . . .\"], {legend})"));
        document.draw(|sketch| sketch.paint(Cell::new(0, 1), Word::Swirl));
        assert!(
            document.text().contains("\"s . . .\"") && document.text().contains("'s': [Swirl]")
        );
        document.draw(|sketch| {
            [Cell::new(0, 1), Cell::new(3, 0)]
                .into_iter()
                .for_each(|cell| sketch.put(cell, None))
        });
        assert!(
            document.text().contains("\"x x ? _\"") && document.text().contains(legend),
            "{}",
            document.text()
        );
    }

    #[test]
    fn a_board_that_painting_would_cut_is_not_painted() {
        let floor = "floor: [\"j..\"], legend: {'j': [Jely(1)]}";
        for text in [
            "(board: [\"RGB\", \"GBR\", \"BRGY\"])",
            &format!("(board: [\"...\"], {floor})"),
        ] {
            let mut document = opened(text);
            document.draw(|sketch| sketch.paint(Cell::new(1, 0), Word::Swirl));
            assert_eq!(document.text(), text);
        }
    }

    #[test]
    fn narrowing_and_widening_again_loses_no_column() {
        let text = "(board: [\"RGBY\", \"GRRB\"])";
        let mut document = opened(text);
        for width in [3, 1, 2, 5] {
            document.resize(width, 2);
        }
        assert!(
            document.text().contains("\"R G B Y .\""),
            "{}",
            document.text()
        );
        document.resize(4, 2);
        assert_eq!(document.text(), text);
    }

    #[test]
    fn a_read_only_file_is_not_saved_over() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("level.ron");
        std::fs::write(&file, NEW_LEVEL).unwrap();
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&file, permissions).unwrap();
        let mut document = Document::new(file.clone(), Some(NEW_LEVEL.into()));
        document.set_field("moves", "7");
        assert!(
            document
                .save(true)
                .unwrap_err()
                .to_string()
                .contains("read-only")
        );
        assert_eq!(std::fs::read_to_string(file).unwrap(), NEW_LEVEL);
    }
}
