//! `playtest --save-losses`: replays of the first games that each level lost.

use std::{collections::HashSet, path::Path};

use anyhow::Result;

use super::tested::TestedLevel;
use crate::level::{Output, OutputKind};

/// How many lost games are kept of each level.
const LOSSES_SAVED: usize = 20;

/// Writes each replay to `NAME-SEED.json` in `folder`.
pub fn save_losses(tested: &[TestedLevel], folder: &Path) -> Result<()> {
    let paths: Vec<_> = tested.iter().map(|level| &*level.found.path).collect();
    for (tested, name) in tested.iter().zip(distinct_names(&paths)) {
        // A level with no goals wins no game, and loses none either.
        if tested.summary.losses == 0 {
            continue;
        }
        let not_won = tested.summary.sample.iter().filter(|game| !game.won);
        for game in not_won.take(LOSSES_SAVED) {
            let path = folder.join(format!("{name}-{}.json", game.seed));
            let file = Output::new(&path, OutputKind::Replay)?;
            let replay = tested.test.replay(&tested.found.level, game.seed);
            file.write(replay.to_json())?;
        }
    }
    Ok(())
}

/// A different name for each file, even on a file system that ignores letter case.
///
/// It is the file's own, with its folder's before it if another file has the same, and with a
/// number after it if that is still not enough.
fn distinct_names(paths: &[&Path]) -> Vec<String> {
    let shared = shared_stems(paths);
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for path in paths {
        let mut wanted = stem(path);
        if shared.contains(&wanted.to_lowercase())
            && let Some(folder) = path.parent().and_then(Path::file_name)
        {
            wanted = format!("{}-{wanted}", folder.display());
        }
        let mut name = wanted.clone();
        let mut copy = 1;
        while taken.contains(&name.to_lowercase()) {
            copy += 1;
            name = format!("{wanted}-{copy}");
        }
        taken.insert(name.to_lowercase());
        names.push(name);
    }
    names
}

/// The stems, in lower case, that more than one of the files has.
fn shared_stems(paths: &[&Path]) -> HashSet<String> {
    let mut seen = HashSet::new();
    let mut shared = HashSet::new();
    for path in paths {
        let stem = stem(path).to_lowercase();
        if seen.contains(&stem) {
            shared.insert(stem);
        } else {
            seen.insert(stem);
        }
    }
    shared
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_takes_its_folder_and_then_a_number_only_when_it_must() {
        let paths = ["w1/intro.ron", "w1/a.ron", "w2/A.ron", "old/w1/a.ron"].map(Path::new);
        assert_eq!(distinct_names(&paths), ["intro", "w1-a", "w2-A", "w1-a-2"]);
    }
}
