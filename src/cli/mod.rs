//! The command line.
//!
//! Each command is a module with a struct of its arguments, whose doc comments are its `--help`,
//! and a `run` method. `options` and `paths` hold what several commands share, and everything is
//! printed through `terminal`.

mod check;
mod options;
mod paths;
mod playtest;
mod render;
mod share;
mod show;
mod solve;
mod terminal;
mod tune;
#[cfg(feature = "game")]
mod window;
#[cfg(windows)]
mod windows_console;

#[cfg(not(windows))]
use std::env::args_os;
use std::{ffi::OsString, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};
// Windows' shells leave `*.ron` for the program to expand.
#[cfg(windows)]
use wild::args_os;

use crate::level::printable;

/// A tile-matching game, and a workshop for its levels. With no command, it opens the game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(arg_required_else_help = !cfg!(feature = "game"))]
#[command(after_help = "Example:\n  sugarfall playtest my-level.ron")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "game")]
    #[command(flatten)]
    game: window::Campaign,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "game")]
    Play(window::Play),
    #[cfg(feature = "game")]
    Edit(window::Edit),
    Check(check::Check),
    Show(show::Show),
    Playtest(playtest::PlaytestCommand),
    Tune(tune::Tune),
    Solve(solve::Solve),
    #[cfg(feature = "game")]
    Replay(window::Watch),
    Render(render::Render),
    Share(share::Share),
}

impl Cli {
    fn run(self) -> Result<()> {
        match self.command {
            Some(Command::Check(command)) => command.run(),
            Some(Command::Show(command)) => command.run(),
            Some(Command::Playtest(command)) => command.run(),
            Some(Command::Tune(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Render(command)) => command.run(),
            Some(Command::Share(command)) => command.run(),
            #[cfg(feature = "game")]
            Some(Command::Play(command)) => command.run(),
            #[cfg(feature = "game")]
            Some(Command::Edit(command)) => command.run(),
            #[cfg(feature = "game")]
            Some(Command::Replay(command)) => command.run(),
            #[cfg(feature = "game")]
            None => self.game.run(),
            #[cfg(not(feature = "game"))]
            None => Ok(()),
        }
    }
}

/// Runs the command that the process's arguments name, and returns the status to exit with.
///
/// That is 0 for success, and 1 for a bad level or move. Bad usage ends the process at once with
/// status 2, as `--help` and `--version` do with 0.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    windows_console::enable_colors();
    match parse_arguments().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::print_error(&error);
            ExitCode::FAILURE
        }
    }
}

/// Exits on bad usage.
fn parse_arguments() -> Cli {
    let error = match Cli::try_parse_from(args_os()) {
        Ok(cli) => return cli,
        Err(error) => error,
    };
    // The message quotes the arguments, and a `*` may have put any file's name among them. So they
    // are parsed again without their control characters, to get a message that is safe to print.
    let printable_arguments =
        args_os().map(|argument| OsString::from(printable(&argument.to_string_lossy())));
    match Cli::try_parse_from(printable_arguments) {
        Err(printable_error) => printable_error.exit(),
        Ok(_) => error.exit(),
    }
}
