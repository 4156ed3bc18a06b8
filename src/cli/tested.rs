//! One level's playtest, as a row of the table and as JSON.

use serde_json::json;

use super::{
    paths::{Found, Listing},
    terminal::percent_with_interval,
};
use crate::{
    bots::{CUT_OFF, Playtest, Summary},
    level::printable_path,
    rules::Ending,
};

pub struct Tested {
    pub found: Found,
    pub test: Playtest,
    pub summary: Summary,
}

pub const COLUMNS: [&str; 8] = [
    "level",
    "win rate (95%)",
    "stars 1/2/3",
    "moves",
    "to spare",
    "score",
    "reshuffles",
    "notes",
];

impl Tested {
    /// The level's `win_rate`, if this test measures it and it is off.
    fn missed_intent(&self) -> Option<f64> {
        let comparable = self.test.measures_win_rate_of(&self.found.level);
        self.found
            .level
            .win_rate
            .filter(|&intended| comparable && self.summary.win_rate().is_off(intended))
    }

    fn tutorial_moves(&self) -> usize {
        if self.test.follows_tutorial {
            self.found.level.taught_moves().len()
        } else {
            0
        }
    }

    pub fn json(&self) -> serde_json::Value {
        let (summary, level) = (&self.summary, &self.found.level);
        let missing = level.setup().goals.iter().zip(&summary.missing);
        let missing = missing.map(|(goal, &(losses, total))| json!({"goal": goal.to_string(), "losses": losses, "mean_missing": total as f64 / losses.max(1) as f64}));
        json!({
            "level": self.found.path.display().to_string(), "id": level.id, "mode": level.setup().mode, "bot": self.test.bot,
            "fixed_seed": self.test.fixed_seed(level), "tutorial_moves": self.tutorial_moves(),
            "games": summary.games, "wins": summary.wins, "losses": summary.losses, "cut_off": summary.cut_off,
            "win_rate": summary.win_rate().share(), "interval": summary.win_rate().interval(),
            "intended_win_rate": level.win_rate, "off_intent": self.missed_intent().is_some(),
            "moves": summary.moves, "mean_score": summary.mean_score(), "stars": summary.stars,
            "mean_moves_to_spare": summary.per_win(summary.moves_to_spare), "mean_seconds_to_spare": summary.per_win(summary.seconds_to_spare),
            "reshuffles": summary.reshuffles, "lost_by": summary.lost_by, "missing": missing.collect::<Vec<_>>(),
        })
    }

    /// One cell for each of [`COLUMNS`].
    pub fn row(&self) -> [String; 8] {
        let (summary, setup) = (&self.summary, self.found.level.setup());
        let number = match self.found.listing {
            Listing::InFolder(number, _) => format!("{number} "),
            Listing::Alone | Listing::LeftOut => String::new(),
        };
        let if_won = |text: String| if summary.wins > 0 { text } else { "-".into() };
        [
            number + &printable_path(&self.found.path),
            if setup.goals.is_empty() {
                "no goals".into()
            } else {
                percent_with_interval(summary.win_rate())
            },
            if_won(
                summary
                    .stars
                    .map(|wins| format!("{:.0}", 100.0 * summary.per_win(wins)))
                    .join("/")
                    + "%",
            ),
            format!("{:.1}", summary.per_game(summary.moves)),
            if_won(match (setup.moves, setup.seconds) {
                (Some(_), _) => format!("{:.1}", summary.per_win(summary.moves_to_spare)),
                (None, Some(_)) => format!("{:.0} s", summary.per_win(summary.seconds_to_spare)),
                (None, None) => "-".into(),
            }),
            format!("{:.0}", summary.mean_score()),
            format!("{:.2}", summary.per_game(summary.reshuffles)),
            self.notes().join("; "),
        ]
    }

    fn notes(&self) -> Vec<String> {
        let summary = &self.summary;
        let of_losses = |count: u64| 100.0 * count as f64 / summary.losses.max(1) as f64;
        let mut notes = Vec::from_iter(
            self.missed_intent()
                .map(|intended| format!("OFF its win_rate of {:.0}%", 100.0 * intended)),
        );
        if self.found.listing == Listing::LeftOut {
            notes.push("not in campaign.ron".into());
        }
        match (
            self.test.fixed_seed(&self.found.level),
            self.found.level.seed,
        ) {
            (Some(seed), _) => notes.push(format!("on its seed {seed}")),
            (None, Some(seed)) => {
                notes.push(format!("over many deals, though players get seed {seed}"))
            }
            (None, None) => {}
        }
        if self.tutorial_moves() > 0 {
            notes.push("after its tutorial".into());
        }
        if summary.cut_off > 0 {
            notes.push(format!("{} cut off after {CUT_OFF} moves", summary.cut_off));
        }
        for (goal, &(losses, total)) in self
            .found
            .level
            .setup()
            .goals
            .iter()
            .zip(&summary.missing)
            .filter(|(_, (losses, _))| *losses > 0)
        {
            notes.push(format!(
                "{goal} short by {:.1} in {:.0}% of losses",
                total as f64 / losses as f64,
                of_losses(losses)
            ));
        }
        for (ending, cause) in [(Ending::Fuse, "a Fuse"), (Ending::NoMove, "having no move")] {
            notes.extend(
                summary
                    .lost_by
                    .get(&ending)
                    .map(|&count| format!("{:.0}% of losses by {cause}", of_losses(count))),
            );
        }
        notes
    }
}

/// For two levels with goals: whether their win rates really differ.
pub fn verdict(tested: &[Tested]) -> Option<String> {
    let [first, second] = tested else { return None };
    let (before, after) = (first.summary.win_rate(), second.summary.win_rate());
    let gap = 100.0 * (after.share() - before.share());
    let verdict = match after.differs_from(before) {
        true => format!(
            "The second is really {}: {gap:+.1} points (95% confidence).",
            if gap > 0.0 { "easier" } else { "harder" }
        ),
        false => format!("The gap of {gap:+.1} points may be chance; more --games would tell."),
    };
    tested
        .iter()
        .all(|tested| !tested.found.level.setup().goals.is_empty())
        .then_some(verdict)
}
