//! A folder's `campaign.ron`. Levels are named by their path in the folder, without `.ron`.

use std::{collections::BTreeMap, path::Path};

use ron2::ast::Expr;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{
    Report, Text,
    reader::{Reader, Record, Span, span},
};

#[derive(Clone, Debug, Default)]
pub struct Campaign {
    pub worlds: Vec<WorldPlan>,
    pub ways: Ways,
}

#[derive(Clone, Debug)]
pub struct WorldPlan {
    pub name: Text,
    /// A key of `assets/worlds.ron`, or empty.
    pub theme: String,
    /// Where the file names that theme.
    pub theme_place: Option<Span>,
    pub levels: Vec<String>,
}

/// The ways to play beside the campaign. One that is left out is not offered.
#[derive(Clone, Debug, Default)]
pub struct Ways {
    /// The date picks one of these, and its seed.
    pub daily: Vec<String>,
    pub classic_pop: Option<ClassicPop>,
    pub classic_cross: BTreeMap<Difficulty, String>,
    pub blitz: Option<String>,
    pub endless: Option<String>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Debug)]
pub struct ClassicPop {
    pub level: String,
    /// The total that each of the first stages asks for.
    pub totals: Vec<u32>,
    /// How much more each later stage asks for.
    pub then_more: u32,
}

impl ClassicPop {
    /// Stages count from 0.
    pub fn total(&self, stage: u32) -> i64 {
        let later = (i64::from(stage) + 1 - self.totals.len() as i64).max(0);
        i64::from(
            self.totals
                .get(stage as usize)
                .or(self.totals.last())
                .copied()
                .unwrap_or(0),
        ) + later * i64::from(self.then_more)
    }
}

impl Ways {
    pub(super) fn levels(&self) -> impl Iterator<Item = &String> {
        let pop = self.classic_pop.iter().map(|pop| &pop.level);
        self.daily
            .iter()
            .chain(pop)
            .chain(self.classic_cross.values())
            .chain(&self.blitz)
            .chain(&self.endless)
    }
}

impl Campaign {
    /// The campaign and its warnings, or else every error.
    pub fn parse(file: &Path, source: &str) -> Result<(Self, Report), Report> {
        let mut reader = Reader::default();
        let campaign = read(&mut reader, source).filter(|_| !reader.has_errors());
        let report = Report::new(file, source, reader.diagnostics);
        match campaign {
            Some(campaign) => Ok((campaign, report)),
            None => Err(report),
        }
    }
}

fn read(reader: &mut Reader, source: &str) -> Option<Campaign> {
    let root = reader.root(
        source,
        "campaign",
        "(worlds: [(name: \"Meadow\", levels: [\"first\"])])",
    )?;
    let record = reader.record(&root, &["worlds", "ways"])?;
    let ways = record
        .get("ways")
        .and_then(|expr| read_ways(reader, expr))
        .unwrap_or_default();
    let worlds = reader.required(&root, &record, "worlds")?;
    let worlds = reader
        .list(worlds)
        .into_iter()
        .filter_map(|expr| read_world(reader, expr))
        .collect();
    Some(Campaign { worlds, ways })
}

fn read_world(reader: &mut Reader, expr: &Expr) -> Option<WorldPlan> {
    let record = reader.record(expr, &["name", "theme", "levels"])?;
    let name = reader
        .required(expr, &record, "name")
        .and_then(|name| reader.text(name, Text::LONGEST_NAME));
    let theme = record
        .get("theme")
        .and_then(|theme| reader.string(theme))
        .unwrap_or_default()
        .to_lowercase();
    let levels = reader
        .required(expr, &record, "levels")
        .map(|levels| level_names(reader, levels));
    Some(WorldPlan {
        name: name?,
        theme,
        theme_place: record.get("theme").map(span),
        levels: levels?,
    })
}

fn read_ways(reader: &mut Reader, expr: &Expr) -> Option<Ways> {
    let record = reader.record(
        expr,
        &["daily", "classic_pop", "classic_cross", "blitz", "endless"],
    )?;
    let mut classic_cross = BTreeMap::new();
    if let Some(map) = record.get("classic_cross") {
        for (difficulty, _, level) in
            reader.map(map, |reader, key| reader.choice(key, "difficulty"))
        {
            classic_cross.extend(level_name(reader, level).map(|name| (difficulty, name)));
        }
    }
    Some(Ways {
        daily: record
            .get("daily")
            .map(|levels| level_names(reader, levels))
            .unwrap_or_default(),
        classic_pop: optional(&record, "classic_pop")
            .and_then(|expr| read_classic_pop(reader, expr)),
        classic_cross,
        blitz: optional(&record, "blitz").and_then(|level| level_name(reader, level)),
        endless: optional(&record, "endless").and_then(|level| level_name(reader, level)),
    })
}

fn read_classic_pop(reader: &mut Reader, expr: &Expr) -> Option<ClassicPop> {
    let record = reader.record(expr, &["level", "totals", "then_more"])?;
    let level = reader
        .required(expr, &record, "level")
        .and_then(|level| level_name(reader, level));
    let totals = reader.required(expr, &record, "totals").map(|totals| {
        reader
            .list(totals)
            .into_iter()
            .filter_map(|total| reader.number(total, 0..=u32::MAX))
            .collect()
    });
    let then_more = reader
        .required(expr, &record, "then_more")
        .and_then(|more| reader.number(more, 0..=u32::MAX));
    Some(ClassicPop {
        level: level?,
        totals: totals?,
        then_more: then_more?,
    })
}

/// A field that may be left out, or written as RON's `None` or `Some(…)`.
fn optional<'e, 's>(record: &Record<'e, 's>, name: &str) -> Option<&'e Expr<'s>> {
    match record.get(name)? {
        Expr::Option(option) => option.value.as_ref().map(|some| &some.expr),
        value => Some(value),
    }
}

/// A folder written on Windows opens everywhere.
fn level_name(reader: &mut Reader, expr: &Expr) -> Option<String> {
    reader.string(expr).map(|name| name.replace('\\', "/"))
}

fn level_names(reader: &mut Reader, expr: &Expr) -> Vec<String> {
    reader
        .list(expr)
        .into_iter()
        .filter_map(|level| level_name(reader, level))
        .collect()
}
