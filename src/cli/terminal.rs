//! Everything that the commands print. What comes from a user's files reaches the terminal only as text.

use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    bots::WinRate,
    level::{Report, printable},
};

/// Writes a command's result. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// One line of JSON. The controls that JSON allows in a string are escaped too.
pub fn print_json(value: &serde_json::Value) -> io::Result<()> {
    let mut line = String::new();
    for character in value.to_string().chars() {
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    print(&(line + "\n"))
}

fn complain(text: &str) {
    // With standard error closed there is nobody to tell, and the exit status still says it.
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn print_report(report: &Report) {
    if !report.diagnostics.is_empty() {
        complain(
            &(report.render(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
                + "\n"),
        );
    }
}

pub fn print_error(error: &anyhow::Error) {
    match error.downcast_ref::<Report>() {
        Some(report) => print_report(report),
        None => complain(&format!("error: {}", printable(&format!("{error:#}")))),
    }
}

/// Shown on a terminal only. With no length, it just counts.
pub fn progress_bar(length: Option<u64>, unit: &str) -> ProgressBar {
    let template = if length.is_some() {
        "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left"
    } else {
        "{spinner} {human_pos} {msg}"
    };
    let bar = length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_message(unit.to_owned())
        .with_finish(indicatif::ProgressFinish::AndClear);
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `41.2% (38-44)`
pub fn percent_with_interval(rate: WinRate) -> String {
    let (low, high) = rate.interval();
    format!(
        "{:.1}% ({:.0}-{:.0})",
        100.0 * rate.share(),
        100.0 * low,
        100.0 * high
    )
}
