//! Changing a designer's file without disturbing the rest of it.

use ron2::ast::{Expr, StructField};

use super::{
    FIELDS,
    reader::{Span, name_span, span, struct_fields},
    syntax,
};

fn with_fields<T>(
    source: &str,
    work: impl FnOnce(&Expr, &[StructField]) -> Option<T>,
) -> Option<T> {
    let root = syntax::parse(source).ok()??;
    work(&root, struct_fields(&root)?)
}

fn find<'e, 's>(fields: &'e [StructField<'s>], name: &str) -> Option<&'e StructField<'s>> {
    fields
        .iter()
        .find(|field| field.name.name.eq_ignore_ascii_case(name))
}

/// The values of these fields, as they are typed; empty for one that is not there.
pub fn field_texts<'s, const N: usize>(source: &'s str, names: [&str; N]) -> [&'s str; N] {
    let text = |fields: &[StructField], name| {
        find(fields, name).and_then(|field| source.get(span(&field.value)))
    };
    with_fields(source, |_, fields| {
        Some(names.map(|name| text(fields, name).unwrap_or_default()))
    })
    .unwrap_or([""; N])
}

/// The text with one field set, added or, with no value, removed. `None` if it is not well-formed RON before or after,
/// or if `value` is more than one value. Comments inside an old value move to just above the field.
pub fn set_field(source: &str, name: &str, value: Option<&str>) -> Option<String> {
    let value = value.map(|value| value.replace("\r\n", "\n").replace('\n', newline(source)));
    let changed = with_fields(source, |root, fields| {
        Some(match (find(fields, name), &value) {
            (Some(field), Some(value)) => replace_value(source, field, value),
            (Some(field), None) => {
                let comma = field
                    .comma
                    .as_ref()
                    .map(|comma| comma.start_offset..comma.end_offset);
                remove_item(
                    source,
                    name_span(field).start..span(&field.value).end,
                    comma,
                )
            }
            (None, Some(value)) => add_field(source, root, fields, name, value),
            (None, None) => source.to_owned(),
        })
    })?;
    let written = with_fields(&changed, |_, fields| {
        Some(find(fields, name).map(|field| span(&field.value)))
    })?;
    (written.map(|place| &changed[place]) == value.as_deref()).then_some(changed)
}

fn newline(source: &str) -> &'static str {
    if source.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    }
}

/// The end of the line before `start` and the indent after it, if `start` is the first thing on its line.
fn break_before(source: &str, start: usize) -> Option<Span> {
    let before = source[..start]
        .trim_end_matches([' ', '\t'])
        .strip_suffix('\n')?;
    Some(before.strip_suffix('\r').unwrap_or(before).len()..start)
}

/// What divides the thing at `start` from the one before it: a new line and its indent, or else a space.
fn gap_before(source: &str, start: usize) -> &str {
    break_before(source, start).map_or(" ", |gap| &source[gap])
}

/// The comments in `old` that `new` lacks, each on a line of its own, to stand before `start`.
fn rescued_comments(source: &str, start: usize, old: Span, new: &str) -> String {
    let gap = break_before(source, start).map_or(newline(source), |gap| &source[gap]);
    let lost = comments(&source[old])
        .into_iter()
        .filter(|comment| !new.contains(comment));
    lost.map(|comment| format!("{comment}{gap}")).collect()
}

fn replace_value(source: &str, field: &StructField, value: &str) -> String {
    let (start, old) = (name_span(field).start, span(&field.value));
    let kept = rescued_comments(source, start, old.clone(), value);
    [
        &source[..start],
        &kept,
        &source[start..old.start],
        value,
        &source[old.end..],
    ]
    .concat()
}

/// Removes a field or an entry and its comma, and its line if nothing else is on that.
fn remove_item(source: &str, item: Span, comma: Option<Span>) -> String {
    let kept = rescued_comments(source, item.start, item.clone(), "");
    let comma = comma.unwrap_or(item.end..item.end);
    let rest = [&source[item.end..comma.start], &source[comma.end..]].concat();
    let ends_line = rest
        .trim_start_matches([' ', '\t'])
        .starts_with(['\r', '\n']);
    let start = match break_before(source, item.start) {
        Some(gap) if ends_line && kept.is_empty() => gap.start,
        _ => item.start,
    };
    [&source[..start], &kept, &rest].concat()
}

