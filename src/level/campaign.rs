//! A folder's `campaign.ron`. Levels are named by their path in the folder, without `.ron`.

use std::{collections::BTreeMap, ops::Range, path::Path};

use ron2::ast::Expr;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{
    diagnostic::Report,
    reader::{Reader, Record, span},
    text::Text,
};

const SHORTEST_CAMPAIGN: &str = r#"(worlds: [(name: "Meadow", levels: ["first"])])"#;

/// What a `campaign.ron` says. A [`Library`](super::Library) also loads the levels that it names.
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    /// The worlds, in the order that they are played.
    pub worlds: Vec<WorldPlan>,
    /// The other ways to play.
    pub ways: Ways,
}

/// One world of a [`Campaign`].
#[derive(Clone, Debug)]
pub struct WorldPlan {
    /// The name that the player sees.
    pub name: Text,
    /// A key of `assets/worlds.ron`, or empty. It is not checked here.
    pub theme: String,
    /// The bytes of the file that name the theme.
    pub theme_span: Option<Range<usize>>,
    /// The names of its levels, in order.
    pub levels: Vec<String>,
}

/// The ways to play beside the campaign, and the names of their levels. One that is left out is
/// not offered.
#[derive(Clone, Debug, Default)]
pub struct Ways {
    /// The daily levels. The date picks one of these, and its seed.
    pub daily: Vec<String>,
    /// Pop in stages, with a score that carries over.
    pub classic_pop: Option<ClassicPop>,
    /// Cross in stages, with a level for each difficulty.
    pub classic_cross: BTreeMap<Difficulty, String>,
    /// The level that is played against the clock.
    pub blitz: Option<String>,
    /// The level that is played with no limit.
    pub endless: Option<String>,
}

/// The player's choice of level in Classic Cross.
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
    /// The gentlest of the three.
    Easy,
    /// The one in the middle.
    Normal,
    /// The toughest of the three.
    Hard,
}

/// The stages of Classic Pop. Each plays the same level, and asks for a higher total score.
#[derive(Clone, Debug)]
pub struct ClassicPop {
    /// The name of the level.
    pub level: String,
    /// The total that each of the first stages asks for.
    pub totals: Vec<u32>,
    /// How much more each later stage asks for.
    pub then_more: u32,
}

impl ClassicPop {
    /// The total score that a stage asks for. Stages count from 0.
    pub fn total(&self, stage: u32) -> i64 {
        if let Some(&listed) = self.totals.get(stage as usize) {
            return listed.into();
        }
        let last_listed = self.totals.last().copied().unwrap_or(0);
        let later_stages = i64::from(stage) + 1 - self.totals.len() as i64;
        i64::from(last_listed) + later_stages * i64::from(self.then_more)
    }
}

impl Ways {
    /// The name of every level that a way uses.
    pub(super) fn levels(&self) -> Vec<&String> {
        let mut names: Vec<_> = self.daily.iter().collect();
        if let Some(pop) = &self.classic_pop {
            names.push(&pop.level);
        }
        names.extend(self.classic_cross.values());
        names.extend(&self.blitz);
        names.extend(&self.endless);
        names
    }
}

impl Campaign {
    /// Reads a campaign from its text, and gives it with its warnings. `file` names the text in
    /// the report.
    ///
    /// # Errors
    ///
    /// Every error in the text. Whether the levels exist is not checked.
    pub fn parse(file: &Path, source: &str) -> Result<(Self, Report), Report> {
        let mut reader = Reader::default();
        let campaign = read_campaign(&mut reader, source);
        let has_errors = reader.has_errors();
        let report = Report::new(file, source, reader.diagnostics);
        match campaign {
            Some(campaign) if !has_errors => Ok((campaign, report)),
            _ => Err(report),
        }
    }
}

