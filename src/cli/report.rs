//! `playtest --html`: one page that needs no other file.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use plotters::{coord::types::RangedCoordf64, prelude::*};

use super::{
    terminal::{percent_with_interval, progress_bar},
    tested::{COLUMNS, Tested, verdict},
};
use crate::{
    art::{AssetSource, Drawing, Embedded, asset_text},
    bots::{Knob, Playtest},
    rules::{Color as Candy, Pattern, Style},
};

const PINK: RGBColor = RGBColor(0xe0, 0x32, 0x7f);
const TEAL: RGBColor = RGBColor(0x0a, 0x8f, 0xc2);
/// Games at each limit of the curve.
const CURVE_GAMES: u64 = 400;
const CURVE_TENTHS: [u32; 8] = [5, 7, 8, 9, 10, 11, 13, 16];
const SCORE_BINS: usize = 24;

pub fn page(tested: &[Tested]) -> Result<String> {
    let bar = progress_bar(Some(tested.len() as u64), "levels charted");
    let sections = bar
        .wrap_iter(tested.iter().enumerate())
        .map(|(index, tested)| section(index, tested))
        .collect::<Result<Vec<_>>>()?;
    let test = tested[0].test;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Sugarfall playtest" }
                style { (PreEscaped(asset_text("report.css"))) (PreEscaped(drawing_styles(tested)?)) }
            }
            body {
                h1 { "Sugarfall playtest" }
                p { (test.games) " games of each level by the " b { (test.bot) } " bot, with assist " (test.assist) "." }
                @if let Some(verdict) = verdict(tested) { p.verdict { (verdict) } }
                @if tested.len() > 2 { section { h2 { "Difficulty curve" } (difficulty_curve(tested)?) } }
                section.scrolls { table {
                    tr { @for column in COLUMNS { th { (column) } } }
                    @for (index, tested) in tested.iter().enumerate() {
                        @let [name, rest @ ..] = tested.row();
                        tr { td { a href={ "#level-" (index) } { (name) } } @for cell in rest { td { (cell) } } }
                    }
                } }
                div.side-by-side[tested.len() == 2] { @for section in sections { (section) } }
            }
        }
    };
    Ok(page.into_string())
}

fn section(index: usize, tested: &Tested) -> Result<Markup> {
    Ok(html! {
        section id={ "level-" (index) } {
            h2 { (tested.found.level.name.get("en")) " " small { (tested.found.path.display()) } }
            p { "Wins " b { (percent_with_interval(tested.summary.win_rate())) } }
            div.charts {
                figure { (heat_map(tested)) figcaption { "What stays uncleared, in % of the games that were not won" } }
                @if let Some(curve) = limit_curve(tested)? { figure { (curve) figcaption { "Win rate against the limit; the large dot is the level's own" } } }
                figure { (score_spread(tested)?) figcaption { "Scores: wins in blue, the rest in pink" } }
            }
        }
    })
}

fn tiles(tested: &Tested) -> impl Iterator<Item = Option<Vec<Drawing>>> {
    let setup = tested.found.level.setup();
    setup.plots.iter().map(|plot| {
        let mut plot = (*plot)?;
        plot.piece
            .take_if(|piece| *piece == Pattern::Dealt(Style::Plain));
        Some(Drawing::layers(&plot.tile(Candy::White), setup.mode).collect())
    })
}

/// Each drawing that the heat maps use, once, as a class.
fn drawing_styles(tested: &[Tested]) -> Result<String> {
    let used: std::collections::BTreeSet<_> = tested
        .iter()
        .flat_map(tiles)
        .flatten()
        .flatten()
        .map(|drawing| drawing.to_string())
        .collect();
    let encoded = |svg: &[u8]| {
        svg.iter()
            .map(|&byte| {
                if byte.is_ascii_alphanumeric() || b" =/.,-:".contains(&byte) {
                    char::from(byte).into()
                } else {
                    format!("%{byte:02x}")
                }
            })
            .collect::<String>()
    };
    used.iter()
        .map(|name| {
            let svg = Embedded.bytes(&format!("art/{name}.svg"))?;
            Ok(format!(
                ".{name}{{background-image:url(\"data:image/svg+xml,{}\")}}",
                encoded(&svg)
            ))
        })
        .collect()
}

fn heat_map(tested: &Tested) -> Markup {
    let not_won = tested
        .summary
        .sample
        .iter()
        .filter(|game| !game.won)
        .count()
        .max(1);
    html! {
        div.board style={ "--columns:" (tested.found.level.setup().width) } {
            @for (layers, &left) in tiles(tested).zip(&tested.summary.uncleared) {
                @let share = left as f64 / not_won as f64;
                @if let Some(layers) = layers {
                    div.cell {
                        @for drawing in layers { i class=(drawing) {} }
                        @if share >= 0.005 { span style={ "--heat:" (format!("{share:.2}")) } { (format!("{:.0}", 100.0 * share)) } }
                    }
                } @else { div {} }
            }
        }
    }
}

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