/// A new field takes the place that a tidy file has it in.
fn add_field(source: &str, root: &Expr, fields: &[StructField], name: &str, value: &str) -> String {
    let rank = |name: &str| {
        FIELDS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
    };
    let next = fields
        .iter()
        .find(|field| rank(&field.name.name) > rank(name));
    let (place, addition) = match (next, fields.last()) {
        (Some(next), _) => {
            let start = name_span(next).start;
            (
                start,
                format!("{name}: {value},{}", gap_before(source, start)),
            )
        }
        (None, Some(last)) => (
            span(&last.value).end,
            format!(
                ",{}{name}: {value}",
                gap_before(source, name_span(last).start)
            ),
        ),
        (None, None) => (span(root).end - 1, format!("{name}: {value}")),
    };
    [&source[..place], &addition, &source[place..]].concat()
}

/// The text with one more entry in its `legend`. The others stay as they were typed.
pub(super) fn add_to_legend(source: &str, entry: &str) -> Option<String> {
    let place = with_fields(source, |_, fields| {
        match find(fields, "legend").map(|field| &field.value) {
            Some(Expr::Map(map)) => Some(
                map.entries
                    .last()
                    .map(|last| (span(&last.key), span(&last.value), last.comma.is_some())),
            ),
            Some(_) => None,
            None => Some(None),
        }
    })?;
    let Some((key, value, has_comma)) = place else {
        return set_field(
            source,
            "legend",
            Some(&format!("{{\n        {entry},\n    }}")),
        );
    };
    let gap = gap_before(source, key.start);
    // A comment at the end of the last entry's line stays beside that entry.
    let rest_of_line = source[value.end..].lines().next().unwrap_or_default();
    let after_comma = rest_of_line
        .trim_start()
        .trim_start_matches(',')
        .trim_start();
    if has_comma
        && rest_of_line.trim_start().starts_with(',')
        && after_comma.starts_with("//")
        && gap != " "
    {
        let line_end = value.end + rest_of_line.len();
        return Some([&source[..line_end], gap, entry, ",", &source[line_end..]].concat());
    }
    Some([&source[..value.end], ",", gap, entry, &source[value.end..]].concat())
}

/// The text without this character's entry in its `legend`, and without the `legend` if that was the last.
pub(super) fn remove_from_legend(source: &str, character: char) -> Option<String> {
    with_fields(source, |_, fields| {
        let Expr::Map(map) = &find(fields, "legend")?.value else {
            return None;
        };
        let entry = map
            .entries
            .iter()
            .find(|entry| matches!(&entry.key, Expr::Char(key) if key.value == character))?;
        if map.entries.len() == 1 {
            return set_field(source, "legend", None);
        }
        let comma = entry
            .comma
            .as_ref()
            .map(|comma| comma.start_offset..comma.end_offset);
        if let (None, [.., before, _]) = (&comma, &map.entries[..])
            && comments(&source[span(&before.value).end..span(&entry.value).end]).is_empty()
        {
            // The last entry has no comma of its own, and takes the one before it along.
            return Some(
                [
                    &source[..span(&before.value).end],
                    &source[span(&entry.value).end..],
                ]
                .concat(),
            );
        }
        Some(remove_item(
            source,
            span(&entry.key).start..span(&entry.value).end,
            comma,
        ))
    })
}

/// The text with the numbers in a list field replaced, in order. `None` leaves a number as it is.
pub(crate) fn set_figures(source: &str, name: &str, figures: &[Option<i64>]) -> Option<String> {
    let places: Vec<Option<Span>> =
        with_fields(source, |_, fields| match &find(fields, name)?.value {
            Expr::Seq(list) => Some(
                list.items
                    .iter()
                    .map(|item| last_number(&item.expr))
                    .collect(),
            ),
            Expr::Tuple(tuple) => Some(
                tuple
                    .elements
                    .iter()
                    .map(|element| last_number(&element.expr))
                    .collect(),
            ),
            _ => None,
        })?;
    let mut text = source.to_owned();
    for (place, figure) in places.into_iter().zip(figures).rev() {
        if let Some((place, figure)) = place.zip(*figure) {
            text.replace_range(place, &figure.to_string());
        }
    }
    Some(text)
}

