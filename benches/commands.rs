//! The commands' speed, through the command line. Ratios are medians of interleaved runs.
//! The baseline and the SameGame positions are read from `../shared`, where that exists.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use serde_json::Value;
use sugarfall::level::{Library, level_files};

const RUNS: usize = 15;
const COLORS: [&str; 6] = ["Red", "Yellow", "Green", "Blue", "Purple", "Orange"];
const THICK: &str = r#"board: [
    "j j . . . . . j j", "j . . i . i . . j", ". . l . . . l . .", ". f . . # . . f .", ". . . s . s . . .",
    ". i . . k . . i .", "j . f . . . f . j", "j j . . l . . j j", "j j j f f f j j j",
], legend: {'j': [Jelly(2)], 'i': [Ice(2)], 'l': [Lock], 'f': [Frosting(3)], 's': [Swirl], 'k': [Chocolate], '#': [Stone]}"#;

/// Standard output, and the seconds that it took. The program is in the folder above the examples.
fn sugarfall(command: &str, path: &Path, options: &str) -> (String, f64) {
    let began = Instant::now();
    let output = Command::new(env::current_exe().unwrap().with_file_name("../sugarfall"))
        .arg(command)
        .arg(path)
        .args(options.split_whitespace())
        .output()
        .unwrap();
    // Finding that no figure gives a win rate is a whole answer too.
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() || said.contains("no figure for"),
        "{said}"
    );
    (
        String::from_utf8(output.stdout).unwrap(),
        began.elapsed().as_secs_f64(),
    )
}

fn moves_a_second(level: &Path, games: usize, threads: u32) -> f64 {
    let (json, seconds) = sugarfall(
        "playtest",
        level,
        &format!("--bot random --json --games {games} --threads {threads}"),
    );
    serde_json::from_str::<Value>(&json).unwrap()[0]["moves"]
        .as_f64()
        .unwrap()
        / seconds
}

fn median(measure: impl FnMut() -> f64) -> f64 {
    let mut values: Vec<_> = std::iter::repeat_with(measure).take(RUNS).collect();
    values.sort_by(f64::total_cmp);
    values[RUNS / 2]
}

fn random_bot(scratch: &Path, shared: &Path) {
    let (baseline, level) = (scratch.join("array_scan"), scratch.join("level.ron"));
    let source = shared.join("baseline/array_scan.rs");
    let compiled = source.exists()
        && Command::new("rustc")
            .args(["-C", "opt-level=3", "-o"])
            .arg(&baseline)
            .arg(source)
            .status()
            .unwrap()
            .success();
    let swaps = [
        (8, 8, 6),
        (9, 9, 5),
        (6, 6, 5),
        (7, 9, 6),
        (10, 10, 6),
        (11, 11, 6),
        (16, 16, 6),
        (17, 17, 6),
        (22, 22, 6),
        (26, 26, 6),
    ];
    let cases = swaps.map(|size| ("Swap", size, false)).into_iter().chain([
        ("Swap", (9, 9, 5), true),
        ("Pop", (10, 10, 5), false),
        ("Pop", (15, 15, 5), false),
    ]);
    for (mode, (width, height, colors), thick) in cases {
        let board = if thick {
            THICK.into()
        } else {
            format!("size: ({width}, {height})")
        };
        let limit = if mode == "Swap" { "moves: 30," } else { "" };
        fs::write(
            &level,
            format!(
                "(mode: {mode}, {limit} colors: [{}], {board})",
                COLORS[..colors].join(", ")
            ),
        )
        .unwrap();
        let games = 60_000_000 / (width * height * (width + 4));
        let of_baseline = || {
            let output = Command::new(&baseline)
                .arg(mode.to_lowercase())
                .args([width, height, colors, games / 15].map(|figure| figure.to_string()))
                .output()
                .unwrap();
            String::from_utf8(output.stdout)
                .unwrap()
                .trim()
                .parse::<f64>()
                .unwrap()
        };
        let ratio = if compiled {
            format!(
                "{:.1}× the baseline",
                median(|| moves_a_second(&level, games, 1) / of_baseline())
            )
        } else {
            "no baseline".into()
        };
        println!(
            "| random, {mode} {width}×{height}, {colors} colours{} | {:.2} M moves/s, {ratio} |",
            if thick { ", obstacles" } else { "" },
            moves_a_second(&level, games, 1) / 1e6
        );
    }
    let one = || moves_a_second(&level, 100_000, 1);
    println!(
        "| two threads against one | {:.2}× |",
        median(|| moves_a_second(&level, 100_000, 2) / one())
    );
    // They share nothing, so this is all that the machine's second core gives.
    let two_programs = || {
        let (first, second) = rayon::join(one, one);
        2.0 * first.min(second)
    };
    println!(
        "| two programs against one | {:.2}× |",
        median(|| two_programs() / one())
    );
}

