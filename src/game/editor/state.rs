//! What the editor remembers between frames, and the actions that its panels share.

use bevy::prelude::Resource;
use bevy_egui::egui::Pos2;

use super::{
    brush::Brush,
    document::{Document, SaveOutcome, Work},
    draft::{Draft, DraftFile},
    measurement::Measurement,
};
use crate::game::{runtime::Watch, storage::Writer};

#[derive(Resource)]
pub struct Editor {
    pub document: Document,
    pub brush: Brush,
    /// Whether painting a cell also paints its mirror image.
    pub paints_both_sides: bool,
    /// Where the pointer was in the last frame of this stroke.
    pub last_painted: Option<Pos2>,
    pub typing: Option<Typing>,
    pub question: Option<Question>,
    /// Set by a panel, and obeyed in the next frame.
    pub app_command: Option<AppCommand>,
    status: Option<Status>,
    /// `None` if there is no save folder to keep it in.
    draft: Option<DraftFile>,
    pub file_changes: Watch<()>,
    pub measurement: Measurement,
}

/// The field that was last typed in. It shows its value exactly as typed, and not as the document
/// has trimmed or quoted it.
pub struct Typing {
    pub field: &'static str,
    pub value: String,
}

/// What the editor must ask before it goes on.
#[derive(Clone, Copy)]
pub enum Question {
    /// Whether to save before quitting.
    Quit,
    /// Whether to save over another program's change.
    Overwrite(AfterSaving),
}

#[derive(Clone, Copy)]
pub enum AfterSaving {
    KeepEditing,
    Quit,
}

/// What the editor asks of the app.
#[derive(Clone, Copy)]
pub enum AppCommand {
    /// Start a trial game of the level.
    Play,
    Exit,
    /// Forget the unsaved work, and exit.
    DiscardAndExit,
}

/// What the editor last did, and the work as it was then.
struct Status {
    message: String,
    work: Work,
}

impl Editor {
    /// Opens the document, with any unsaved work that the draft holds.
    pub fn new(document: Document, draft: Option<DraftFile>, file_changes: Watch<()>) -> Self {
        let mut editor = Self {
            document,
            brush: Brush::Dealt,
            paints_both_sides: false,
            last_painted: None,
            typing: None,
            question: None,
            app_command: None,
            status: None,
            draft,
            file_changes,
            measurement: Measurement::default(),
        };
        editor.restore_draft();
        editor
    }

    pub fn can_play(&self) -> bool {
        self.document.level().is_some() && self.document.work().unfinished.is_empty()
    }

    /// What the editor last did, unless the work has changed since.
    pub fn status(&self) -> Option<&str> {
        match &self.status {
            Some(status) if status.work == *self.document.work() => Some(&status.message),
            _ => None,
        }
    }

    pub fn set_status(&mut self, message: impl Into<String>) {
        self.status = Some(Status {
            message: message.into(),
            work: self.document.work().clone(),
        });
    }

    /// Makes the next change a new step to undo, and the next painted cell the first of its line.
    pub fn end_stroke(&mut self) {
        self.document.end_stroke();
        self.last_painted = None;
    }

    pub fn undo(&mut self) {
        self.typing = None;
        self.document.undo();
    }

    pub fn redo(&mut self) {
        self.typing = None;
        self.document.redo();
    }

    /// Exits, or asks first if there is unsaved work.
    pub fn quit(&mut self) {
        if self.document.has_unsaved_work() {
            self.question = Some(Question::Quit);
        } else {
            self.app_command = Some(AppCommand::Exit);
        }
    }

    /// Saves, or asks first if another program has changed the file.
    pub fn save(&mut self, after: AfterSaving) {
        self.question = None;
        match self.document.save() {
            Ok(SaveOutcome::Written) => self.finish_saving(after),
            Ok(SaveOutcome::Conflict) => self.question = Some(Question::Overwrite(after)),
            Err(report) => self.set_status(report.to_string()),
        }
    }

    /// Saves, whatever the file holds.
    pub fn overwrite(&mut self, after: AfterSaving) {
        self.question = None;
        match self.document.overwrite() {
            Ok(()) => self.finish_saving(after),
            Err(report) => self.set_status(report.to_string()),
        }
    }

    fn finish_saving(&mut self, after: AfterSaving) {
        if !self.document.is_saved() {
            self.set_status("The file is written, but without what is unfinished.");
            return;
        }
        self.set_status("Saved.");
        self.app_command = match after {
            AfterSaving::KeepEditing => None,
            AfterSaving::Quit => Some(AppCommand::Exit),
        };
    }

    pub fn reload(&mut self) {
        self.typing = None;
        match self.document.reload() {
            Ok(()) => self.set_status("The file's changes are loaded. Undo takes them back."),
            Err(report) => self.set_status(report.to_string()),
        }
    }

    fn restore_draft(&mut self) {
        if let Some(Draft { based_on, work }) =
            self.draft.as_ref().and_then(|draft| draft.kept.clone())
        {
            self.document.restore(work, based_on);
            if self.document.has_unsaved_work() {
                self.set_status("Your unsaved work is back. Undo goes to the file as it is.");
            }
        }
    }

    /// Writes the unsaved work to the draft, or removes the draft if there is none.
    pub fn keep_draft(&mut self, writer: &Writer) {
        let Some(file) = &mut self.draft else { return };
        let document = &self.document;
        let unsaved = || Draft {
            based_on: document.on_disk().map(Into::into),
            work: document.work().clone(),
        };
        file.keep(document.has_unsaved_work().then(unsaved), writer);
    }

    /// Removes the draft, and keeps none from now on.
    pub fn discard_draft(&mut self, writer: &Writer) {
        if let Some(mut draft) = self.draft.take() {
            draft.keep(None, writer);
        }
    }
}
