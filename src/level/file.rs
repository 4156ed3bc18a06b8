//! Reading text from disk, and replacing a file safely.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use super::diagnostic::{Report, line_after};

pub(super) const MEBIBYTE: u64 = 1 << 20;

/// Reads a designer's file, which is UTF-8, or UTF-16 with its byte-order mark.
///
/// # Errors
///
/// If the file cannot be read, is over 1 MiB, or is not text.
pub fn read_text(path: &Path) -> Result<String, Report> {
    read_up_to(path, MEBIBYTE)
}

/// [`read_text`] with another limit.
pub(super) fn read_up_to(path: &Path, most_bytes: u64) -> Result<String, Report> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, error))?;
    if bytes.len() as u64 > most_bytes {
        let limit = most_bytes / MEBIBYTE;
        let message = format!("the file is over the limit of {limit} MiB");
        return Err(Report::about(path, message));
    }
    decode(&bytes).map_err(|line| {
        let message = format!("line {line} is not UTF-8 text; save the file as UTF-8");
        Report::about(path, message)
    })
}

pub(super) fn unreadable(path: &Path, error: io::Error) -> Report {
    Report::about(path, format_args!("cannot be read: {error}"))
}

/// The text, or else the number of the first line that is not text.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, usize> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        let first_fault = text.find([char::REPLACEMENT_CHARACTER, '\0']);
        return Err(line_after(&text[..first_fault.unwrap_or(text.len())]));
    }
    if text.contains('\n') {
        Ok(text.into_owned())
    } else {
        // RON ends a comment only at a line feed, which a file with old Mac line endings lacks.
        Ok(text.replace('\r', "\n"))
    }
}

/// Replaces a file so that it is whole at every moment, whether old or new. A link is followed,
/// not replaced.
///
/// This is for the game's own files. One that the user named goes through `Output`.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}
