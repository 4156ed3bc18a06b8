//! The game's speed. Name a part to run only that: `schedule`, `editor`, `window` or `offscreen`.

mod editor;
mod frames;
mod offscreen;
mod schedule;
mod window;

use std::{env, fs};

/// `process` is a number, or `self`. Only Linux tells.
fn resident_megabytes(process: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, after) = status.split_once("VmRSS:")?;
    let kilobytes: u64 = after.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024)
}

fn report(what: &str, mut milliseconds: Vec<f64>) {
    milliseconds.sort_by(f64::total_cmp);
    let at = |percent: usize| milliseconds[(milliseconds.len() - 1) * percent / 100];
    println!(
        "| {what} | median {:.2} ms, 99th percentile {:.2} ms, worst {:.2} ms |",
        at(50),
        at(99),
        at(100)
    );
}

fn main() {
    match env::args().nth(1).as_deref() {
        None => {
            schedule::measure();
            editor::measure();
            window::measure();
        }
        Some("schedule") => schedule::measure(),
        Some("editor") => editor::measure(),
        Some("window") => window::measure(),
        Some("offscreen") => offscreen::measure(),
        Some(subject) => window::be(subject),
    }
}
