//! Everything that the commands print.
//!
//! What comes from a user's files reaches the terminal only as text, never as control characters,
//! and a closed pipe never causes a panic.

use std::{
    io::{self, IsTerminal, Write},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    bots::WinRate,
    level::{Report, printable},
};

/// How often a spinner that has nothing to count is redrawn.
const SPINNER_TICK: Duration = Duration::from_millis(200);

/// Writes a command's result. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes one line of JSON. Even the control characters that JSON allows in a string are escaped.
pub fn print_json(value: &serde_json::Value) -> io::Result<()> {
    let mut line = String::new();
    for character in value.to_string().chars() {
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line.push('\n');
    print(&line)
}

fn print_to_stderr(text: &str) {
    // With standard error closed there is nobody to tell, and the exit status still says it.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes a file's errors and warnings, if it has any, to standard error.
pub fn print_report(report: &Report) {
    if report.diagnostics.is_empty() {
        return;
    }
    let uses_color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    print_to_stderr(&format!("{}\n", report.render(uses_color)));
}

/// Writes why a command failed to standard error.
pub fn print_error(error: &anyhow::Error) {
    match error.downcast_ref::<Report>() {
        Some(report) => print_report(report),
        None => print_to_stderr(&format!("error: {}", printable(&format!("{error:#}")))),
    }
}

/// A bar that shows, on a terminal only, until it is dropped. With no length, it just counts.
pub fn progress_bar(length: Option<u64>, unit: &str) -> ProgressBar {
    let bar = match length {
        Some(length) => styled(
            ProgressBar::new(length),
            "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left",
        ),
        None => styled(ProgressBar::no_length(), "{spinner} {human_pos} {msg}"),
    };
    bar.with_message(unit.to_owned())
}

/// Shows how much of a search's time has gone, until it is dropped.
pub fn search_spinner(seconds: f64) -> ProgressBar {
    let template = "{spinner} searching: {elapsed} of {msg}";
    let spinner = styled(ProgressBar::no_length(), template).with_message(format!("{seconds} s"));
    spinner.enable_steady_tick(SPINNER_TICK);
    spinner
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A count and its noun, such as `1 level` or `2 levels`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// A win rate and its 95% interval, such as `41.2% (38-44)`.
pub fn percent_with_interval(rate: WinRate) -> String {
    let (low, high) = rate.interval();
    format!(
        "{:.1}% ({:.0}-{:.0})",
        100.0 * rate.share(),
        100.0 * low,
        100.0 * high
    )
}
