//! The file that `--events` names. It is the user's, and no part of the save folder.

use std::path::PathBuf;

use crate::{
    game::messages::{Happened, Trouble},
    level::{Output, OutputKind},
};

pub struct EventLog {
    file: PathBuf,
    unwritten_lines: String,
}

impl EventLog {
    pub fn new(file: PathBuf) -> Self {
        Self {
            file,
            unwritten_lines: String::new(),
        }
    }

    pub fn add(&mut self, event: &Happened) {
        let line = serde_json::to_string(event).expect("an event is plain data");
        self.unwritten_lines.push_str(&line);
        self.unwritten_lines.push('\n');
    }

    /// Lines that fail are dropped, since some of them may have reached the file.
    pub fn write(&mut self) -> Result<(), Trouble> {
        let lines = std::mem::take(&mut self.unwritten_lines);
        if lines.is_empty() {
            return Ok(());
        }
        Output::new(&self.file, OutputKind::Events)
            .and_then(|output| output.append(&lines))
            .map_err(|_| Trouble::EventsUnwritable)
    }
}
