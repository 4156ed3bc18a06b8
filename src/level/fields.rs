//! A level's fields, with their defaults.

use ron2::ast::Expr;

use super::{
    Lesson, MAX_FIGURE, MAX_LIMIT, MAX_SCORE, Text,
    legend::{Legend, loose_piece, plot_of, read_words},
    picture::Picture,
    reader::{Reader, Record, Span, call, span},
};
use crate::rules::{
    Color, Drop, Goal, MAX_DROPS, MAX_SIDE, Mode, PerColor, Refill, Scoring, Setup,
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
const GOALS: [&str; 6] = [
    "Score(5000)",
    "Collect(Red, 30)",
    "Clear(Jelly)",
    "Deliver(2)",
    "Fire(Striped, 3)",
    "Leave(0)",
];
const MAX_GOALS: usize = 32;
const MAX_CELLS: u32 = (MAX_SIDE * MAX_SIDE) as u32;
const MAX_WEIGHT: u32 = 1000;

/// A level as it was typed, before its meaning is checked.
pub struct Draft {
    pub setup: Setup,
    pub id: Option<String>,
    pub name: Option<Text>,
    pub seed: Option<u64>,
    pub win_rate: Option<f64>,
    pub tutorial: Vec<(Lesson, Span)>,
    pub picture: Picture,
    pub legend: Legend,
    pub goal_places: Vec<Span>,
    /// Whether `picture` and `legend` lack something that was typed, so that writing them back would lose it.
    pub is_picture_misread: bool,
    field_places: Vec<(&'static str, Span)>,
}

impl Draft {
    /// The first of these fields that the level has; else its board.
    pub fn place(&self, names: &[&str]) -> Span {
        let find = |name: &&str| {
            self.field_places
                .iter()
                .find(|(known, _)| known == name)
                .map(|(_, place)| place.clone())
        };
        names
            .iter()
            .chain(&["board", "size"])
            .find_map(find)
            .unwrap_or_default()
    }
}

/// `None` if there is no board to speak of.
pub fn read(reader: &mut Reader, source: &str) -> Option<Draft> {
    let root = reader.root(source, "level", "(size: (8, 8))")?;
    if let Expr::Struct(named) = &root
        && !named.name.name.eq_ignore_ascii_case("Level")
    {
        reader.unknown(span(&root), "name", &named.name.name, &["Level"]);
    }
    let level = reader.record(&root, &FIELDS)?;
    let field = |name| level.get(name);
    let mode = field("mode")
        .and_then(|expr| reader.choice(expr, "mode"))
        .unwrap_or_default();
    let mut legend = field("legend")
        .map(|expr| Legend::read(reader, expr, mode))
        .unwrap_or_default();
    let faults_before = reader.diagnostics.len();
    let picture = Picture::read_board(reader, &root, &level, &mut legend);
    let picture_faults = reader.diagnostics.len() - faults_before;
    // A character that is not understood can be written back as it is, unless `floor` has to be folded into it.
    let is_picture_misread = picture_faults > legend.unknown.len()
        || field("legend").is_some_and(|expr| !matches!(expr, Expr::Map(_)))
        || (field("floor").is_some() && !legend.is_understood());
    let counts = field("counts")
        .map(|expr| figures_by_color(reader, expr, 0, MAX_CELLS))
        .unwrap_or_default();
    let refill = field("refill")
        .and_then(|expr| reader.choice(expr, "refill"))
        .unwrap_or(if mode == Mode::Swap {
            Refill::Random
        } else {
            Refill::Off
        });
    let (goals, goal_places) = at_most(reader, field("goals"), MAX_GOALS)
        .into_iter()
        .filter_map(|expr| Some((goal(reader, expr)?, span(expr))))
        .unzip();
    let mut setup = Setup {
        mode,
        width: 0,
        height: 0,
        plots: Vec::new(),
        portals: Vec::new(),
        above: Vec::new(),
        weights: weights(reader, &level, &counts),
        counts: counts
            .into_iter()
            .map(|(color, count, _)| (color, count))
            .collect(),
        refill,
        reshuffle: field("reshuffle")
            .and_then(|expr| reader.boolean(expr))
            .unwrap_or(mode != Mode::Pop || refill != Refill::Off),
        moves: field("moves").and_then(|expr| reader.number(expr, 1..=MAX_LIMIT)),
        seconds: field("seconds").and_then(|expr| reader.number(expr, 1..=MAX_LIMIT)),
        miss_seconds: field("miss_seconds")
            .and_then(|expr| reader.number(expr, 0..=MAX_LIMIT))
            .unwrap_or(5),
        goals,
        stars: field("stars").and_then(|expr| stars(reader, expr)),
        scoring: field("scoring")
            .and_then(|expr| scoring(reader, expr))
            .unwrap_or_default(),
        squares: field("squares")
            .and_then(|expr| reader.boolean(expr))
            .unwrap_or(false)
            && mode == Mode::Swap,
        drops: at_most(reader, field("drops"), MAX_DROPS)
            .into_iter()
            .filter_map(|expr| drop(reader, expr, mode))
            .collect(),
    };
    setup.counts.sort();
    let id = field("id").and_then(|expr| reader.string(expr));
    let name = field("name").and_then(|expr| reader.text(expr, Text::LONGEST_NAME));
    let seed = field("seed").and_then(|expr| reader.number(expr, 0..=u64::MAX));
    let win_rate = field("win_rate").and_then(|expr| reader.number(expr, 0.0..=1.0));
    let tutorial = at_most(reader, field("tutorial"), 100)
        .into_iter()
        .filter_map(|expr| Some((lesson(reader, expr)?, span(expr))))
        .collect();

    let picture = picture?;
    (setup.width, setup.height) = (picture.width() as u8, picture.0.len() as u8);
    setup.plots = picture
        .0
        .iter()
        .flatten()
        .map(|mark| {
            mark.words
                .as_deref()
                .map(|words| plot_of(words).unwrap_or_default())
        })
        .collect();
    setup.portals = picture.portals(reader);
    setup.above = field("above")
        .map(|expr| Picture::read_above(reader, expr, &mut legend, picture.width()))
        .unwrap_or_default();
    Some(Draft {
        setup,
        id,
        name,
        seed,
        win_rate,
        tutorial,
        picture,
        legend,
        goal_places,
        is_picture_misread,
        field_places: level.spans(),
    })
}

fn at_most<'e, 's>(
    reader: &mut Reader,
    list: Option<&'e Expr<'s>>,
    most: usize,
) -> Vec<&'e Expr<'s>> {
    let mut items = list.map(|expr| reader.list(expr)).unwrap_or_default();
    if let Some(extra) = items.get(most) {
        reader.error(
            span(extra),
            format!("this list is over its limit of {most} entries"),
        );
    }
    items.truncate(most);
    items
}

fn figures_by_color(
    reader: &mut Reader,
    expr: &Expr,
    least: u32,
    most: u32,
) -> Vec<(Color, u32, Span)> {
    let entries = reader.map(expr, |reader, key| reader.choice(key, "colour"));
    entries
        .into_iter()
        .filter_map(|(color, place, figure)| {
            Some((color, reader.number(figure, least..=most)?, place))
        })
        .collect()
}

fn weights(reader: &mut Reader, level: &Record, counts: &[(Color, u32, Span)]) -> PerColor {
    let mut weights = PerColor::default();
    match level.get("colors") {
        Some(list) => {
            let items = reader.list(list);
            if items.is_empty() && matches!(list, Expr::Seq(_)) {
                reader.expected::<()>(list, "at least one colour");
            }
            for item in items {
                if let Some(color) = reader.choice::<Color>(item, "colour")
                    && std::mem::replace(&mut weights[color], 1) == 1
                {
                    reader
                        .error(span(item), format!("`{color}` is repeated"))
                        .help("`weights` makes a colour more common");
                }
            }
        }
        None if counts.is_empty() => weights.0[..6].fill(1),
        None => counts.iter().for_each(|&(color, ..)| weights[color] = 1),
    }
    let given = level
        .get("weights")
        .map(|expr| figures_by_color(reader, expr, 1, MAX_WEIGHT))
        .unwrap_or_default();
    for (color, _, place) in given
        .iter()
        .chain(counts)
        .filter(|(color, ..)| weights[*color] == 0)
    {
        reader
            .error(
                place.clone(),
                format!("`{color}` is not one of the level's `colors`"),
            )
            .help("add it to `colors`, or remove it here");
    }
    given
        .into_iter()
        .for_each(|(color, weight, _)| weights[color] *= weight);
    weights
}

fn goal(reader: &mut Reader, expr: &Expr) -> Option<Goal> {
    let (name, arguments) =
        call(expr).or_else(|| reader.expected(expr, "a goal, such as `Clear(Jelly)`"))?;
    let names = GOALS.map(|example| example.split_once('(').map_or(example, |(name, _)| name));
    let Some(index) = names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
    else {
        reader.unknown(span(expr), "goal", name, &names);
        return None;
    };
    let count = |reader: &mut Reader, expr| reader.number(expr, 1..=MAX_FIGURE);
    match (names[index], &arguments[..]) {
        ("Score", [points]) => reader
            .number(points, -MAX_SCORE..=MAX_SCORE)
            .map(Goal::Score),
        ("Collect", [color, n]) => reader
            .choice(color, "colour")
            .zip(count(reader, n))
            .map(|(color, n)| Goal::Collect(color, n)),
        ("Clear", [target]) => reader.choice(target, "thing to clear").map(Goal::Clear),
        ("Deliver", [n]) => count(reader, n).map(Goal::Deliver),
        ("Fire", [power, n]) => reader
            .choice(power, "special")
            .zip(count(reader, n))
            .map(|(power, n)| Goal::Fire(power, n)),
        ("Leave", [n]) => reader.number(n, 0..=MAX_CELLS).map(Goal::Leave),
        _ => reader.expected(expr, format_args!("a goal like `{}`", GOALS[index])),
    }
}

fn stars(reader: &mut Reader, expr: &Expr) -> Option<[i64; 2]> {
    let [second, third] = reader
        .pair(expr, "[9000, 14000]")?
        .map(|score| reader.number(score, -MAX_SCORE..=MAX_SCORE));
    if second? > third? {
        return reader.expected(
            expr,
            "the second star's score first, then the third's, which is no lower",
        );
    }
    Some([second?, third?])
}

fn scoring(reader: &mut Reader, expr: &Expr) -> Option<Scoring> {
    let record = reader.record(
        expr,
        &[
            "piece", "layer", "special", "cherry", "spare", "chain", "cheer_at", "pop",
        ],
    )?;
    let usual = Scoring::default();
    let mut figure = |name, usual| {
        record
            .get(name)
            .and_then(|expr| reader.number(expr, 0..=i64::from(MAX_FIGURE)))
            .unwrap_or(usual)
    };
    let (piece, layer, special) = (
        figure("piece", usual.piece),
        figure("layer", usual.layer),
        figure("special", usual.special),
    );
    let (cherry, spare) = (figure("cherry", usual.cherry), figure("spare", usual.spare));
    let chain = record.get("chain").and_then(|expr| {
        let percent: f64 = reader.number(expr, 1.0..=10.0)? * 100.0;
        if (percent - percent.round()).abs() < 1e-9 {
            Some(percent.round() as i64)
        } else {
            reader.expected(expr, "at most two decimals in `chain`")
        }
    });
    let cheer_at = record
        .get("cheer_at")
        .and_then(|expr| reader.number(expr, 1..=MAX_LIMIT))
        .unwrap_or(usual.cheer_at);
    let pop = record
        .get("pop")
        .and_then(|expr| reader.choice(expr, "Pop scoring"))
        .unwrap_or(usual.pop);
    Some(Scoring {
        piece,
        layer,
        special,
        cherry,
        spare,
        chain_percent: chain.unwrap_or(usual.chain_percent),
        cheer_at,
        pop,
    })
}

fn drop(reader: &mut Reader, expr: &Expr, mode: Mode) -> Option<Drop> {
    let record = reader.record(expr, &["piece", "every", "most"])?;
    let piece = reader.required(expr, &record, "piece").and_then(|words| {
        loose_piece(&read_words(reader, words, mode))
            .or_else(|| reader.expected(words, "a loose piece, such as `[Cherry]`"))
    });
    let every = reader
        .required(expr, &record, "every")
        .and_then(|every| reader.number(every, 1..=MAX_LIMIT as u16));
    let most = reader
        .required(expr, &record, "most")
        .and_then(|most| reader.number(most, 1..=MAX_CELLS as u16));
    Some(Drop {
        piece: piece?,
        every: every?,
        most: most?,
    })
}

fn lesson(reader: &mut Reader, expr: &Expr) -> Option<Lesson> {
    let record = reader.record(expr, &["say", "move"])?;
    let mv = record.get("move").and_then(|mv| {
        reader
            .string(mv)?
            .trim()
            .parse()
            .map_err(|error| _ = reader.error(span(mv), format!("{error}")))
            .ok()
    });
    Some(Lesson {
        say: reader
            .required(expr, &record, "say")
            .and_then(|say| reader.text(say, Text::LONGEST_TIP))?,
        mv,
    })
}
