//! `playtest --json`. Scripts read these keys, and docs/commands.md lists them.

use serde_json::{Value, json};

use super::tested::TestedLevel;

pub fn level_json(tested: &TestedLevel) -> Value {
    let summary = &tested.summary;
    let level = &tested.found.level;
    let mut missing = Vec::new();
    for (goal, shortfall) in tested.shortfalls() {
        missing.push(json!({
            "goal": goal.to_string(),
            "losses": shortfall.losses,
            "mean_missing": shortfall.mean(),
        }));
    }
    json!({
        "level": tested.found.path.display().to_string(),
        "id": level.id,
        "mode": level.setup().mode,
        "bot": tested.test.bot,
        "fixed_seed": tested.test.fixed_seed(level),
        "tutorial_moves": tested.tutorial_moves(),
        "games": summary.games,
        "wins": summary.wins,
        "losses": summary.losses,
        "cut_off": summary.cut_off,
        "win_rate": summary.win_rate().share(),
        "interval": summary.win_rate().interval(),
        "intended_win_rate": level.win_rate,
        "off_intent": tested.missed_win_rate().is_some(),
        "moves": summary.moves,
        "mean_score": summary.mean_score(),
        "stars": summary.stars,
        "mean_moves_to_spare": summary.per_win(summary.moves_to_spare),
        "mean_seconds_to_spare": summary.per_win(summary.seconds_to_spare),
        "reshuffles": summary.reshuffles,
        "lost_by": summary.lost_by,
        "missing": missing,
    })
}
