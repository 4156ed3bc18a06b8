//! `sugarfall check`.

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
        let (mut files, mut folder_faults) = (Vec::new(), Vec::new());
        for path in self.paths {
            match PackFile::of(&path) {
                _ if path.is_dir() => {
                    // A folder that cannot be listed is reported with its other faults.
                    files.extend(
                        level_files(&path)
                            .unwrap_or_default()
                            .iter()
                            .map(|file| path.join(file)),
                    );
                    folder_faults.extend(check_campaign(&path));
                    folder_faults.extend(Timings::of_folder(&path).err());
                }
                Some(PackFile::Campaign) if path.exists() => {
                    folder_faults.extend(check_campaign(&folder_of(&path)))
                }
                Some(PackFile::Theme) => folder_faults.extend(Timings::load(&path).err()),
                _ => files.push(path),
            }
        }
        let bar = progress_bar(Some(files.len() as u64), "levels");
        let check = |file: &PathBuf| {
            read_text(file)
                .map_or_else(|report| report, |source| review_level(file, &source).report)
        };
        let mut reports: Vec<_> = files
            .par_iter()
            .map(check)
            .inspect(|_| bar.inc(1))
            .collect();
        drop(bar);
        let broken: BTreeSet<_> = reports
            .iter()
            .filter(|report| report.count(Severity::Error) > 0)
            .map(|report| identity(&report.file))
            .collect();
        reports.extend(
            folder_faults
                .into_iter()
                .filter(|report| !broken.contains(&identity(&report.file))),
        );

        reports.iter().for_each(print_report);
        let [errors, warnings] = [Severity::Error, Severity::Warning]
            .map(|severity| reports.iter().map(|report| report.count(severity)).sum());
        let summary = format!(
            "{} checked: {}, {}",
            counted(files.len(), "level"),
            counted(errors, "error"),
            counted(warnings, "warning")
        );
        ensure!(errors == 0, summary);
        Ok(print(&(summary + "\n"))?)
    }
}

/// The same for every way of naming one file.
fn identity(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.into())
}

/// The faults of a folder as a whole: its campaign, missing levels and shared ids.
fn check_campaign(folder: &Path) -> Vec<Report> {
    match Library::open(folder) {
        Ok(library) => {
            let broken_levels = library
                .entries
                .iter()
                .filter_map(|entry| entry.level.clone().err());
            review_campaign(&library)
                .into_iter()
                .chain(broken_levels)
                .collect()
        }
        Err(report) => vec![report],
    }
}