fn read_campaign(reader: &mut Reader, source: &str) -> Option<Campaign> {
    let root = reader.root(source, "campaign", SHORTEST_CAMPAIGN)?;
    let record = reader.record(&root, &["worlds", "ways"])?;
    let ways = record
        .get("ways")
        .and_then(|expr| read_ways(reader, expr))
        .unwrap_or_default();
    let list = reader.required(&record, "worlds")?;
    let mut worlds = Vec::new();
    for item in reader.list(list) {
        if let Some(world) = read_world(reader, item) {
            worlds.push(world);
        }
    }
    Some(Campaign { worlds, ways })
}

fn read_world(reader: &mut Reader, expr: &Expr) -> Option<WorldPlan> {
    let record = reader.record(expr, &["name", "theme", "levels"])?;
    let name = reader
        .required(&record, "name")
        .and_then(|name| reader.text(name, Text::LONGEST_NAME));
    let theme = record.get("theme").and_then(|theme| reader.string(theme));
    let levels = reader.required(&record, "levels")?;
    let levels = read_level_names(reader, levels);
    Some(WorldPlan {
        name: name?,
        theme: theme.unwrap_or_default().to_lowercase(),
        theme_span: record.get("theme").map(span),
        levels,
    })
}

fn read_ways(reader: &mut Reader, expr: &Expr) -> Option<Ways> {
    let names = ["daily", "classic_pop", "classic_cross", "blitz", "endless"];
    let record = reader.record(expr, &names)?;
    let mut ways = Ways::default();
    if let Some(levels) = record.get("daily") {
        ways.daily = read_level_names(reader, levels);
    }
    if let Some(stages) = optional(&record, "classic_pop") {
        ways.classic_pop = read_classic_pop(reader, stages);
    }
    if let Some(levels) = record.get("classic_cross") {
        ways.classic_cross = read_classic_cross(reader, levels);
    }
    if let Some(level) = optional(&record, "blitz") {
        ways.blitz = read_level_name(reader, level);
    }
    if let Some(level) = optional(&record, "endless") {
        ways.endless = read_level_name(reader, level);
    }
    Some(ways)
}

fn read_classic_pop(reader: &mut Reader, expr: &Expr) -> Option<ClassicPop> {
    let record = reader.record(expr, &["level", "totals", "then_more"])?;
    let level = reader
        .required(&record, "level")
        .and_then(|level| read_level_name(reader, level));
    let totals = reader
        .required(&record, "totals")
        .map(|totals| read_totals(reader, totals));
    let then_more = reader
        .required(&record, "then_more")
        .and_then(|more| reader.number(more, 0..=u32::MAX));
    Some(ClassicPop {
        level: level?,
        totals: totals?,
        then_more: then_more?,
    })
}

fn read_totals(reader: &mut Reader, expr: &Expr) -> Vec<u32> {
    let mut totals = Vec::new();
    for item in reader.list(expr) {
        if let Some(total) = reader.number(item, 0..=u32::MAX) {
            totals.push(total);
        }
    }
    totals
}

fn read_classic_cross(reader: &mut Reader, expr: &Expr) -> BTreeMap<Difficulty, String> {
    let mut levels = BTreeMap::new();
    for entry in reader.map(expr, |reader, key| reader.choice(key, "difficulty")) {
        if let Some(name) = read_level_name(reader, entry.value) {
            levels.insert(entry.key, name);
        }
    }
    levels
}

/// A field that may be left out, or written as RON's `None` or `Some(…)`.
fn optional<'e, 's>(record: &Record<'e, 's>, name: &str) -> Option<&'e Expr<'s>> {
    match record.get(name)? {
        Expr::Option(option) => option.value.as_ref().map(|some| &some.expr),
        value => Some(value),
    }
}

/// Backslashes become slashes, so that a folder written on Windows opens everywhere.
fn read_level_name(reader: &mut Reader, expr: &Expr) -> Option<String> {
    Some(reader.string(expr)?.replace('\\', "/"))
}

fn read_level_names(reader: &mut Reader, expr: &Expr) -> Vec<String> {
    let mut names = Vec::new();
    for item in reader.list(expr) {
        if let Some(name) = read_level_name(reader, item) {
            names.push(name);
        }
    }
    names
}