fn campaign(scratch: &Path, levels: &[PathBuf]) {
    for (command, options) in [
        ("playtest", "--threads 2"),
        ("tune", "--threads 2 --win-rate 0.5"),
    ] {
        let mut times: Vec<_> = levels
            .iter()
            .map(|level| (sugarfall(command, level, options).1, level))
            .collect();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (worst, slowest) = times[times.len() - 1];
        println!(
            "| `{command}` of a campaign level | median {:.2} s, worst {worst:.2} s ({}) |",
            times[times.len() / 2].0,
            slowest.file_stem().unwrap().display()
        );
    }
    let folder = scratch.join("many");
    fs::create_dir(&folder).unwrap();
    for (number, level) in levels.iter().cycle().take(1500).enumerate() {
        fs::write(
            folder.join(format!("{number}.ron")),
            fs::read_to_string(level)
                .unwrap()
                .replacen("id: \"", &format!("id: \"{number}"), 1),
        )
        .unwrap();
    }
    println!(
        "| `check` of 1,500 levels | {:.2} s |",
        median(|| sugarfall("check", &folder, "").1)
    );
}

/// Every other command, on the smallest and the largest input.
fn others(scratch: &Path, campaign: &Path) {
    let write = |name: &str, text: &str| {
        fs::write(scratch.join(name), text).unwrap();
        scratch.join(name)
    };
    let small = write(
        "6x6.ron",
        "(size: (6, 6), moves: 10, goals: [Collect(Red, 20)])",
    );
    let large = [
        write(
            "swap-26x26.ron",
            "(size: (26, 26), moves: 30, goals: [Collect(Red, 300)])",
        ),
        write(
            "pop-26x26.ron",
            "(mode: Pop, size: (26, 26), goals: [Score(20000)])",
        ),
        write(
            "cross-26x26.ron",
            "(mode: Cross, size: (26, 26), counts: {Red: 150, Blue: 150, Green: 150}, goals: [Leave(0)])",
        ),
    ];
    let [picture, page] =
        ["out.png", "out.html"].map(|name| scratch.join(name).display().to_string());
    let time = |command: &str, options: &str, paths: &[&Path]| {
        let one = |path: &&Path| {
            format!(
                "{} {:.2} s",
                path.file_stem().unwrap().display(),
                sugarfall(command, path, options).1
            )
        };
        let shown = options.replace(&*scratch.to_string_lossy(), "");
        println!(
            "| `{command} {shown}` | {} |",
            paths.iter().map(one).collect::<Vec<_>>().join(", ")
        );
    };
    let levels = [&*small, &large[0], &large[1], &large[2]];
    for (command, options) in [
        ("show", ""),
        ("check", ""),
        ("playtest", ""),
        ("playtest", "--bot expert --games 10"),
        ("solve", "--seconds 1"),
    ] {
        time(command, options, &levels);
    }
    time("tune", "--win-rate 0.5", &levels[..2]);
    time(
        "render",
        &format!("--out {picture}"),
        &[&small, &large[0], campaign],
    );
    time("playtest", &format!("--html {page}"), &[&small, campaign]);
}

fn solver(shared: &Path) {
    let Ok(positions) = level_files(&shared.join("samegame")) else {
        return;
    };
    let score = |file: &PathBuf| {
        let (json, _) = sugarfall(
            "solve",
            &shared.join("samegame").join(file),
            "--seconds 10 --threads 2 --json",
        );
        serde_json::from_str::<Value>(&json).unwrap()["score"]
            .as_i64()
            .unwrap()
    };
    println!(
        "| `solve`, {} SameGame positions | {} |",
        positions.len(),
        positions.iter().map(score).sum::<i64>()
    );
}

/// Name a part to run only that: `random`, `campaign`, `others` or `solver`.
fn main() {
    let (root, scratch) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
    );
    let only = env::args().nth(1);
    let wants = |part: &str| only.as_deref().is_none_or(|only| only == part);
    if wants("random") {
        random_bot(scratch.path(), &root.join("../shared"));
    }
    if wants("campaign") {
        campaign(
            scratch.path(),
            &Library::open(&root.join("levels"))
                .unwrap()
                .campaign()
                .iter()
                .map(|entry| entry.path.clone())
                .collect::<Vec<_>>(),
        );
    }
    if wants("others") {
        others(scratch.path(), &root.join("levels"));
    }
    if wants("solver") {
        solver(&root.join("../shared"));
    }
}
