//! Text to and from disk.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use super::Report;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Reads UTF-8, or UTF-16 with its byte-order mark.
pub fn read_text(path: &Path) -> Result<String, Report> {
    read_up_to(path, MAX_FILE_BYTES)
}

pub(super) fn read_up_to(path: &Path, most_bytes: u64) -> Result<String, Report> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Report::about(path, format_args!("cannot be read: {error}")))? as u64
        > most_bytes
    {
        return Err(Report::about(
            path,
            format_args!("the file is over the limit of {} MiB", most_bytes >> 20),
        ));
    }
    decode(&bytes).map_err(|line| {
        Report::about(
            path,
            format_args!("line {line} is not UTF-8 text; save the file as UTF-8"),
        )
    })
}

/// The text, or else the number of the first line that is not text.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, usize> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(text
            .split(['\u{FFFD}', '\0'])
            .next()
            .unwrap_or_default()
            .matches('\n')
            .count()
            + 1);
    }
    // RON ends a comment only at a line feed, which a file with old Mac line endings lacks.
    Ok(if text.contains('\n') {
        text.into_owned()
    } else {
        text.replace('\r', "\n")
    })
}

/// The file is whole at every moment: old or new. A link is followed, not replaced.
///
/// This is for the game's own files. One that the user named goes through [`Output`](super::Output).
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(
        fs::canonicalize(path).as_deref().unwrap_or(path),
    )?;
    file.write_all(contents.as_ref())?;
    file.commit()
}
