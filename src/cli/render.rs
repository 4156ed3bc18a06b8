//! `sugarfall render`: a PNG picture of one level, or a contact sheet of many.

use std::path::PathBuf;

use anyhow::Result;
use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
};

use super::{
    paths::{FoundLevel, Listing, load_levels},
    terminal::progress_bar,
};
use crate::{
    art::{Card, Embedded, Palette, draw_contact_sheet},
    level::{Output, OutputKind},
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
    #[arg(long, value_name = "FILE.png")]
    #[arg(value_parser = PathBufValueParser::new().try_map(png_file))]
    out: PathBuf,
    /// The deal [default: the level's `seed`, else 0]
    #[arg(long)]
    seed: Option<u64>,
}

/// Refuses any other extension, which would promise a format that the file does not have.
fn png_file(name: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = name
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png {
        Ok(name)
    } else {
        Err("expected a name that ends in .png")
    }
}

impl Render {
    pub fn run(self) -> Result<()> {
        let picture = Output::new(&self.out, OutputKind::Picture)?;
        let (levels, unread) = load_levels(&self.paths)?;
        let cards: Vec<_> = levels.iter().map(|found| self.card(found)).collect();
        let bar = progress_bar(Some(cards.len() as u64), "levels");
        let sheet = draw_contact_sheet(&Embedded, &cards, &|| bar.inc(1))?;
        picture.write(sheet.encode_png()?)?;
        unread.into_result()
    }

    fn card(&self, found: &FoundLevel) -> Card {
        let level = &found.level;
        let name = level.name.get("en");
        let (title, theme) = match &found.listing {
            Listing::InFolder { number, theme } => (format!("{number}. {name}"), theme.as_str()),
            Listing::Alone | Listing::LeftOut => (name.to_owned(), ""),
        };
        let seed = self.seed.or(level.seed).unwrap_or(0);
        Card {
            game: level.start(seed, Assist::OFF),
            title,
            palette: Palette::named(theme),
        }
    }
}
