//! A temporary folder of levels, in which a test runs the program.

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// A level that is too hard, with comments, Windows line endings and markup in its name.
pub const LEVEL: &str = concat!(
    "// My idea.\r\n",
    "(\r\n",
    "    name: \"<b>Café</b>\",\r\n",
    "    moves: 5, // too few?\r\n",
    "    goals: [Collect(Red, 30)],\r\n",
    "    size: (8, 8),\r\n",
    ")\r\n",
);

pub struct Folder(TempDir);

/// What one run of the program did.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// A folder that holds `level` as `a.ron`.
    pub fn with(level: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("a.ron", level);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and makes any folder that its name leads through.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files_in(&self, subfolder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(subfolder)).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// The program, ready to run here with no display. Spaces divide the arguments.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sugarfall"));
        command
            .current_dir(self.0.path())
            .args(arguments.split(' '))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("SUGARFALL_HOME", self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command that must exit with `status`.
    #[track_caller]
    pub fn exits_with(&self, status: i32, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, status, "{arguments}: {run:?}");
        run
    }

    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> Run {
        self.exits_with(0, arguments)
    }

    /// Runs a command that must report a bad level, move or file.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> Run {
        self.exits_with(1, arguments)
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeeds(arguments).stdout).unwrap()
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
