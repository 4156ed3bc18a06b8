use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::common::{Found, load_levels, progress_bar};
use crate::{
    art::{Card, Palette, contact_sheet},
    level::write_atomically,
    rules::Assist,
};

/// Draw a level, or a contact sheet of many, with no GPU
#[derive(Args)]
#[command(after_help = "Example:\n  sugarfall render levels/ --out sheet.png")]
pub struct Render {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The picture to write
    #[arg(long, value_name = "FILE.png", value_parser = png_file)]
    out: PathBuf,
    /// The deal [default: the level's `seed`, else 0]
    #[arg(long)]
    seed: Option<u64>,
}

/// Also keeps `--out *.ron` from overwriting a level.
fn png_file(name: &str) -> Result<PathBuf, &'static str> {
    name.to_lowercase().ends_with(".png").then(|| name.into()).ok_or("expected a name that ends in .png")
}

impl Render {
    pub fn run(self) -> Result<()> {
        let card = |Found { level, in_campaign, .. }| {
            let (number, theme) = in_campaign.map(|(number, theme)| (format!("{number}. "), theme)).unwrap_or_default();
            Card {
                game: level.start(self.seed.or(level.seed).unwrap_or(0), Assist::OFF),
                title: number + level.name.get("en"),
                palette: Palette::named(&theme),
            }
        };
        let cards: Vec<_> = load_levels(&self.paths)?.into_iter().map(card).collect();
        let bar = progress_bar(Some(cards.len() as u64), "levels");
        let png = contact_sheet(&cards, &|| bar.inc(1)).encode_png()?;
        write_atomically(&self.out, png).with_context(|| format!("cannot write {}", self.out.display()))
    }
}
