//! The text of a save.

use serde::{Deserialize, Serialize};

use super::{migration::migrated, salvage::salvage};
use crate::{
    game::player::Profile,
    level::{Versioned, decode},
};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFile<P> {
    version: u32,
    profile: P,
}

/// What a save turned out to hold.
pub enum Contents {
    Whole(Profile),
    /// With what could be read of it.
    Damaged(Option<Profile>),
    /// A later release wrote it.
    Newer,
}

pub fn write(profile: &Profile) -> String {
    let file = SaveFile {
        version: VERSION,
        profile,
    };
    serde_json::to_string(&file).expect("a profile has no key that JSON refuses")
}

/// Reads a save of this format or of any earlier one.
pub fn read(bytes: &[u8]) -> Contents {
    let Ok(text) = decode(bytes) else {
        return Contents::Damaged(None);
    };
    let version = serde_json::from_str::<Versioned>(&text).map_or(VERSION, |file| file.version);
    if version > VERSION {
        return Contents::Newer;
    }
    match serde_json::from_str::<SaveFile<Profile>>(&text) {
        Ok(file) => Contents::Whole(migrated(file.profile, version)),
        Err(_) => Contents::Damaged(salvage(&text).map(|profile| migrated(profile, version))),
    }
}