fn chart(
    width: u32,
    [x_name, y_name]: [&str; 2],
    x: std::ops::Range<f64>,
    top: f64,
    draw: impl FnOnce(&mut Chart) -> Result<()>,
) -> Result<Markup> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (width, 300)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .x_label_area_size(40)
            .y_label_area_size(50)
            .build_cartesian_2d(x, 0.0..top)?;
        let whole = |value: &f64| format!("{value:.0}");
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .bold_line_style(BLACK.mix(0.07))
            .label_style(("sans-serif", 15))
            .x_labels(width as usize / 70)
            .y_labels(6);
        mesh.x_desc(x_name)
            .y_desc(y_name)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .draw()?;
        draw(&mut chart)?;
    }
    Ok(PreEscaped(svg))
}

fn limit_curve(tested: &Tested) -> Result<Option<Markup>> {
    let setup = tested.found.level.setup();
    let Some(limit) = setup
        .moves
        .or(setup.seconds)
        .filter(|_| !setup.goals.is_empty())
    else {
        return Ok(None);
    };
    let (knob, test) = (
        Knob::natural(setup),
        Playtest {
            games: tested.test.games.min(CURVE_GAMES),
            ..tested.test
        },
    );
    let own = (f64::from(limit), 100.0 * tested.summary.win_rate().share());
    let measure = |other: u32| {
        if other == limit {
            own
        } else {
            let summary = test.run_variation(
                &tested.found.level,
                &knob.turned(setup, other.into()),
                &|_| {},
            );
            (other.into(), 100.0 * summary.win_rate().share())
        }
    };
    let points = CURVE_TENTHS.map(|tenths| measure((limit * tenths).div_ceil(10)));
    let draw = |chart: &mut Chart| {
        chart.draw_series(LineSeries::new(points, TEAL.stroke_width(3)).point_size(2))?;
        chart.draw_series([Circle::new(own, 6, PINK.filled())])?;
        Ok(())
    };
    chart(
        420,
        [&knob.to_string(), "wins, %"],
        points[0].0 - 0.5..points[points.len() - 1].0 + 0.5,
        100.0,
        draw,
    )
    .map(Some)
}

fn score_spread(tested: &Tested) -> Result<Markup> {
    let scores = || tested.summary.sample.iter().map(|game| game.score);
    let (low, high) = (
        scores().min().unwrap_or(0) as f64,
        scores().max().unwrap_or(0) as f64 + 1.0,
    );
    let step = (high - low) / SCORE_BINS as f64;
    let mut bins = [(0.0, 0.0); SCORE_BINS];
    for game in &tested.summary.sample {
        let (rest, wins) =
            &mut bins[(((game.score as f64 - low) / step) as usize).min(SCORE_BINS - 1)];
        *if game.won { wins } else { rest } += 1.0;
    }
    let top = bins
        .iter()
        .map(|(rest, wins)| rest + wins)
        .fold(1.0, f64::max);
    chart(420, ["score", "games"], low..high, top * 1.05, |chart| {
        for (index, (rest, wins)) in bins.into_iter().enumerate() {
            let (left, right) = (low + step * index as f64, low + step * (index as f64 + 0.9));
            chart.draw_series([
                Rectangle::new([(left, 0.0), (right, rest)], PINK.filled()),
                Rectangle::new([(left, rest), (right, rest + wins)], TEAL.filled()),
            ])?;
        }
        Ok(())
    })
}

fn difficulty_curve(tested: &[Tested]) -> Result<Markup> {
    let numbered = || (1..).map(f64::from).zip(tested);
    let draw = |chart: &mut Chart| {
        chart.draw_series(LineSeries::new(
            numbered().map(|(x, tested)| (x, 100.0 * tested.summary.win_rate().share())),
            TEAL.stroke_width(2),
        ))?;
        chart.draw_series(numbered().filter_map(|(x, tested)| {
            Some(Circle::new(
                (x, 100.0 * tested.found.level.win_rate?),
                2,
                PINK.filled(),
            ))
        }))?;
        Ok(())
    };
    let curve = chart(
        1240,
        ["level", "wins, %"],
        0.0..tested.len() as f64 + 1.0,
        100.0,
        draw,
    )?;
    Ok(
        html! { figure.scrolls { (curve) figcaption { "Measured win rates in blue; each level's own win_rate in pink" } } },
    )
}
