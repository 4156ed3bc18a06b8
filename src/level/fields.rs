//! Reads each field of a level, and gives the defaults of those that are left out.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use ron2::ast::Expr;
use strum::VariantNames;

use super::{
    diagnostic::Span,
    draft::Draft,
    legend::{Legend, read_words},
    lesson::Lesson,
    limits::{MAX_FIGURE, MAX_LIMIT, MAX_SCORE},
    picture::Picture,
    plot::loose_piece,
    reader::{Reader, Record, span, variant},
    text::Text,
};
use crate::rules::{
    Color, Drop, Goal, MAX_DROPS, MAX_SIDE, Mode, Move, Pattern, PerColor, Refill, Scoring, Setup,
};

/// Every field of a level, in the order that a tidy file has them.
pub const FIELDS: [&str; 24] = [
    "id",
    "name",
    "mode",
    "moves",
    "seconds",
    "miss_seconds",
    "colors",
    "weights",
    "counts",
    "refill",
    "reshuffle",
    "squares",
    "drops",
    "goals",
    "stars",
    "scoring",
    "win_rate",
    "seed",
    "tutorial",
    "size",
    "above",
    "board",
    "floor",
    "legend",
];
const SCORING_FIELDS: [&str; 8] = [
    "piece", "layer", "special", "cherry", "spare", "chain", "cheer_at", "pop",
];
/// Each goal's name, and the arguments of an example.
const GOALS: [(&str, &str); 6] = [
    ("Score", "5000"),
    ("Collect", "Red, 30"),
    ("Clear", "Jelly"),
    ("Deliver", "2"),
    ("Fire", "Striped, 3"),
    ("Leave", "0"),
];
const MAX_GOALS: usize = 32;
const MAX_LESSONS: usize = 100;
const MAX_CELLS: u32 = (MAX_SIDE * MAX_SIDE) as u32;
const MAX_WEIGHT: u32 = 1000;
const MAX_CHAIN: f64 = 10.0;
const DEFAULT_COLOR_COUNT: usize = 6;
const DEFAULT_MISS_SECONDS: u32 = 5;

/// Reads every field and reports every error. It gives `None` if there is no board to check.
pub(super) fn read(reader: &mut Reader, source: &str) -> Option<Draft> {
    let root = reader.root(source, "level", "(size: (8, 8))")?;
    if let Expr::Struct(named) = &root
        && !named.name.name.eq_ignore_ascii_case("Level")
    {
        reader.unknown(span(&root), "name", &named.name.name, &["Level"]);
    }
    let level = reader.record(&root, &FIELDS)?;
    let mode = choice(reader, &level, "mode", "mode").unwrap_or_default();
    let mut legend = match level.get("legend") {
        Some(expr) => Legend::read(reader, expr, mode),
        None => Legend::default(),
    };

    let faults_before = reader.diagnostics.len();
    let picture = Picture::read_board(reader, &level, &mut legend);
    let picture_faults = reader.diagnostics.len() - faults_before;
    let is_picture_misread = is_picture_misread(&level, &legend, picture_faults);

    let goals = list(reader, &level, "goals", MAX_GOALS, read_goal);
    let (goals, goal_spans) = goals.into_iter().unzip();
    let mut setup = read_rules(reader, &level, mode, goals);
    let id = level.get("id").and_then(|expr| reader.string(expr));
    let name = level
        .get("name")
        .and_then(|expr| reader.text(expr, Text::LONGEST_NAME));
    let seed = number(reader, &level, "seed", 0..=u64::MAX);
    let win_rate = number(reader, &level, "win_rate", 0.0..=1.0);
    let tutorial = list(reader, &level, "tutorial", MAX_LESSONS, read_lesson);

    // Only now give up on a missing board, so that the other fields' errors are reported too.
    let picture = picture?;
    setup.width = picture.width() as u8;
    setup.height = picture.rows.len() as u8;
    setup.plots = picture.plots();
    setup.portals = picture.portals(reader);
    if let Some(above) = level.get("above") {
        setup.above = Picture::read_above(reader, above, &mut legend, picture.width());
    }
    Some(Draft {
        setup,
        id,
        name,
        seed,
        win_rate,
        tutorial,
        picture,
        legend,
        is_picture_misread,
        goal_spans,
        field_spans: level.spans(),
    })
}

