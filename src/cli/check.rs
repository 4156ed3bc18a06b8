//! `sugarfall check`: every error and likely mistake in levels and their folders.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::{
    paths::folder_of,
    terminal::{counted, print, print_report, progress_bar},
};
use crate::{
    art::{review_campaign, review_level},
    level::{Library, PackFile, Report, Severity, Timings, level_files, read_text},
};

/// Report every error and likely mistake
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall check my-level.ron levels/")]
pub struct Check {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let mut files = Vec::new();
        let mut folder_reports = Vec::new();
        for path in self.paths {
            if path.is_dir() {
                // A folder that cannot be listed is reported with its other faults.
                for file in level_files(&path).unwrap_or_default() {
                    files.push(path.join(file));
                }
                folder_reports.extend(check_campaign(&path));
                if let Err(report) = Timings::of_folder(&path) {
                    folder_reports.push(report);
                }
                continue;
            }
            match PackFile::of(&path) {
                Some(PackFile::Campaign) if path.exists() => {
                    folder_reports.extend(check_campaign(&folder_of(&path)));
                }
                Some(PackFile::Theme) => {
                    if let Err(report) = Timings::load(&path) {
                        folder_reports.push(report);
                    }
                }
                _ => files.push(path),
            }
        }

        let reports = without_repeats(check_levels(&files), folder_reports);
        let mut errors = 0;
        let mut warnings = 0;
        for report in &reports {
            print_report(report);
            errors += report.count(Severity::Error);
            warnings += report.count(Severity::Warning);
        }
        let summary = format!(
            "{} checked: {}, {}",
            counted(files.len(), "level"),
            counted(errors, "error"),
            counted(warnings, "warning")
        );
        ensure!(errors == 0, summary);
        print(&format!("{summary}\n"))?;
        Ok(())
    }
}

/// A report for each file, in order.
fn check_levels(files: &[PathBuf]) -> Vec<Report> {
    let bar = progress_bar(Some(files.len() as u64), "levels");
    let check = |file: &PathBuf| {
        let report = match read_text(file) {
            Ok(source) => review_level(file, &source).report,
            Err(report) => report,
        };
        bar.inc(1);
        report
    };
    files.par_iter().map(check).collect()
}

/// Joins the two lists. A folder reports its broken levels too, and those are said only once.
fn without_repeats(level_reports: Vec<Report>, folder_reports: Vec<Report>) -> Vec<Report> {
    let broken: BTreeSet<_> = level_reports
        .iter()
        .filter(|report| report.count(Severity::Error) > 0)
        .map(|report| canonical_path(&report.file))
        .collect();
    let mut reports = level_reports;
    for report in folder_reports {
        if !broken.contains(&canonical_path(&report.file)) {
            reports.push(report);
        }
    }
    reports
}

/// The same for every way of naming one file.
fn canonical_path(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.into())
}

/// The faults of a folder as a whole: its campaign, missing levels and shared ids.
fn check_campaign(folder: &Path) -> Vec<Report> {
    let library = match Library::open(folder) {
        Ok(library) => library,
        Err(report) => return vec![report],
    };
    let mut reports = Vec::from_iter(review_campaign(&library));
    for entry in &library.entries {
        if let Err(report) = &entry.level {
            reports.push(report.clone());
        }
    }
    reports
}
