//! `sugarfall playtest`.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::{
    options::{Bots, games},
    paths::{Found, load_levels},
    report,
    terminal::{print, print_json, progress_bar},
    tested::{COLUMNS, Tested, verdict},
};
use crate::{
    bots::Playtest,
    level::{Output, OutputKind},
};

/// How many lost games `--save-losses` keeps of each level.
const LOSSES_SAVED: usize = 20;

/// Have bots play levels, and report how hard they are
#[derive(Args)]
#[command(
    after_help = "Example:\n  sugarfall playtest old.ron new.ron --games 5000 --html report.html"
)]
pub struct PlaytestCommand {
    /// Level files, or folders of them. Two levels are also compared
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Games of each level
    #[arg(long, default_value_t = Playtest::default().games, value_parser = games())]
    games: u64,
    #[command(flatten)]
    bots: Bots,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also write a page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Keep replays of each level's first 20 losses
    #[arg(long, value_name = "DIR")]
    save_losses: Option<PathBuf>,
}

impl PlaytestCommand {
    pub fn run(self) -> Result<()> {
        self.bots.threads.apply()?;
        let page = self
            .html
            .as_deref()
            .map(|file| Output::new(file, OutputKind::Page))
            .transpose()?;
        let (levels, unread) = load_levels(&self.paths)?;
        if let Some(folder) = &self.save_losses {
            fs::create_dir_all(folder)
                .with_context(|| format!("{} cannot be a folder for losses", folder.display()))?;
        }

        let test = self.bots.playtest(self.games);
        let bar = progress_bar(Some(self.games * levels.len() as u64), "games");
        let play = |found: Found| Tested {
            summary: test.run(&found.level, &|games| bar.inc(games)),
            test,
            found,
        };
        let tested: Vec<_> = levels.into_iter().map(play).collect();
        drop(bar);

        // Files come first, since printing may block or be cut off; but one that fails must not cost the figures.
        let losses_saved = self
            .save_losses
            .as_deref()
            .map_or(Ok(()), |folder| save_losses(&tested, folder));
        let page_saved = page.map_or(Ok(()), |page| {
            anyhow::Ok(page.write(report::page(&tested)?)?)
        });
        if self.json {
            print_json(&tested.iter().map(Tested::json).collect())?;
        } else {
            print(&table(&tested))?;
        }
        losses_saved.and(page_saved).and(unread.into_result())
    }
}

fn save_losses(tested: &[Tested], folder: &Path) -> Result<()> {
    let paths: Vec<_> = tested
        .iter()
        .map(|tested| tested.found.path.as_path())
        .collect();
    for (
        Tested {
            found,
            test,
            summary,
        },
        name,
    ) in tested.iter().zip(distinct_names(&paths))
    {
        for game in summary
            .sample
            .iter()
            .filter(|game| !game.won && summary.losses > 0)
            .take(LOSSES_SAVED)
        {
            let file = Output::new(
                &folder.join(format!("{name}-{}.json", game.seed)),
                OutputKind::Replay,
            )?;
            file.write(test.replay(&found.level, game.seed).to_json())?;
        }
    }
    Ok(())
}

/// A name for each file: its own, with its folder's before it if another file has the same, and a number if need be.
fn distinct_names(paths: &[&Path]) -> Vec<String> {
    let stem = |path: &Path| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    // Some file systems ignore letter case.
    let mut stems = HashSet::new();
    let shared: HashSet<_> = paths
        .iter()
        .map(|path| stem(path).to_lowercase())
        .filter(|stem| !stems.insert(stem.clone()))
        .collect();
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for path in paths {
        let wanted = match path.parent().and_then(Path::file_name) {
            Some(folder) if shared.contains(&stem(path).to_lowercase()) => {
                format!("{}-{}", folder.display(), stem(path))
            }
            _ => stem(path),
        };
        let mut name = wanted.clone();
        let mut copy = 1;
        while !taken.insert(name.to_lowercase()) {
            copy += 1;
            name = format!("{wanted}-{copy}");
        }
        names.push(name);
    }
    names
}

fn table(tested: &[Tested]) -> String {
    let rows: Vec<_> = [COLUMNS.map(String::from)]
        .into_iter()
        .chain(tested.iter().map(Tested::row))
        .collect();
    let widths: Vec<_> = (0..COLUMNS.len())
        .map(|column| {
            rows.iter()
                .map(|row| row[column].width())
                .max()
                .unwrap_or(0)
        })
        .collect();
    let mut text = String::new();
    for row in &rows {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
        text += padded.collect::<String>().trim_end();
        text.push('\n');
    }
    if let Some(verdict) = verdict(tested) {
        text += &format!("\n{verdict}\n");
    }
    text
}