/// An unknown character is the one fault of a picture that loses nothing: it can be written back
/// as it is, unless `floor` has to be folded into it.
fn is_picture_misread(level: &Record, legend: &Legend, picture_faults: usize) -> bool {
    let has_other_faults = picture_faults > legend.unknown.len();
    let is_legend_unread = level
        .get("legend")
        .is_some_and(|expr| !matches!(expr, Expr::Map(_)));
    let cannot_fold_floor = level.get("floor").is_some() && !legend.is_understood();
    has_other_faults || is_legend_unread || cannot_fold_floor
}

/// A setup with everything but its board.
fn read_rules(reader: &mut Reader, level: &Record, mode: Mode, goals: Vec<Goal>) -> Setup {
    let count_entries = color_figures(reader, level, "counts", 0..=MAX_CELLS);
    let weights = read_weights(reader, level, &count_entries);
    let mut counts: Vec<_> = count_entries
        .iter()
        .map(|entry| (entry.color, entry.figure))
        .collect();
    counts.sort();

    let usual_refill = match mode {
        Mode::Swap => Refill::Random,
        Mode::Pop | Mode::Cross => Refill::Off,
    };
    let refill = choice(reader, level, "refill", "refill").unwrap_or(usual_refill);
    let usually_reshuffles = mode != Mode::Pop || refill != Refill::Off;
    let drops = list(reader, level, "drops", MAX_DROPS, |reader, expr| {
        read_drop(reader, expr, mode)
    });
    Setup {
        mode,
        width: 0,
        height: 0,
        plots: Vec::new(),
        portals: Vec::new(),
        above: Vec::new(),
        weights,
        counts,
        refill,
        reshuffle: boolean(reader, level, "reshuffle").unwrap_or(usually_reshuffles),
        moves: number(reader, level, "moves", 1..=MAX_LIMIT),
        seconds: number(reader, level, "seconds", 1..=MAX_LIMIT),
        miss_seconds: number(reader, level, "miss_seconds", 0..=MAX_LIMIT)
            .unwrap_or(DEFAULT_MISS_SECONDS),
        goals,
        stars: read_stars(reader, level),
        scoring: read_scoring(reader, level).unwrap_or_default(),
        squares: boolean(reader, level, "squares").unwrap_or(false) && mode == Mode::Swap,
        drops: drops.into_iter().map(|(drop, _)| drop).collect(),
    }
}

/// An optional field that holds a number.
fn number<T: FromStr + PartialOrd + Display>(
    reader: &mut Reader,
    record: &Record,
    name: &str,
    range: RangeInclusive<T>,
) -> Option<T> {
    reader.number(record.get(name)?, range)
}

/// An optional field that holds `true` or `false`.
fn boolean(reader: &mut Reader, record: &Record, name: &str) -> Option<bool> {
    reader.boolean(record.get(name)?)
}

/// An optional field that holds an enum's variant. `what` names the enum in errors.
fn choice<T: FromStr + VariantNames>(
    reader: &mut Reader,
    record: &Record,
    name: &str,
    what: &str,
) -> Option<T> {
    reader.choice(record.get(name)?, what)
}

/// An optional field that holds up to `most` items. Each that can be read comes with its span.
fn list<T>(
    reader: &mut Reader,
    record: &Record,
    name: &str,
    most: usize,
    read_item: impl Fn(&mut Reader, &Expr) -> Option<T>,
) -> Vec<(T, Span)> {
    let Some(expr) = record.get(name) else {
        return Vec::new();
    };
    let items = reader.list(expr);
    if let Some(extra) = items.get(most) {
        let message = format!("this list is over its limit of {most} entries");
        reader.error(span(extra), message);
    }
    let mut values = Vec::new();
    for item in items.into_iter().take(most) {
        if let Some(value) = read_item(reader, item) {
            values.push((value, span(item)));
        }
    }
    values
}

