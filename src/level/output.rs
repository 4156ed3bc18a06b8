//! The one place that decides whether a file that the user named may be written.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use strum::Display;

use super::{diagnostic::Report, file::write_atomically, folder::is_ron};

/// Enough of a file's start to tell its kind by.
const SNIFFED_BYTES: u64 = 4096;

/// What is to be written. A file is only ever replaced or extended by its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum OutputKind {
    /// A level's text. The file was read as this level, so whatever it holds may be replaced.
    #[strum(to_string = "a level")]
    Level,
    /// An HTML report.
    #[strum(to_string = "an HTML page")]
    Page,
    /// A PNG picture.
    #[strum(to_string = "a PNG picture")]
    Picture,
    /// A replay's JSON.
    #[strum(to_string = "a replay")]
    Replay,
    /// A log with one JSON event on each line.
    #[strum(to_string = "a log of events")]
    Events,
    /// A player's exported progress.
    #[strum(to_string = "a file of progress")]
    Progress,
}

impl OutputKind {
    /// Whether a file that starts with these bytes is of this kind.
    fn recognises(self, start: &[u8]) -> bool {
        let (text, ..) = encoding_rs::UTF_8.decode(start);
        let text = text.to_lowercase().replace(char::is_whitespace, "");
        match self {
            Self::Level => true,
            Self::Page => text.starts_with("<!doctypehtml") || text.starts_with("<html"),
            Self::Picture => start.starts_with(b"\x89PNG"),
            // A save also starts with its version and may hold a level, but it has a profile.
            Self::Replay => {
                text.starts_with(r#"{"version":"#)
                    && text.contains(r#","level":""#)
                    && !text.contains(r#""profile":"#)
            }
            Self::Events => text.starts_with(r#"{"event":"#),
            Self::Progress => text.starts_with(r#"{"version":"#) && text.contains(r#","profile":"#),
        }
    }
}

/// A file that may be written. Make it before the work starts, so that a refusal comes at once.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: OutputKind,
}

impl Output {
    /// Checks that the file may be written, and changes nothing yet.
    ///
    /// # Errors
    ///
    /// If the path is a folder, a read-only file, a file of another kind, or a place where no file
    /// can be made.
    pub fn new(path: &Path, kind: OutputKind) -> Result<Self, Report> {
        let output = Self {
            path: path.into(),
            kind,
        };
        output.check().map_err(|error| output.failure(error))?;
        Ok(output)
    }

    /// Replaces the file, which is whole at every moment.
    ///
    /// # Errors
    ///
    /// If writing fails, or for the reasons of [`Self::new`]. Those are checked again, since the
    /// work may have taken hours.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Report> {
        self.try_write(contents.as_ref())
            .map_err(|error| self.failure(error))
    }

    /// Adds to the end of the file, or starts it.
    ///
    /// # Errors
    ///
    /// The same as those of [`Self::write`].
    pub fn append(&self, contents: &str) -> Result<(), Report> {
        self.try_append(contents)
            .map_err(|error| self.failure(error))
    }

    fn try_write(&self, contents: &[u8]) -> io::Result<()> {
        self.check()?;
        if self.is_stream() {
            fs::write(&self.path, contents)
        } else {
            write_atomically(&self.path, contents)
        }
    }

    fn try_append(&self, contents: &str) -> io::Result<()> {
        self.check()?;
        let mut file = File::options().append(true).create(true).open(&self.path)?;
        file.write_all(contents.as_bytes())
    }

    fn failure(&self, error: io::Error) -> Report {
        Report::about(&self.path, format_args!("cannot be written: {error}"))
    }

    /// A pipe or a device, such as `/dev/stdout`, holds nothing that could be lost.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    fn check(&self) -> io::Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        let kind = self.kind;
        if kind != OutputKind::Level && is_ron(&self.path) {
            return Err(io::Error::other(format!(
                "a `.ron` file is for a level, not {kind}; give the output a name of its own"
            )));
        }
        match fs::metadata(&self.path) {
            Ok(metadata) => self.check_replaceable(&metadata),
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.check_creatable(),
            Err(error) => Err(error),
        }
    }

    /// Tries the folder by making a temporary file in it.
    fn check_creatable(&self) -> io::Result<()> {
        let folder = std::path::absolute(&self.path)?.with_file_name("");
        tempfile::tempfile_in(folder)?;
        Ok(())
    }

    fn check_replaceable(&self, metadata: &fs::Metadata) -> io::Result<()> {
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        // The system would not always refuse: replacing a file needs no permission of the file's
        // own, and the superuser needs none at all.
        if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        // Opening it to append proves that it can be written, without changing it.
        let file = File::options().read(true).append(true).open(&self.path)?;
        let mut start = Vec::new();
        file.take(SNIFFED_BYTES).read_to_end(&mut start)?;
        let kind = self.kind;
        if !start.is_empty() && !kind.recognises(&start) {
            return Err(io::Error::other(format!(
                "it exists and is not {kind}; choose another name, or remove it"
            )));
        }
        Ok(())
    }
}
