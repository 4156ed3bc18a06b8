//! Turns a user's text into a name that is safe for an entry, and so for a file.

use std::hash::Hasher;

use fnv::FnvHasher;

const LONGEST_READABLE: usize = 40;

/// A name that no other text gets, on any file system: what is readable of the text, and a hash of
/// all of it.
pub fn unique_name(readable: &str, whole: &[u8]) -> String {
    // FNV is fixed by its specification, so the names are the same in every release.
    let mut hasher = FnvHasher::default();
    hasher.write(whole);
    let start: String = readable.chars().take(LONGEST_READABLE).collect();
    let harmless = start.replace(|character: char| !character.is_alphanumeric(), "-");
    format!("{harmless}_{:016x}", hasher.finish())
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

/// Windows takes a file called `nul.json` or `com1.json` for a device.
fn is_a_windows_device(name: &str) -> bool {
    let without_number = name.trim_end_matches(|character: char| character.is_ascii_digit());
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&without_number)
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
        let ignoring_case: BTreeSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
        assert_eq!(ignoring_case.len(), ids.len());
        for name in names {
            assert!(name.len() < 200, "{name}");
            assert!(!name.contains(['/', '\\', '.']), "{name}");
            assert_ne!(name, "nul");
        }
    }

    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(unique_name("a b", b"a"), "a-b_af63dc4c8601ec8c");
    }
}
