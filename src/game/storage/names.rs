//! Users' text as the name of a file in the save folder.

use std::hash::Hasher;

use fnv::FnvHasher;

const LONGEST_READABLE: usize = 40;

/// A name that no other text gets, on any file system: what is readable of the text, and a hash of all of it.
pub fn unique_name(readable: &str, whole: &[u8]) -> String {
    // FNV is fixed by its specification, so the names are the same in every release.
    let mut hasher = FnvHasher::default();
    hasher.write(whole);
    let harmless = readable.chars().take(LONGEST_READABLE).map(|character| {
        if character.is_alphanumeric() {
            character
        } else {
            '-'
        }
    });
    format!("{}_{:016x}", String::from_iter(harmless), hasher.finish())
}

/// A level's id as it is, if that is a name of its own everywhere.
pub fn name_of_id(id: &str) -> String {
    let is_plain = |character: char| matches!(character, 'a'..='z' | '0'..='9' | '-');
    if (1..=LONGEST_READABLE).contains(&id.len())
        && id.chars().all(is_plain)
        && !is_a_windows_device(id)
    {
        id.into()
    } else {
        unique_name(id, id.as_bytes())
    }
}

fn is_a_windows_device(name: &str) -> bool {
    ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&name.trim_end_matches(|character: char| character.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_id_gets_a_harmless_name_of_its_own() {
        let long = "a".repeat(40);
        let ids = [
            "pond",
            "Pond",
            "../pond",
            "---pond",
            "",
            "nul",
            &long,
            &format!("{long}1"),
            &format!("{long}2"),
            &"🍬".repeat(900),
        ];
        let names = ids.map(name_of_id);
        assert_eq!(names[0], "pond");
        assert_eq!(
            names
                .iter()
                .map(|name| name.to_lowercase())
                .collect::<BTreeSet<_>>()
                .len(),
            ids.len()
        );
        assert!(
            names
                .iter()
                .all(|name| name.len() < 200 && !name.contains(['/', '\\', '.']) && name != "nul")
        );
    }

    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(unique_name("a b", b"a"), "a-b_af63dc4c8601ec8c");
    }
}
