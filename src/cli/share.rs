//! `sugarfall share`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::terminal;
use crate::{
    level::{Level, Link, Report, Site},
    rules::Assist,
};

/// Print a link that opens a level in a browser
#[derive(Args)]
#[command(
    after_help = "Example:\n  sugarfall share my-level.ron --site http://localhost:8000/ --seed 7"
)]
pub struct Share {
    /// A level file. The link holds the whole level, less its comments
    level: PathBuf,
    /// Where the browser's build of the game is served
    #[arg(long, value_name = "URL")]
    site: Site,
    /// The deal [default: the level's `seed`, else a new one each game]
    #[arg(long)]
    seed: Option<u64>,
    /// From -1 (harder) to 3 (much kinder)
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    assist: Assist,
}

impl Share {
    pub fn run(self) -> Result<()> {
        let link = Link {
            level: Level::load(&self.level)?.into(),
            seed: self.seed,
            assist: self.assist,
        };
        let address = link
            .address(&self.site)
            .map_err(|error| Report::about(&self.level, error))?;
        Ok(terminal::print(&format!("{address}\n"))?)
    }
}
