//! Reads a designer's files. This runs on the thread that watches them.

use std::{path::Path, sync::Arc};

use crate::{
    art::review_campaign,
    game::{look::Theme, runtime::Watched},
    level::{Level, Library, Report, Severity, Timings},
};

/// Everything that the watched files now hold. What is not watched, or has errors, is `None`.
#[derive(Default)]
pub struct Reading {
    pub level: Option<Arc<Level>>,
    pub library: Option<Library>,
    pub theme: Option<Theme>,
    pub errors: Vec<Report>,
}

/// `watch_error` says why the files cannot be watched, if they cannot.
pub fn read(watched: &Watched, watch_error: Option<String>) -> Reading {
    let mut reading = Reading::default();
    let folder = match watched {
        Watched::File(file) => {
            reading.read_level(file);
            let target = file.canonicalize().unwrap_or_else(|_| file.clone());
            target.with_file_name("")
        }
        Watched::Folder(folder) => {
            reading.read_library(folder);
            folder.clone()
        }
    };
    reading.read_theme(&folder);
    if let Some(error) = watch_error {
        let report = Report::about(&folder, format_args!("cannot be watched: {error}"));
        reading.errors.push(report);
    }
    reading.shorten_paths(&folder);
    reading
}

impl Reading {
    fn read_level(&mut self, file: &Path) {
        match Level::load(file) {
            Ok(level) => self.level = Some(Arc::new(level)),
            Err(report) => self.errors.push(report),
        }
    }

    fn read_library(&mut self, folder: &Path) {
        let library = match Library::open(folder) {
            Ok(library) => library,
            Err(report) => {
                self.errors.push(report);
                return;
            }
        };
        for entry in &library.entries {
            if let Err(report) = &entry.level {
                self.errors.push(report.clone());
            }
        }
        self.errors
            .extend(review_campaign(&library).filter(|report| report.count(Severity::Error) > 0));
        self.library = Some(library);
    }

    fn read_theme(&mut self, folder: &Path) {
        match Timings::of_folder(folder) {
            Ok(timings) => self.theme = Some(Theme(timings)),
            Err(report) => self.errors.push(report),
        }
    }

    /// Leaves the folder out of each error's path: the corner is small, and the designer knows it.
    fn shorten_paths(&mut self, folder: &Path) {
        for error in &mut self.errors {
            if let Ok(within) = error.file.strip_prefix(folder)
                && !within.as_os_str().is_empty()
            {
                error.file = within.into();
            }
        }
    }
}