/// One entry of `counts` or of `weights`.
struct ColorFigure {
    color: Color,
    color_span: Span,
    figure: u32,
}

/// An optional field that holds a map from colours to numbers.
fn color_figures(
    reader: &mut Reader,
    level: &Record,
    name: &str,
    range: RangeInclusive<u32>,
) -> Vec<ColorFigure> {
    let Some(expr) = level.get(name) else {
        return Vec::new();
    };
    let mut figures = Vec::new();
    for entry in reader.map(expr, read_color) {
        if let Some(figure) = reader.number(entry.value, range.clone()) {
            figures.push(ColorFigure {
                color: entry.key,
                color_span: entry.key_span,
                figure,
            });
        }
    }
    figures
}

fn read_color(reader: &mut Reader, expr: &Expr) -> Option<Color> {
    reader.choice(expr, "colour")
}

/// How often each colour is dealt; zero for one that the level does not have.
fn read_weights(reader: &mut Reader, level: &Record, counts: &[ColorFigure]) -> PerColor {
    let colors = match level.get("colors") {
        Some(list) => read_colors(reader, list),
        None if counts.is_empty() => Color::all().take(DEFAULT_COLOR_COUNT).collect(),
        None => counts.iter().map(|entry| entry.color).collect(),
    };
    let given = color_figures(reader, level, "weights", 1..=MAX_WEIGHT);
    for entry in given.iter().chain(counts) {
        if !colors.contains(&entry.color) {
            let message = format!("`{}` is not one of the level's `colors`", entry.color);
            reader
                .error(entry.color_span.clone(), message)
                .help("add it to `colors`, or remove it here");
        }
    }
    let mut weights = PerColor::default();
    for color in colors {
        let entry = given.iter().find(|entry| entry.color == color);
        weights[color] = entry.map_or(1, |entry| entry.figure);
    }
    weights
}

fn read_colors(reader: &mut Reader, list: &Expr) -> Vec<Color> {
    let items = reader.list(list);
    if items.is_empty() && matches!(list, Expr::Seq(_)) {
        reader.expected(list, "at least one colour");
    }
    let mut colors = Vec::new();
    for item in items {
        let Some(color) = read_color(reader, item) else {
            continue;
        };
        if colors.contains(&color) {
            reader
                .error(span(item), format!("`{color}` is repeated"))
                .help("`weights` makes a colour more common");
        } else {
            colors.push(color);
        }
    }
    colors
}

fn read_goal(reader: &mut Reader, expr: &Expr) -> Option<Goal> {
    let Some((typed, arguments)) = variant(expr) else {
        reader.expected(expr, "a goal, such as `Clear(Jelly)`");
        return None;
    };
    let known = GOALS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(typed));
    let Some(&(name, example)) = known else {
        reader.unknown(span(expr), "goal", typed, &GOALS.map(|(name, _)| name));
        return None;
    };
    let goal = match (name, &arguments[..]) {
        ("Score", [points]) => Goal::Score(reader.number(points, -MAX_SCORE..=MAX_SCORE)?),
        ("Collect", [color, count]) => {
            let color = read_color(reader, color);
            let count = reader.number(count, 1..=MAX_FIGURE);
            Goal::Collect(color?, count?)
        }
        ("Clear", [target]) => Goal::Clear(reader.choice(target, "thing to clear")?),
        ("Deliver", [count]) => Goal::Deliver(reader.number(count, 1..=MAX_FIGURE)?),
        ("Fire", [power, count]) => {
            let power = reader.choice(power, "special");
            let count = reader.number(count, 1..=MAX_FIGURE);
            Goal::Fire(power?, count?)
        }
        ("Leave", [count]) => Goal::Leave(reader.number(count, 0..=MAX_CELLS)?),
        _ => {
            reader.expected(expr, format_args!("a goal like `{name}({example})`"));
            return None;
        }
    };
    Some(goal)
}

