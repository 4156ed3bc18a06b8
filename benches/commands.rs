//! The commands' speed, measured through the command line and printed as rows of a Markdown table.
//!
//! Name a part to run only that: `random`, `campaign`, `others` or `solver`. Ratios are medians of
//! interleaved runs. The baseline and the SameGame positions are read from `../shared`, where that
//! exists.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use serde_json::Value;
use sugarfall::level::{Library, level_files};

/// How many measurements a median is taken of.
const RUNS: usize = 15;
/// The random bot plays this many games, divided by a rough measure of a game's cost.
const RANDOM_WORK: usize = 60_000_000;
/// The baseline is slower, so it plays one game for this many of ours.
const BASELINE_GAMES_DIVISOR: usize = 15;
/// The games of each run that compares one core with two.
const SCALING_GAMES: usize = 100_000;
/// The levels in the folder that `check` is timed on.
const MANY_LEVELS: usize = 1500;

const COLORS: [&str; 6] = ["Red", "Yellow", "Green", "Blue", "Purple", "Orange"];
const OBSTACLE_BOARD: &str = r#"
    board: [
        "j j . . . . . j j",
        "j . . i . i . . j",
        ". . l . . . l . .",
        ". f . . # . . f .",
        ". . . s . s . . .",
        ". i . . k . . i .",
        "j . f . . . f . j",
        "j j . . l . . j j",
        "j j j f f f j j j",
    ],
    legend: {
        'j': [Jelly(2)], 'i': [Ice(2)], 'l': [Lock], 'f': [Frosting(3)],
        's': [Swirl], 'k': [Chocolate], '#': [Stone],
    }"#;

/// What the random bot is timed on. The last is also used to compare one core with two.
const BOARDS: [Board; 13] = [
    Board::new("Swap", 8, 8, 6),
    Board::new("Swap", 9, 9, 5),
    Board::new("Swap", 6, 6, 5),
    Board::new("Swap", 7, 9, 6),
    Board::new("Swap", 10, 10, 6),
    Board::new("Swap", 11, 11, 6),
    Board::new("Swap", 16, 16, 6),
    Board::new("Swap", 17, 17, 6),
    Board::new("Swap", 22, 22, 6),
    Board::new("Swap", 26, 26, 6),
    Board {
        has_obstacles: true,
        ..Board::new("Swap", 9, 9, 5)
    },
    Board::new("Pop", 10, 10, 5),
    Board::new("Pop", 15, 15, 5),
];

struct Board {
    mode: &'static str,
    width: usize,
    height: usize,
    colors: usize,
    /// Whether it is [`OBSTACLE_BOARD`]. The baseline plays a plain board of the same size.
    has_obstacles: bool,
}

impl Board {
    const fn new(mode: &'static str, width: usize, height: usize, colors: usize) -> Self {
        Self {
            mode,
            width,
            height,
            colors,
            has_obstacles: false,
        }
    }

    fn label(&self) -> String {
        let obstacles = if self.has_obstacles {
            ", obstacles"
        } else {
            ""
        };
        format!(
            "{} {}×{}, {} colours{obstacles}",
            self.mode, self.width, self.height, self.colors
        )
    }

    fn level_text(&self) -> String {
        let mode = self.mode;
        let limit = if mode == "Swap" { "moves: 30," } else { "" };
        let colors = COLORS[..self.colors].join(", ");
        let board = if self.has_obstacles {
            OBSTACLE_BOARD.to_owned()
        } else {
            format!("size: ({}, {})", self.width, self.height)
        };
        format!("(mode: {mode}, {limit} colors: [{colors}], {board})")
    }

    fn games(&self) -> usize {
        RANDOM_WORK / (self.width * self.height * (self.width + 4))
    }
}

