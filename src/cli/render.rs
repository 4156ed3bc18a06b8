//! `sugarfall render`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
};

use super::{
    paths::{Found, Listing, load_levels},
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
    #[arg(long, value_name = "FILE.png", value_parser = PathBufValueParser::new().try_map(png_file))]
    out: PathBuf,
    /// The deal [default: the level's `seed`, else 0]
    #[arg(long)]
    seed: Option<u64>,
}

/// Another ending would promise another format.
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
        let cards: Vec<_> = levels.into_iter().map(|found| self.card(found)).collect();
        let bar = progress_bar(Some(cards.len() as u64), "levels");
        let sheet = draw_contact_sheet(&Embedded, &cards, &|| bar.inc(1))?;
        picture.write(sheet.encode_png()?)?;
        unread.into_result()
    }

    fn card(&self, Found { level, listing, .. }: Found) -> Card {
        let (number, theme) = match listing {
            Listing::InFolder(number, theme) => (format!("{number}. "), theme),
            Listing::Alone | Listing::LeftOut => Default::default(),
        };
        Card {
            game: level.start(self.seed.or(level.seed).unwrap_or(0), Assist::OFF),
            title: number + level.name.get("en"),
            palette: Palette::named(&theme),
        }
    }
}
