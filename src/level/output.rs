//! The one place that decides whether a file that the user named may be written.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use strum::Display;

use super::{Report, file::write_atomically, folder::is_ron};

/// Enough of a file to tell its kind by.
const SNIFFED_BYTES: u64 = 4096;

/// What is to be written. A file is only ever replaced or extended by its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum OutputKind {
    /// The file was read as this level's text, so whatever it holds is of its kind.
    #[strum(to_string = "a level")]
    Level,
    #[strum(to_string = "an HTML page")]
    Page,
    #[strum(to_string = "a PNG picture")]
    Picture,
    #[strum(to_string = "a replay")]
    Replay,
    #[strum(to_string = "a log of events")]
    Events,
}

impl OutputKind {
    /// Whether a file that starts with these bytes is of this kind.
    fn starts(self, bytes: &[u8]) -> bool {
        let text = encoding_rs::UTF_8
            .decode(bytes)
            .0
            .to_lowercase()
            .replace(char::is_whitespace, "");
        match self {
            Self::Level => true,
            Self::Page => text.starts_with("<!doctypehtml") || text.starts_with("<html"),
            Self::Picture => bytes.starts_with(b"\x89PNG"),
            Self::Replay => {
                text.starts_with("{\"version\":")
                    && text.contains(",\"level\":\"")
                    && !text.contains("\"profile\":")
            }
            Self::Events => text.starts_with("{\"event\":"),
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
    /// Refuses a folder, a read-only file, a file of another kind, and a place where no file can be made.
    pub fn new(path: &Path, kind: OutputKind) -> Result<Self, Report> {
        let output = Self {
            path: path.into(),
            kind,
        };
        output.check().map_err(|error| output.failure(error))?;
        Ok(output)
    }

    /// Replaces the file, which is whole at every moment. It is checked again, since the work may have taken hours.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Report> {
        let written = self.check().and_then(|()| {
            if self.is_stream() {
                fs::write(&self.path, contents)
            } else {
                write_atomically(&self.path, contents)
            }
        });
        written.map_err(|error| self.failure(error))
    }

    /// Adds to the end of the file, or starts it.
    pub fn append(&self, contents: &str) -> Result<(), Report> {
        let written = self.check().and_then(|()| {
            File::options()
                .append(true)
                .create(true)
                .open(&self.path)?
                .write_all(contents.as_bytes())
        });
        written.map_err(|error| self.failure(error))
    }

    fn failure(&self, error: io::Error) -> Report {
        Report::about(&self.path, format_args!("cannot be written: {error}"))
    }

    /// A pipe or a device, such as `/dev/stdout`, holds nothing that could be lost.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    fn check(&self) -> io::Result<()> {
        let refuse = |reason: String| Err(io::Error::other(reason));
        if self.is_stream() {
            return Ok(());
        }
        if self.kind != OutputKind::Level && is_ron(&self.path) {
            return refuse(format!(
                "a `.ron` file is for a level, not {}; give the output a name of its own",
                self.kind
            ));
        }
        let metadata = match fs::metadata(&self.path) {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return tempfile::tempfile_in(std::path::absolute(&self.path)?.with_file_name(""))
                    .map(drop);
            }
            Err(error) => return Err(error),
        };
        if metadata.is_dir() {
            return refuse("it is a folder".into());
        }
        // Replacing a file needs no permission of the file's own, and the superuser needs none at all.
        if metadata.permissions().readonly() {
            return refuse("it is read-only".into());
        }
        let mut start = Vec::new();
        File::options()
            .read(true)
            .append(true)
            .open(&self.path)?
            .take(SNIFFED_BYTES)
            .read_to_end(&mut start)?;
        if !start.is_empty() && !self.kind.starts(&start) {
            return refuse(format!(
                "it exists and is not {}; choose another name, or remove it",
                self.kind
            ));
        }
        Ok(())
    }
}
