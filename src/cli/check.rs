use std::{
    collections::BTreeSet,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;

use super::common::{counted, print_report, progress_bar};
use crate::{
    art::Palette,
    level::{Level, Library, Report, Severity, read_text},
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
            if path.is_dir() {
                files.extend(Library::files_in(&path)?.iter().map(|file| path.join(file)));
                folder_faults.extend(check_folder(&path));
            } else if path.ends_with(Library::CAMPAIGN_FILE) {
                folder_faults.extend(check_folder(&path.with_file_name(".")));
            } else {
                files.push(path);
            }
        }
        let bar = progress_bar(Some(files.len() as u64), "levels");
        let check =
            |file: &PathBuf| read_text(file).map_or_else(|report| report, |source| Level::check(file, &source).report);
        let mut reports: Vec<_> = files.par_iter().map(check).inspect(|_| bar.inc(1)).collect();
        drop(bar);
        let broken: BTreeSet<_> = reports
            .iter()
            .filter(|report| report.count(Severity::Error) > 0)
            .map(|report| report.file.clone())
            .collect();
        reports.extend(folder_faults.into_iter().filter(|report| !broken.contains(&report.file)));

        reports.iter().filter(|report| !report.diagnostics.is_empty()).for_each(print_report);
        let [errors, warnings] = [Severity::Error, Severity::Warning]
            .map(|severity| reports.iter().map(|report| report.count(severity)).sum());
        let summary = format!(
            "{} checked: {}, {}",
            counted(files.len(), "level"),
            counted(errors, "error"),
            counted(warnings, "warning")
        );
        ensure!(errors == 0, summary);
        Ok(writeln!(std::io::stdout(), "{summary}")?)
    }
}

/// The faults of a folder as a whole: its campaign, missing levels and shared ids.
fn check_folder(folder: &Path) -> Vec<Report> {
    let library = match Library::open(folder) {
        Ok(library) => library,
        Err(report) => return vec![report],
    };
    let themes = Palette::all().map(|palette| palette.name).collect::<Vec<_>>();
    let unknown = library.worlds.iter().filter(|world| !world.theme.is_empty() && !themes.contains(&&*world.theme));
    let unknown = unknown.map(|world| {
        Report::about(
            &folder.join(Library::CAMPAIGN_FILE),
            format_args!("unknown theme `{}`; use one of: {}", world.theme, themes.join(", ")),
        )
    });
    unknown.chain(library.entries.iter().filter_map(|entry| entry.level.clone().err())).collect()
}