fn read_stars(reader: &mut Reader, level: &Record) -> Option<[i64; 2]> {
    let expr = level.get("stars")?;
    let (second, third) = reader.number_pair(expr, -MAX_SCORE..=MAX_SCORE, "[9000, 14000]")?;
    if second > third {
        let what = "the second star's score first, then the third's, which is no lower";
        reader.expected(expr, what);
        return None;
    }
    Some([second, third])
}

fn read_scoring(reader: &mut Reader, level: &Record) -> Option<Scoring> {
    const POINTS: RangeInclusive<i64> = 0..=MAX_FIGURE as i64;
    let scoring = reader.record(level.get("scoring")?, &SCORING_FIELDS)?;
    let usual = Scoring::default();
    Some(Scoring {
        piece: number(reader, &scoring, "piece", POINTS).unwrap_or(usual.piece),
        layer: number(reader, &scoring, "layer", POINTS).unwrap_or(usual.layer),
        special: number(reader, &scoring, "special", POINTS).unwrap_or(usual.special),
        cherry: number(reader, &scoring, "cherry", POINTS).unwrap_or(usual.cherry),
        spare: number(reader, &scoring, "spare", POINTS).unwrap_or(usual.spare),
        chain_percent: read_chain_percent(reader, &scoring).unwrap_or(usual.chain_percent),
        cheer_at: number(reader, &scoring, "cheer_at", 1..=MAX_LIMIT).unwrap_or(usual.cheer_at),
        pop: choice(reader, &scoring, "pop", "Pop scoring").unwrap_or(usual.pop),
    })
}

/// The rules keep the chain's factor as a whole percentage, so that scores are exact.
fn read_chain_percent(reader: &mut Reader, scoring: &Record) -> Option<i64> {
    const ROUNDING_ERROR: f64 = 1e-9;
    let expr = scoring.get("chain")?;
    let percent = reader.number(expr, 1.0..=MAX_CHAIN)? * 100.0;
    if (percent - percent.round()).abs() >= ROUNDING_ERROR {
        reader.expected(expr, "at most two decimals in `chain`");
        return None;
    }
    Some(percent.round() as i64)
}

fn read_drop(reader: &mut Reader, expr: &Expr, mode: Mode) -> Option<Drop> {
    let drop = reader.record(expr, &["piece", "every", "most"])?;
    let piece = reader
        .required(&drop, "piece")
        .and_then(|words| read_loose_piece(reader, words, mode));
    let every = reader
        .required(&drop, "every")
        .and_then(|every| reader.number(every, 1..=MAX_LIMIT as u16));
    let most = reader
        .required(&drop, "most")
        .and_then(|most| reader.number(most, 1..=MAX_CELLS as u16));
    Some(Drop {
        piece: piece?,
        every: every?,
        most: most?,
    })
}

fn read_loose_piece(reader: &mut Reader, expr: &Expr, mode: Mode) -> Option<Pattern> {
    let piece = loose_piece(&read_words(reader, expr, mode));
    if piece.is_none() {
        reader.expected(expr, "a loose piece, such as `[Cherry]`");
    }
    piece
}

fn read_lesson(reader: &mut Reader, expr: &Expr) -> Option<Lesson> {
    let lesson = reader.record(expr, &["say", "move"])?;
    let taught = lesson.get("move").and_then(|expr| read_move(reader, expr));
    let say = reader.required(&lesson, "say")?;
    Some(Lesson {
        say: reader.text(say, Text::LONGEST_TIP)?,
        mv: taught,
    })
}

fn read_move(reader: &mut Reader, expr: &Expr) -> Option<Move> {
    match reader.string(expr)?.trim().parse::<Move>() {
        Ok(parsed) => Some(parsed),
        Err(error) => {
            reader.error(span(expr), error.to_string());
            None
        }
    }
}