fn last_number(expr: &Expr) -> Option<Span> {
    match expr {
        Expr::Number(_) => Some(span(expr)),
        _ => last_number(super::reader::call(expr)?.1.last()?),
    }
}

/// The comments in a stretch of RON.
fn comments(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(start) = text.find(['/', '"', '\'']) {
        text = &text[start..];
        let length = if text.starts_with("//") {
            text.find(['\r', '\n']).unwrap_or(text.len())
        } else if text.starts_with("/*") {
            text.find("*/").map_or(text.len(), |end| end + 2)
        } else {
            let mut escaped = false;
            let closes = |character: char| {
                let closes = !escaped && text.starts_with(character);
                escaped = !escaped && character == '\\';
                closes
            };
            text[1..].find(closes).map_or(text.len(), |end| end + 2)
        };
        if text.starts_with('/') {
            found.push(&text[..length]);
        }
        text = &text[length..];
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str = "// Mine.\n(\n    moves: 9, // for now\n    goals: [Clear(Ice), Collect(Red, /* ! */ 5)],\n    board: [\n        \"/./\", // top\n    ],\n)\n";

    #[test]
    fn only_the_value_changes() {
        assert_eq!(
            set_field(LEVEL, "moves", Some("21")).unwrap(),
            LEVEL.replace('9', "21")
        );
        assert_eq!(
            set_figures(LEVEL, "goals", &[None, Some(77)]).unwrap(),
            LEVEL.replace('5', "77")
        );
    }

    #[test]
    fn a_new_field_takes_its_usual_place_and_leaves_without_trace() {
        for source in [LEVEL.to_owned(), LEVEL.replace('\n', "\r\n")] {
            let added = set_field(&source, "stars", Some("[1, 2]")).unwrap();
            assert_eq!(
                added.replace('\r', ""),
                LEVEL.replace("    board", "    stars: [1, 2],\n    board")
            );
            assert_eq!(set_field(&added, "stars", None).unwrap(), source);
        }
        assert_eq!(
            set_field("(moves: 1)", "size", Some("(3, 3)")).unwrap(),
            "(moves: 1, size: (3, 3))"
        );
    }

    #[test]
    fn comments_in_a_replaced_value_are_kept() {
        let changed = set_field(LEVEL, "board", Some("[\"...\"]")).unwrap();
        assert!(
            changed.ends_with("    // top\n    board: [\"...\"],\n)\n"),
            "{changed}"
        );
    }

    #[test]
    fn a_value_that_breaks_the_file_is_refused() {
        for value in ["[1,", "9, seconds: 3", "9 // soon"] {
            assert_eq!(set_field("(moves: 1,\n)", "moves", Some(value)), None);
        }
    }

    #[test]
    fn a_bare_line_feed_among_windows_line_ends_is_a_line_end() {
        let source = "(\r\n    moves: 9, // 草原\n    size: (8, 8),\r\n)\r\n";
        assert_eq!(
            set_field(source, "size", None).unwrap(),
            "(\r\n    moves: 9, // 草原\r\n)\r\n"
        );
    }

    #[test]
    fn a_legend_entry_comes_and_goes_without_touching_the_others() {
        let source = "(\n    legend: {\n        'j': [ jelly(1) ], // wobbly\n    },\n)";
        let added = add_to_legend(source, "'l': [Lock]").unwrap();
        assert_eq!(
            added,
            source.replace("wobbly", "wobbly\n        'l': [Lock],")
        );
        assert_eq!(remove_from_legend(&added, 'l').unwrap(), source);
        assert_eq!(
            add_to_legend("(legend: {'j': []})", "'l': [Lock]").unwrap(),
            "(legend: {'j': [], 'l': [Lock]})"
        );
    }
}