/// One run of the program.
struct Run {
    stdout: String,
    seconds: f64,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn sugarfall(command: &str, path: &Path, options: &str) -> Run {
    // The program is in the folder above the examples.
    let program = env::current_exe().unwrap().with_file_name("../sugarfall");
    let began = Instant::now();
    let output = Command::new(program)
        .arg(command)
        .arg(path)
        .args(options.split_whitespace())
        .output()
        .unwrap();
    let seconds = began.elapsed().as_secs_f64();

    // Finding that no figure gives a win rate is a whole answer too.
    let stderr = String::from_utf8_lossy(&output.stderr);
    let has_answered = output.status.success() || stderr.contains("no figure for");
    assert!(has_answered, "{stderr}");
    Run {
        stdout: String::from_utf8(output.stdout).unwrap(),
        seconds,
    }
}

fn median(mut measure: impl FnMut() -> f64) -> f64 {
    let mut values = Vec::new();
    for _ in 0..RUNS {
        values.push(measure());
    }
    values.sort_by(f64::total_cmp);
    values[RUNS / 2]
}

fn write_level(folder: &Path, name: &str, text: &str) -> PathBuf {
    let path = folder.join(name);
    fs::write(&path, text).unwrap();
    path
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().display().to_string()
}

fn moves_a_second(level: &Path, games: usize, threads: u32) -> f64 {
    let options = format!("--bot random --json --games {games} --threads {threads}");
    let run = sugarfall("playtest", level, &options);
    run.json()[0]["moves"].as_f64().unwrap() / run.seconds
}

/// Builds the baseline, a plain implementation over an array, if its source is there and compiles.
fn compile_baseline(scratch: &Path, shared: &Path) -> Option<PathBuf> {
    let source = shared.join("baseline/array_scan.rs");
    if !source.exists() {
        return None;
    }
    let program = scratch.join("array_scan");
    let status = Command::new("rustc")
        .args(["-C", "opt-level=3", "-o"])
        .arg(&program)
        .arg(source)
        .status()
        .unwrap();
    if status.success() {
        Some(program)
    } else {
        None
    }
}

fn baseline_moves_a_second(baseline: &Path, board: &Board) -> f64 {
    let games = board.games() / BASELINE_GAMES_DIVISOR;
    let figures = [board.width, board.height, board.colors, games];
    let output = Command::new(baseline)
        .arg(board.mode.to_lowercase())
        .args(figures.map(|figure| figure.to_string()))
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.trim().parse().unwrap()
}

fn bench_random_bot(scratch: &Path, shared: &Path) {
    let baseline = compile_baseline(scratch, shared);
    for board in &BOARDS {
        let level = write_level(scratch, "level.ron", &board.level_text());
        let ours = || moves_a_second(&level, board.games(), 1);
        let comparison = match &baseline {
            Some(baseline) => {
                let ratio = median(|| ours() / baseline_moves_a_second(baseline, board));
                format!("{ratio:.1}× the baseline")
            }
            None => "no baseline".to_owned(),
        };
        let label = board.label();
        let millions = ours() / 1e6;
        println!("| random, {label} | {millions:.2} M moves/s, {comparison} |");
    }
}

fn bench_second_core(scratch: &Path) {
    let board = &BOARDS[BOARDS.len() - 1];
    let level = write_level(scratch, "level.ron", &board.level_text());
    let one_thread = || moves_a_second(&level, SCALING_GAMES, 1);
    let two_threads = || moves_a_second(&level, SCALING_GAMES, 2);
    let ratio = median(|| two_threads() / one_thread());
    println!("| two threads against one | {ratio:.2}× |");

    // Two programs share nothing, so this is all that the machine's second core can give.
    let two_programs = || {
        let (first, second) = rayon::join(one_thread, one_thread);
        2.0 * first.min(second)
    };
    let ratio = median(|| two_programs() / one_thread());
    println!("| two programs against one | {ratio:.2}× |");
}

fn bench_campaign(scratch: &Path, campaign: &Path) {
    let library = Library::open(campaign).unwrap();
    let entries = library.campaign();
    let levels: Vec<_> = entries.iter().map(|entry| entry.path.clone()).collect();
    bench_each_level("playtest", "--threads 2", &levels);
    bench_each_level("tune", "--threads 2 --win-rate 0.5", &levels);

    let folder = scratch.join("many");
    fs::create_dir(&folder).unwrap();
    for number in 0..MANY_LEVELS {
        let text = fs::read_to_string(&levels[number % levels.len()]).unwrap();
        let with_own_id = text.replacen("id: \"", &format!("id: \"{number}"), 1);
        write_level(&folder, &format!("{number}.ron"), &with_own_id);
    }
    let seconds = median(|| sugarfall("check", &folder, "").seconds);
    println!("| `check` of 1,500 levels | {seconds:.2} s |");
}

/// Prints the median and the worst time of a command over the levels.
fn bench_each_level(command: &str, options: &str, levels: &[PathBuf]) {
    let mut times = Vec::new();
    for level in levels {
        times.push((sugarfall(command, level, options).seconds, level));
    }
    times.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let (middle, _) = times[times.len() / 2];
    let (worst, slowest) = times[times.len() - 1];
    println!(
        "| `{command}` of a campaign level | median {middle:.2} s, worst {worst:.2} s ({}) |",
        stem(slowest)
    );
}

/// Every other command, on the smallest and the largest input.
fn bench_others(scratch: &Path, campaign: &Path) {
    let small = write_level(
        scratch,
        "6x6.ron",
        "(size: (6, 6), moves: 10, goals: [Collect(Red, 20)])",
    );
    let swap = write_level(
        scratch,
        "swap-26x26.ron",
        "(size: (26, 26), moves: 30, goals: [Collect(Red, 300)])",
    );
    let pop = write_level(
        scratch,
        "pop-26x26.ron",
        "(mode: Pop, size: (26, 26), goals: [Score(20000)])",
    );
    let cross = write_level(
        scratch,
        "cross-26x26.ron",
        "(mode: Cross, size: (26, 26), counts: {Red: 150, Blue: 150, Green: 150}, \
         goals: [Leave(0)])",
    );
    let time = |command: &str, options: &str, paths: &[&Path]| {
        let mut times = Vec::new();
        for path in paths {
            let seconds = sugarfall(command, path, options).seconds;
            times.push(format!("{} {seconds:.2} s", stem(path)));
        }
        let shown_options = options.replace(&*scratch.to_string_lossy(), "");
        println!("| `{command} {shown_options}` | {} |", times.join(", "));
    };

    let levels: [&Path; 4] = [&small, &swap, &pop, &cross];
    time("show", "", &levels);
    time("check", "", &levels);
    time("playtest", "", &levels);
    time("playtest", "--bot expert --games 10", &levels);
    time("solve", "--seconds 1", &levels);
    time("tune", "--win-rate 0.5", &[&small, &swap]);
    let to_picture = format!("--out {}", scratch.join("out.png").display());
    time("render", &to_picture, &[&small, &swap, campaign]);
    let to_page = format!("--html {}", scratch.join("out.html").display());
    time("playtest", &to_page, &[&small, campaign]);
}

/// The solver's total score on the standard SameGame positions.
fn bench_solver(shared: &Path) {
    let folder = shared.join("samegame");
    let Ok(positions) = level_files(&folder) else {
        return;
    };
    let options = "--seconds 10 --threads 2 --json";
    let mut total = 0;
    for file in &positions {
        let run = sugarfall("solve", &folder.join(file), options);
        total += run.json()["score"].as_i64().unwrap();
    }
    let count = positions.len();
    println!("| `solve`, {count} SameGame positions | {total} |");
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let shared = root.join("../shared");
    let campaign = root.join("levels");
    let scratch = tempfile::tempdir().unwrap();
    let only = env::args().nth(1);
    let wants = |part: &str| only.as_deref().is_none_or(|only| only == part);
    if wants("random") {
        bench_random_bot(scratch.path(), &shared);
        bench_second_core(scratch.path());
    }
    if wants("campaign") {
        bench_campaign(scratch.path(), &campaign);
    }
    if wants("others") {
        bench_others(scratch.path(), &campaign);
    }
    if wants("solver") {
        bench_solver(&shared);
    }
}
