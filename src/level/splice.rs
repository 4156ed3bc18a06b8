//! Changing a designer's file without disturbing the rest of it.

use ron2::ast::{Expr, StructField, parse_document};

use super::{
    FIELDS,
    reader::{Span, name_span, span, struct_fields},
};

fn with_fields<T>(source: &str, work: impl FnOnce(&Expr, &[StructField]) -> Option<T>) -> Option<T> {
    let root = parse_document(source).ok()?.value?;
    work(&root, struct_fields(&root)?)
}

fn find<'e, 's>(fields: &'e [StructField<'s>], name: &str) -> Option<&'e StructField<'s>> {
    fields.iter().find(|field| field.name.name.eq_ignore_ascii_case(name))
}

/// The values of these fields, as they are typed; empty for one that is not there.
pub fn field_texts<'s, const N: usize>(source: &'s str, names: [&str; N]) -> [&'s str; N] {
    let text = |fields: &[StructField], name| find(fields, name).and_then(|field| source.get(span(&field.value)));
    with_fields(source, |_, fields| Some(names.map(|name| text(fields, name).unwrap_or_default()))).unwrap_or([""; N])
}

/// The text with one field set, added or, with no value, removed. `None` if it is not well-formed RON
/// before or after. Comments inside an old value move to just above the field.
pub fn set_field(source: &str, name: &str, value: Option<&str>) -> Option<String> {
    let newline = if source.contains("\r\n") { "\r\n" } else { "\n" };
    let value = value.map(|value| value.replace("\r\n", "\n").replace('\n', newline));
    let changed = with_fields(source, |root, fields| {
        let mut text = source.to_owned();
        let line_break = |before: usize| {
            let indent = &source[source[..before].rfind('\n').map_or(0, |at| at + 1)..before];
            if indent.trim().is_empty() && before > indent.len() { format!("{newline}{indent}") } else { " ".into() }
        };
        match (find(fields, name), &value) {
            (Some(field), _) => {
                let (start, old) = (name_span(field).start, span(&field.value));
                let kept = comments(&source[old.clone()])
                    .into_iter()
                    .filter(|comment| !value.as_ref().is_some_and(|value| value.contains(comment)));
                let gap = Some(line_break(start)).filter(|gap| gap != " ").unwrap_or(newline.into());
                let kept: String = kept.map(|comment| format!("{comment}{gap}")).collect();
                match &value {
                    Some(value) => text.replace_range(old, value),
                    None => {
                        let comma = field.comma.as_ref().map(|comma| comma.start_offset..comma.end_offset);
                        comma.into_iter().for_each(|comma| text.replace_range(comma, ""));
                        let rest = &text[old.end..];
                        let blank = if rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']) {
                            line_break(start).len()
                        } else {
                            0
                        };
                        text.replace_range(start..old.end, "");
                        text.replace_range(start - if kept.is_empty() && blank > 1 { blank } else { 0 }..start, &kept);
                        return Some(text);
                    }
                }
                text.insert_str(start, &kept);
            }
            (None, None) => {}
            (None, Some(value)) => {
                let rank = |name: &str| FIELDS.iter().position(|known| known.eq_ignore_ascii_case(name));
                match (fields.iter().find(|field| rank(&field.name.name) > rank(name)), fields.last()) {
                    (Some(next), _) => text.insert_str(
                        name_span(next).start,
                        &format!("{name}: {value},{}", line_break(name_span(next).start)),
                    ),
                    (None, Some(last)) => text.insert_str(
                        span(&last.value).end,
                        &format!(",{}{name}: {value}", line_break(name_span(last).start)),
                    ),
                    (None, None) => text.insert_str(span(root).end - 1, &format!("{name}: {value}")),
                }
            }
        }
        Some(text)
    })?;
    with_fields(&changed, |_, fields| (find(fields, name).is_some() == value.is_some()).then_some(()))?;
    Some(changed)
}

/// The text with the numbers in a list field replaced, in order. `None` leaves a number as it is.
pub(crate) fn set_figures(source: &str, name: &str, figures: &[Option<i64>]) -> Option<String> {
    let places: Vec<Option<Span>> = with_fields(source, |_, fields| match &find(fields, name)?.value {
        Expr::Seq(list) => Some(list.items.iter().map(|item| last_number(&item.expr)).collect()),
        Expr::Tuple(tuple) => Some(tuple.elements.iter().map(|element| last_number(&element.expr)).collect()),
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
        assert_eq!(set_field(LEVEL, "moves", Some("21")).unwrap(), LEVEL.replace('9', "21"));
        assert_eq!(set_figures(LEVEL, "goals", &[None, Some(77)]).unwrap(), LEVEL.replace('5', "77"));
    }

    #[test]
    fn a_new_field_takes_its_usual_place_and_leaves_without_trace() {
        for source in [LEVEL.to_owned(), LEVEL.replace('\n', "\r\n")] {
            let added = set_field(&source, "stars", Some("[1, 2]")).unwrap();
            assert_eq!(added.replace('\r', ""), LEVEL.replace("    board", "    stars: [1, 2],\n    board"));
            assert_eq!(set_field(&added, "stars", None).unwrap(), source);
        }
        assert_eq!(set_field("(moves: 1)", "size", Some("(3, 3)")).unwrap(), "(moves: 1, size: (3, 3))");
    }

    #[test]
    fn comments_in_a_replaced_value_are_kept() {
        let changed = set_field(LEVEL, "board", Some("[\"...\"]")).unwrap();
        assert!(changed.ends_with("    // top\n    board: [\"...\"],\n)\n"), "{changed}");
    }

    #[test]
    fn a_value_that_breaks_the_file_is_refused() {
        assert_eq!(set_field(LEVEL, "moves", Some("[1,")), None);
    }
}
