//! Rescues what it can from a save that is still JSON, but holds values that cannot be read.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::game::player::Profile;

/// How far down a profile is taken apart: to its levels, to one of them, and to that one's stars.
const DEPTH: u32 = 3;

pub fn salvage(text: &str) -> Option<Profile> {
    let file: Value = serde_json::from_str(text).ok()?;
    let is_a_profile = |value: Value| Profile::deserialize(value).is_ok();
    let readable = readable_part(file.get("profile")?, DEPTH, &is_a_profile)?;
    Profile::deserialize(readable).ok()
}

/// `value`, less whatever in it keeps `is_readable` from accepting it.
///
/// Each entry is tried alone in its parent. A profile's fields have defaults, so one that holds
/// nothing but that entry is readable if the entry is.
fn readable_part(value: &Value, depth: u32, is_readable: &dyn Fn(Value) -> bool) -> Option<Value> {
    if is_readable(value.clone()) {
        return Some(value.clone());
    }
    if depth == 0 {
        return None;
    }
    let rest = match value {
        Value::Object(entries) => {
            let mut kept = Map::new();
            for (key, entry) in entries {
                let is_readable_alone = |entry: Value| is_readable(json!({ key: entry }));
                if let Some(part) = readable_part(entry, depth - 1, &is_readable_alone) {
                    kept.insert(key.clone(), part);
                }
            }
            Value::Object(kept)
        }
        Value::Array(items) => {
            let is_readable_alone = |item: Value| is_readable(json!([item]));
            items
                .iter()
                .filter_map(|item| readable_part(item, depth - 1, &is_readable_alone))
                .collect()
        }
        _ => return None,
    };
    is_readable(rest.clone()).then_some(rest)
}
