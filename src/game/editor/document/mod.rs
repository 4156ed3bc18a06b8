//! The level under edit: its text, what that text means, its history and its file.

mod file;
mod history;
mod work;

use std::path::{Path, PathBuf};

pub use self::work::Work;
use self::{file::LevelFile, history::History};
use crate::{
    art::review_level,
    level::{Checked, Level, Report, Sketch},
};

const NEW_LEVEL: &str = "// One line on this level's idea.
(
    moves: 25,
    colors: [Red, Yellow, Green, Blue, Purple],
    goals: [Collect(Red, 40)],
    size: (8, 8),
)
";

pub struct Document {
    file: LevelFile,
    work: Work,
    /// The level and the report that the work's text gives.
    checked: Checked,
    sketch: Option<Sketch>,
    history: History,
    /// The work before the size began to change, for as long as nothing else has.
    before_resizing: Option<Work>,
}

#[derive(Debug, PartialEq)]
pub enum SaveOutcome {
    Written,
    /// Another program has changed the file, so nothing was written.
    Conflict,
}

impl Document {
    /// `on_disk` is the file's text. With no file yet, the document starts as a simple level.
    pub fn new(path: PathBuf, on_disk: Option<String>) -> Self {
        let text = on_disk.clone().unwrap_or(NEW_LEVEL.into());
        Self {
            checked: review_level(&path, &text),
            sketch: Sketch::read(&text),
            file: LevelFile {
                path,
                known_text: on_disk,
            },
            work: Work::new(text),
            history: History::default(),
            before_resizing: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn text(&self) -> &str {
        &self.work.text
    }

    /// `None` while the text has errors.
    pub fn level(&self) -> Option<&Level> {
        self.checked.level.as_ref()
    }

    /// The text's errors and warnings.
    pub fn report(&self) -> &Report {
        &self.checked.report
    }

    /// `None` while the text has no board that can be painted.
    pub fn sketch(&self) -> Option<&Sketch> {
        self.sketch.as_ref()
    }

    /// What the file held when it was last read or written; `None` if it was not there.
    pub fn on_disk(&self) -> Option<&str> {
        self.file.known_text.as_deref()
    }

    pub fn is_changed_on_disk(&self) -> bool {
        self.file.has_changed()
    }

    pub fn is_saved(&self) -> bool {
        self.on_disk().is_some() && !self.has_unsaved_work()
    }

    /// A new level that nobody has changed is not saved, but has no work to lose either.
    pub fn has_unsaved_work(&self) -> bool {
        self.work.text != self.on_disk().unwrap_or(NEW_LEVEL) || !self.work.unfinished.is_empty()
    }

    pub fn set_text(&mut self, text: String) {
        self.edit(self.work.with_text(text));
    }

    pub fn set_field(&mut self, name: &str, typed: &str) {
        self.edit(self.work.with_field(name, typed));
    }

    /// Changes the board, if there is one to paint.
    pub fn paint(&mut self, paint: impl FnOnce(&mut Sketch)) {
        if let Some(sketch) = &self.sketch
            && let Some(work) = self.work.painted(sketch, paint)
        {
            self.edit(work);
        }
    }

    /// Each size is cut from the board as it was before the first, so shrinking and growing again
    /// loses nothing.
    pub fn resize(&mut self, width: usize, height: usize) {
        let original = match self.before_resizing.take() {
            Some(original) => original,
            None => self.work.clone(),
        };
        let Some(sketch) = Sketch::read(&original.text) else {
            return;
        };
        let resized = original.painted(&sketch, |sketch| sketch.resize(width, height));
        self.edit(resized.unwrap_or_else(|| original.clone()));
        self.before_resizing = Some(original);
    }

    /// Makes the next change a new step to undo.
    pub fn end_stroke(&mut self) {
        self.history.end_stroke();
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.undo(&self.work) {
            self.replace_work(earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.history.redo(&self.work) {
            self.replace_work(later);
        }
    }

    /// Takes up work that was never saved, as a step that can be undone. `based_on` is the file as
    /// that work knew it, so saving still asks before it overwrites a change made since.
    pub fn restore(&mut self, work: Work, based_on: Option<String>) {
        if self.on_disk() != Some(&work.text) {
            self.file.known_text = based_on;
        }
        self.edit(work);
        self.end_stroke();
    }

    /// Writes the text to the file, unless another program has changed that.
    pub fn save(&mut self) -> Result<SaveOutcome, Report> {
        if self.is_changed_on_disk() {
            return Ok(SaveOutcome::Conflict);
        }
        self.overwrite()?;
        Ok(SaveOutcome::Written)
    }

    /// Writes the text to the file, whatever that holds.
    pub fn overwrite(&mut self) -> Result<(), Report> {
        self.file.write(&self.work.text)
    }

    /// Takes the file's text, as a step that can be undone.
    pub fn reload(&mut self) -> Result<(), Report> {
        let text = self.file.read()?;
        self.end_stroke();
        self.edit(Work::new(text));
        self.end_stroke();
        Ok(())
    }

    /// Every edit goes through here, so that it can be undone.
    fn edit(&mut self, work: Work) {
        if work != self.work {
            let before = self.replace_work(work);
            self.history.record(before);
        }
    }

    /// Reads the new work's text, and returns the old work.
    fn replace_work(&mut self, work: Work) -> Work {
        self.checked = review_level(&self.file.path, &work.text);
        self.sketch = Sketch::read(&work.text);
        self.before_resizing = None;
        std::mem::replace(&mut self.work, work)
    }
}

#[cfg(test)]
mod tests {
    use super::{Document, NEW_LEVEL, SaveOutcome};
    use crate::rules::{Cell, Word};

    fn opened(text: &str) -> Document {
        Document::new("level.ron".into(), Some(text.into()))
    }

    #[track_caller]
    fn assert_contains(document: &Document, part: &str) {
        assert!(document.text().contains(part), "{}", document.text());
    }

    #[test]
    fn a_stroke_is_one_step_and_keeps_the_comments() {
        let mut document = Document::new("new.ron".into(), None);
        for column in 0..3 {
            document.paint(|sketch| sketch.paint(Cell::new(column, 0), Word::Jelly(2)));
        }
        let painted = document.text().to_owned();
        assert!(painted.starts_with("// One line"), "{painted}");
        assert_contains(&document, "\"j j j . . . . .\"");
        assert_contains(&document, "'j': [Jelly(2)]");
        assert!(document.level().is_some());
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
        assert!(!document.is_saved());
        assert_eq!(document.save().unwrap(), SaveOutcome::Written);
        assert!(document.is_saved());
        std::fs::write(&file, "(size: (5, 5))").unwrap();
        document.set_field("moves", "7");
        assert_eq!(document.save().unwrap(), SaveOutcome::Conflict);
        document.reload().unwrap();
        assert_eq!(document.text(), "(size: (5, 5))");
        document.undo();
        assert_eq!(document.save().unwrap(), SaveOutcome::Written);
        assert_eq!(
            std::fs::read_to_string(file).unwrap(),
            NEW_LEVEL.replace("25", "7")
        );
    }

    #[test]
    fn a_name_needs_no_quotes() {
        let mut document = opened("(size: (5, 5))");
        for typed in ["Rum", "Rum ", "Rum Run", "Rum \"Run\""] {
            document.set_field("name", typed);
            assert_eq!(document.level().unwrap().name.get("en"), typed.trim());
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
        assert_eq!(document.text(), "(goals: [Collect(Red, 4)], size: (5, 5))");
        assert!(document.work().unfinished.is_empty());
    }

    #[test]
    fn painting_keeps_the_designers_legend_and_tidies_its_own() {
        let legend = "legend: {'x': [Jely(1)], 'u': [ lock ], 'i': [Ice(1)]}";
        let mut document = opened(&format!("(board: [\"x x ? i\", \". . . .\"], {legend})"));
        document.paint(|sketch| sketch.paint(Cell::new(0, 1), Word::Swirl));
        assert_contains(&document, "\"s . . .\"");
        assert_contains(&document, "'s': [Swirl]");
        document.paint(|sketch| {
            sketch.put(Cell::new(0, 1), None);
            sketch.put(Cell::new(3, 0), None);
        });
        assert_contains(&document, "\"x x ? _\"");
        assert_contains(&document, legend);
    }

    #[test]
    fn a_board_that_painting_would_cut_is_not_painted() {
        let floor = "floor: [\"j..\"], legend: {'j': [Jely(1)]}";
        for text in [
            "(board: [\"RGB\", \"GBR\", \"BRGY\"])",
            &format!("(board: [\"...\"], {floor})"),
        ] {
            let mut document = opened(text);
            document.paint(|sketch| sketch.paint(Cell::new(1, 0), Word::Swirl));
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
        assert_contains(&document, "\"R G B Y .\"");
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
        let error = document.overwrite().unwrap_err().to_string();
        assert!(error.contains("read-only"), "{error}");
        assert_eq!(std::fs::read_to_string(file).unwrap(), NEW_LEVEL);
    }
}
