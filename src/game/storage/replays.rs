//! The replays that the game keeps: those of the latest games, and the one behind each best score.

use std::io;

use super::{
    backend::Storage,
    names::{name_of_id, unique_name},
};
use crate::{
    game::{player::WayToPlay, runtime::clock},
    level::Replay,
};

pub const MOST_RECENT_REPLAYS: usize = 50;

const RECENT: &str = "replays/recent/";
const BEST: &str = "replays/best/";
/// A recent replay's name begins with the time, in this many digits, so that names sort by age.
const TIME_DIGITS: usize = 16;

/// A best score, which keeps the replay of the game that set it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Record {
    /// By the level's id.
    Level(String),
    /// By [`WayToPlay::record_key`].
    Way(String),
}

impl Record {
    fn entry_name(&self) -> String {
        let name = match self {
            // A level that is called `endless` must not replace the replay of that way to play.
            Self::Level(id) if WayToPlay::could_have_record_key(id) => {
                unique_name(id, id.as_bytes())
            }
            Self::Level(name) | Self::Way(name) => name_of_id(name),
        };
        format!("{BEST}{name}.json")
    }
}

pub fn write_best(storage: &dyn Storage, record: &Record, replay: &Replay) -> io::Result<()> {
    storage.write(&record.entry_name(), replay.to_json().as_bytes())
}

/// `None` if there is none, or if it is damaged.
#[cfg(not(web))]
pub fn read_best(storage: &dyn Storage, record: &Record) -> Option<Replay> {
    let name = record.entry_name();
    let bytes = storage.read(&name).ok()??;
    let text = crate::level::decode(&bytes).ok()?;
    Replay::from_json(name.as_ref(), &text).ok()
}

/// Adds a finished game to the latest ones, and drops the oldest.
pub fn write_recent(storage: &dyn Storage, replay: &Replay) -> io::Result<()> {
    let time = clock::unix_micros();
    let level = name_of_id(&replay.id);
    let name = format!("{RECENT}{time:0TIME_DIGITS$}-{level}.json");
    storage.write(&name, replay.to_json().as_bytes())?;

    let mut names = storage.list(RECENT)?;
    // Any other is one that the player has put there, or has renamed to keep it.
    names.retain(|name| begins_with_time(name));
    names.sort();
    let excess = names.len().saturating_sub(MOST_RECENT_REPLAYS);
    for oldest in &names[..excess] {
        // Another copy may have been quicker.
        let _ = storage.remove(&format!("{RECENT}{oldest}"));
    }
    Ok(())
}

fn begins_with_time(name: &str) -> bool {
    name.bytes().take_while(u8::is_ascii_digit).count() >= TIME_DIGITS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::storage::memory::Memory;

    fn replay() -> Replay {
        let text = include_str!("../../../tests/fixtures/v1/replay.json");
        Replay::from_json("replay.json".as_ref(), text).unwrap()
    }

    #[test]
    fn the_oldest_replay_makes_room_and_the_players_own_stays() {
        let memory = Memory::default();
        let old_name = |time: usize| format!("replays/recent/{time:016}-pond.json");
        for time in 0..MOST_RECENT_REPLAYS {
            memory.write(&old_name(time), b"").unwrap();
        }
        memory.write("replays/recent/0-mine.json", b"").unwrap();

        write_recent(&memory, &replay()).unwrap();
        let names = memory.names();
        assert_eq!(names.len(), MOST_RECENT_REPLAYS + 1);
        assert_eq!(names[..2], ["replays/recent/0-mine.json", &old_name(1)]);
    }

    #[test]
    fn a_level_does_not_take_the_best_replay_of_a_way_with_its_name() {
        let memory = Memory::default();
        let level = Record::Level("endless".into());
        write_best(&memory, &level, &replay()).unwrap();
        assert_eq!(read_best(&memory, &level), Some(replay()));
        assert_eq!(read_best(&memory, &Record::Way("endless".into())), None);
    }
}
