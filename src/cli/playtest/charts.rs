//! The page's charts, as inline SVG.

use std::ops::Range;

use anyhow::Result;
use maud::{Markup, PreEscaped};
use plotters::{coord::types::RangedCoordf64, prelude::*};

use super::tested::TestedLevel;
use crate::bots::{Knob, Playtest};

const PINK: RGBColor = RGBColor(0xe0, 0x32, 0x7f);
const BLUE: RGBColor = RGBColor(0x0a, 0x8f, 0xc2);

/// Sizes, in pixels.
const HEIGHT: u32 = 300;
const LEVEL_CHART_WIDTH: u32 = 420;
const PAGE_WIDTH: u32 = 1240;
const WIDTH_PER_LABEL: usize = 70;

/// The limits on a level's curve, in tenths of its own.
const CURVE_TENTHS: [u32; 8] = [5, 7, 8, 9, 10, 11, 13, 16];
/// The most games that are played at each of them.
const CURVE_GAMES: u64 = 400;
const SCORE_BINS: usize = 24;
/// How much of its bin's width a bar fills.
const BAR_SHARE: f64 = 0.9;
/// The histogram's height, as a multiple of its tallest bar.
const HEADROOM: f64 = 1.05;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

struct Axis<'a> {
    name: &'a str,
    range: Range<f64>,
}

const WIN_PERCENT: Axis = Axis {
    name: "wins, %",
    range: 0.0..100.0,
};

/// The win rate against the level's limit, for which it plays more games.
///
/// It is `None` if the level has no limit or no goals.
pub fn limit_curve(tested: &TestedLevel) -> Result<Option<Markup>> {
    let setup = tested.setup();
    let Some(own_limit) = setup.moves.or(setup.seconds) else {
        return Ok(None);
    };
    if !tested.has_goals() {
        return Ok(None);
    }
    let knob = Knob::default_for(setup);
    let test = Playtest {
        games: tested.test.games.min(CURVE_GAMES),
        ..tested.test
    };
    let own_point = (f64::from(own_limit), tested.win_percent());
    let mut points = Vec::new();
    for tenths in CURVE_TENTHS {
        let limit = (own_limit * tenths).div_ceil(10);
        if limit == own_limit {
            points.push(own_point);
        } else {
            let variation = knob.with_figure(setup, limit.into());
            let summary = test.run_variation(&tested.found.level, &variation, &|_| {});
            points.push((f64::from(limit), 100.0 * summary.win_rate().share()));
        }
    }

    let (tightest, _) = points[0];
    let (loosest, _) = points[points.len() - 1];
    let limits = Axis {
        name: &knob.to_string(),
        range: tightest - 0.5..loosest + 0.5,
    };
    let svg = draw_chart(LEVEL_CHART_WIDTH, limits, WIN_PERCENT, |chart| {
        chart.draw_series(LineSeries::new(points, BLUE.stroke_width(3)).point_size(2))?;
        chart.draw_series([Circle::new(own_point, 6, PINK.filled())])?;
        Ok(())
    })?;
    Ok(Some(svg))
}

/// The games whose scores fall in one bar of the histogram.
#[derive(Clone, Copy, Default)]
struct Bin {
    won: f64,
    not_won: f64,
}

/// The sampled games' scores, with the wins stacked on the rest.
pub fn score_histogram(tested: &TestedLevel) -> Result<Markup> {
    let sample = &tested.summary.sample;
    let low = sample.iter().map(|game| game.score).min().unwrap_or(0) as f64;
    let high = sample.iter().map(|game| game.score).max().unwrap_or(0) as f64 + 1.0;
    let bin_width = (high - low) / SCORE_BINS as f64;
    let mut bins = [Bin::default(); SCORE_BINS];
    for game in sample {
        let index = ((game.score as f64 - low) / bin_width) as usize;
        let bin = &mut bins[index.min(SCORE_BINS - 1)];
        if game.won {
            bin.won += 1.0;
        } else {
            bin.not_won += 1.0;
        }
    }

    let heights = bins.iter().map(|bin| bin.not_won + bin.won);
    let tallest = heights.fold(1.0, f64::max);
    let scores = Axis {
        name: "score",
        range: low..high,
    };
    let games = Axis {
        name: "games",
        range: 0.0..tallest * HEADROOM,
    };
    draw_chart(LEVEL_CHART_WIDTH, scores, games, |chart| {
        for (index, bin) in bins.into_iter().enumerate() {
            let left = low + bin_width * index as f64;
            let right = low + bin_width * (index as f64 + BAR_SHARE);
            let top = bin.not_won + bin.won;
            chart.draw_series([
                Rectangle::new([(left, 0.0), (right, bin.not_won)], PINK.filled()),
                Rectangle::new([(left, bin.not_won), (right, top)], BLUE.filled()),
            ])?;
        }
        Ok(())
    })
}

/// Each level's measured win rate as a line, and the rate that it states as a dot.
pub fn difficulty_curve(tested: &[TestedLevel]) -> Result<Markup> {
    let mut measured = Vec::new();
    let mut stated = Vec::new();
    for (index, level) in tested.iter().enumerate() {
        let x = (index + 1) as f64;
        measured.push((x, level.win_percent()));
        if let Some(rate) = level.found.level.win_rate {
            stated.push(Circle::new((x, 100.0 * rate), 2, PINK.filled()));
        }
    }
    let levels = Axis {
        name: "level",
        range: 0.0..tested.len() as f64 + 1.0,
    };
    draw_chart(PAGE_WIDTH, levels, WIN_PERCENT, |chart| {
        chart.draw_series(LineSeries::new(measured, BLUE.stroke_width(2)))?;
        chart.draw_series(stated)?;
        Ok(())
    })
}

/// Draws the axes and the grid, and then has `draw_data` draw on them.
fn draw_chart(
    width: u32,
    x: Axis,
    y: Axis,
    draw_data: impl FnOnce(&mut Chart) -> Result<()>,
) -> Result<Markup> {
    let mut svg = String::new();
    // The SVG is complete only once the drawing area is dropped.
    {
        let area = SVGBackend::with_string(&mut svg, (width, HEIGHT)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .x_label_area_size(40)
            .y_label_area_size(50)
            .build_cartesian_2d(x.range, y.range)?;
        let whole_number = |value: &f64| format!("{value:.0}");
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.07))
            .label_style(("sans-serif", 15))
            .x_labels(width as usize / WIDTH_PER_LABEL)
            .y_labels(6)
            .x_desc(x.name)
            .y_desc(y.name)
            .x_label_formatter(&whole_number)
            .y_label_formatter(&whole_number)
            .draw()?;
        draw_data(&mut chart)?;
    }
    Ok(PreEscaped(svg))
}
