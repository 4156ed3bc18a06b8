//! `sugarfall playtest`: bots play levels, and the results go out as a table, as JSON, as a page
//! of charts and as replays.

mod charts;
mod heat_map;
mod json;
mod losses;
mod page;
mod table;
mod tested;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use self::{losses::save_losses, page::write_page, tested::TestedLevel};
use super::{
    options::{BotOptions, games_parser},
    paths::{FoundLevel, load_levels},
    terminal::{print, print_json, progress_bar},
};
use crate::{
    bots::Playtest,
    level::{Output, OutputKind},
};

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
    #[arg(long, default_value_t = Playtest::default().games, value_parser = games_parser())]
    games: u64,
    #[command(flatten)]
    bots: BotOptions,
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
        // An output that cannot be written is found before the games are played.
        let page_file = match &self.html {
            Some(path) => Some(Output::new(path, OutputKind::Page)?),
            None => None,
        };
        let (levels, unread) = load_levels(&self.paths)?;
        if let Some(folder) = &self.save_losses {
            fs::create_dir_all(folder)
                .with_context(|| format!("{} cannot be a folder for losses", folder.display()))?;
        }

        let tested = test_levels(levels, self.bots.playtest(self.games));

        // Files come first, since printing may block or be cut off. Their errors wait until the
        // end, so that a file that fails does not cost the figures.
        let losses_saved = match &self.save_losses {
            Some(folder) => save_losses(&tested, folder),
            None => Ok(()),
        };
        let page_saved = match &page_file {
            Some(file) => write_page(&tested, file),
            None => Ok(()),
        };
        if self.json {
            print_json(&tested.iter().map(json::level_json).collect())?;
        } else {
            print(&table::as_text(&tested))?;
        }
        losses_saved?;
        page_saved?;
        unread.into_result()
    }
}

fn test_levels(levels: Vec<FoundLevel>, test: Playtest) -> Vec<TestedLevel> {
    let bar = progress_bar(Some(test.games * levels.len() as u64), "games");
    let mut tested = Vec::new();
    for found in levels {
        let summary = test.run(&found.level, &|games| bar.inc(games));
        tested.push(TestedLevel {
            found,
            test,
            summary,
        });
    }
    tested
}
