//! A level's text, its history, and the file that it came from.

use std::{io, path::PathBuf};

use crate::level::{Checked, Level, Report, Sketch, read_text, set_field, write_atomically};

const NEW_LEVEL: &str = "// One line on this level's idea.
(
    moves: 25,
    colors: [Red, Yellow, Green, Blue, Purple],
    goals: [Collect(Red, 40)],
    size: (8, 8),
)
";

pub struct Document {
    pub file: PathBuf,
    text: String,
    /// What the file held when it was last read or written; `None` if it was not there.
    on_disk: Option<String>,
    pub checked: Checked,
    /// `None` while the text has no board that can be read.
    pub sketch: Option<Sketch>,
    past: Vec<String>,
    future: Vec<String>,
    /// While this holds, changes join the last step of the history.
    in_stroke: bool,
}

impl Document {
    pub fn new(file: PathBuf, on_disk: Option<String>) -> Self {
        let text = on_disk.clone().unwrap_or(NEW_LEVEL.into());
        Self {
            checked: Level::check(&file, &text),
            sketch: Sketch::read(&text),
            file,
            text,
            on_disk,
            past: Vec::new(),
            future: Vec::new(),
            in_stroke: false,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_saved(&self) -> bool {
        self.on_disk.as_ref() == Some(&self.text)
    }

    fn replace(&mut self, text: String) -> String {
        (self.checked, self.sketch) = (Level::check(&self.file, &text), Sketch::read(&text));
        std::mem::replace(&mut self.text, text)
    }

    pub fn change(&mut self, text: String) {
        if text != self.text {
            let before = self.replace(text);
            self.past.extend((!self.in_stroke).then_some(before));
            self.future.clear();
            self.in_stroke = true;
        }
    }

    /// The next change is a new step to undo.
    pub fn end_stroke(&mut self) {
        self.in_stroke = false;
    }

    pub fn draw(&mut self, change: impl FnOnce(&mut Sketch)) {
        let Some(mut sketch) = self.sketch.clone() else { return };
        change(&mut sketch);
        if let Some(text) = (Some(&sketch) != self.sketch.as_ref()).then(|| sketch.write(&self.text)).flatten() {
            self.change(text);
        }
    }

    /// An empty value removes the field. One that is not RON yet changes nothing.
    pub fn set_field(&mut self, name: &str, value: &str) {
        set_field(&self.text, name, Some(value.trim()).filter(|value| !value.is_empty()))
            .into_iter()
            .for_each(|text| self.change(text));
    }

    pub fn undo(&mut self) {
        let undone = self.past.pop().map(|text| self.replace(text));
        self.future.extend(undone);
        self.end_stroke();
    }

    pub fn redo(&mut self) {
        let redone = self.future.pop().map(|text| self.replace(text));
        self.past.extend(redone);
        self.end_stroke();
    }

    /// Returns false, and writes nothing, if something else has changed the file and `overwrite` is not set.
    pub fn save(&mut self, overwrite: bool) -> io::Result<bool> {
        if !overwrite && self.file.exists() && read_text(&self.file).ok().is_none_or(|text| Some(text) != self.on_disk)
        {
            return Ok(false);
        }
        self.file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        write_atomically(&self.file, &self.text)?;
        self.on_disk = Some(self.text.clone());
        Ok(true)
    }

    /// Takes the file's text, as a step that can be undone.
    pub fn reload(&mut self) -> Result<(), Report> {
        let text = read_text(&self.file)?;
        self.on_disk = Some(text.clone());
        self.end_stroke();
        self.change(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Cell, Word};

    #[test]
    fn a_stroke_is_one_step_and_keeps_the_comments() {
        let mut document = Document::new("new.ron".into(), None);
        (0..3).for_each(|column| document.draw(|sketch| sketch.paint(Cell::new(column, 0), Word::Jelly(2))));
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
        assert_eq!(std::fs::read_to_string(file).unwrap(), NEW_LEVEL.replace("25", "7"));
    }
}
