//! The command line: one file a command.

mod check;
mod options;
mod paths;
mod playtest;
mod render;
mod report;
mod show;
mod solve;
mod terminal;
mod tested;
mod tune;
#[cfg(feature = "game")]
mod window;

use std::{ffi::OsString, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::level::printable;

/// A tile-matching game, and a workshop for its levels. With no command, it opens the game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, arg_required_else_help = !cfg!(feature = "game"))]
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
}

/// Runs the program: 0 for success, 1 for a bad level or move, 2 for bad usage.
pub fn run() -> ExitCode {
    let cli = parse_arguments();
    let result = match cli.command {
        Some(Command::Check(command)) => command.run(),
        Some(Command::Show(command)) => command.run(),
        Some(Command::Playtest(command)) => command.run(),
        Some(Command::Tune(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        #[cfg(feature = "game")]
        Some(Command::Play(command)) => command.run(),
        #[cfg(feature = "game")]
        Some(Command::Edit(command)) => command.run(),
        #[cfg(feature = "game")]
        Some(Command::Replay(command)) => command.run(),
        #[cfg(feature = "game")]
        None => cli.game.run(),
        #[cfg(not(feature = "game"))]
        None => Ok(()),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    terminal::print_error(&error);
    ExitCode::FAILURE
}

/// Exits on bad usage. The message quotes the arguments, and a `*` may have put any file's name among them.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let harmless = std::env::args_os()
            .map(|argument| OsString::from(printable(&argument.to_string_lossy())));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}
