//! Changes one part of a designer's file, and leaves the rest of the text as it was typed.
//!
//! RON's writers lose comments and layout, so every change here replaces a span of the text.

use ron2::ast::{Expr, StructField};

use super::{
    diagnostic::Span,
    fields::FIELDS,
    reader::{items, name_span, span, struct_fields, variant},
    syntax,
};

/// The values of these fields as they are typed. A value is empty if its field is not there, or if
/// the text is not well-formed RON.
pub fn field_texts<'s, const N: usize>(source: &'s str, names: [&str; N]) -> [&'s str; N] {
    let Some(root) = parse_record(source) else {
        return [""; N];
    };
    names.map(|name| value_text(source, &root, name).unwrap_or_default())
}

/// A level's text with one field set, added or, with no value, removed. Comments inside an old
/// value move to just above the field.
///
/// It gives `None` if the text is not well-formed RON before or after the change, or if `value` is
/// more than one value. It does not check that the result is a good level.
///
/// ```
/// use sugarfall::level::set_field;
///
/// let source = "(moves: 20, /* roomy */ size: (9, 9))";
/// let changed = set_field(source, "moves", Some("15"));
/// assert_eq!(changed.as_deref(), Some("(moves: 15, /* roomy */ size: (9, 9))"));
/// assert_eq!(set_field(source, "moves", Some("[15")), None);
/// ```
pub fn set_field(source: &str, name: &str, value: Option<&str>) -> Option<String> {
    let value = value.map(|value| value.replace("\r\n", "\n").replace('\n', newline(source)));
    let root = parse_record(source)?;
    let changed = match (find_field(&root, name), &value) {
        (Some(field), Some(value)) => replace_value(source, field, value),
        (Some(field), None) => remove_field(source, field),
        (None, Some(value)) => add_field(source, &root, name, value),
        (None, None) => source.to_owned(),
    };
    // Reading it back catches a value that spills out of its field, such as `9, seconds: 3`.
    let written = value_text(&changed, &parse_record(&changed)?, name);
    if written != value.as_deref() {
        return None;
    }
    Some(changed)
}

/// The text with the last number of each item in a list field replaced, in order. `None` leaves a
/// number as it is.
pub(crate) fn set_figures(source: &str, name: &str, figures: &[Option<i64>]) -> Option<String> {
    let root = parse_record(source)?;
    let items = items(&find_field(&root, name)?.value)?;
    let mut text = source.to_owned();
    // Going backwards keeps the spans that are still to be replaced true.
    for (item, figure) in items.into_iter().zip(figures).rev() {
        if let Some(figure) = figure
            && let Some(number) = last_number(item)
        {
            text.replace_range(number, &figure.to_string());
        }
    }
    Some(text)
}

/// The text with one more entry in its `legend`. The others stay as they were typed.
pub(super) fn add_to_legend(source: &str, entry: &str) -> Option<String> {
    let root = parse_record(source)?;
    let last = match find_field(&root, "legend").map(|field| &field.value) {
        Some(Expr::Map(map)) => map.entries.last(),
        Some(_) => return None,
        None => None,
    };
    let Some(last) = last else {
        let legend = format!("{{\n        {entry},\n    }}");
        return set_field(source, "legend", Some(&legend));
    };
    let last_start = span(&last.key).start;
    let last_end = span(&last.value).end;
    let gap = gap_before(source, last_start);

    // A comment at the end of the last entry's line stays beside that entry.
    let rest_of_line = source[last_end..].lines().next().unwrap_or_default();
    let has_own_line = line_break_before(source, last_start).is_some();
    if has_own_line && is_comma_and_comment(rest_of_line) {
        let line_end = last_end + rest_of_line.len();
        return Some(inserted(source, line_end, &format!("{gap}{entry},")));
    }
    Some(inserted(source, last_end, &format!(",{gap}{entry}")))
}

/// The text without this character's entry in its `legend`, and without the `legend` if that was
/// its only entry.
pub(super) fn remove_from_legend(source: &str, character: char) -> Option<String> {
    let root = parse_record(source)?;
    let Expr::Map(map) = &find_field(&root, "legend")?.value else {
        return None;
    };
    let entry = map
        .entries
        .iter()
        .find(|entry| matches!(&entry.key, Expr::Char(key) if key.value == character))?;
    let [.., last_but_one, _] = &map.entries[..] else {
        return set_field(source, "legend", None);
    };
    let entry_span = span(&entry.key).start..span(&entry.value).end;
    if let Some(comma) = &entry.comma {
        let comma = comma.start_offset..comma.end_offset;
        return Some(remove_item(source, entry_span, Some(comma)));
    }
    // Only the last entry can lack a comma, and it takes the comma before it along.
    let with_comma_before = span(&last_but_one.value).end..entry_span.end;
    if comments(&source[with_comma_before.clone()]).is_empty() {
        return Some(replaced(source, with_comma_before, ""));
    }
    Some(remove_item(source, entry_span, None))
}

/// The text's one value, if it is well-formed and has fields.
fn parse_record(source: &str) -> Option<Expr<'_>> {
    match syntax::parse(source) {
        Ok(Some(root)) if struct_fields(&root).is_some() => Some(root),
        _ => None,
    }
}

fn find_field<'e, 's>(root: &'e Expr<'s>, name: &str) -> Option<&'e StructField<'s>> {
    struct_fields(root)?
        .iter()
        .find(|field| field.name.name.eq_ignore_ascii_case(name))
}

fn value_text<'s>(source: &'s str, root: &Expr, name: &str) -> Option<&'s str> {
    source.get(span(&find_field(root, name)?.value))
}

/// The span of `5` in `5` or in `Collect(Red, 5)`.
fn last_number(expr: &Expr) -> Option<Span> {
    if let Expr::Number(_) = expr {
        return Some(span(expr));
    }
    let (_, arguments) = variant(expr)?;
    last_number(arguments.last()?)
}

fn replace_value(source: &str, field: &StructField, value: &str) -> String {
    let field_start = name_span(field).start;
    let old_value = span(&field.value);
    let kept = rescued_comments(source, field_start, old_value.clone(), value);
    inserted(&replaced(source, old_value, value), field_start, &kept)
}

fn remove_field(source: &str, field: &StructField) -> String {
    let whole_field = name_span(field).start..span(&field.value).end;
    let comma = field.comma.as_ref();
    let comma = comma.map(|comma| comma.start_offset..comma.end_offset);
    remove_item(source, whole_field, comma)
}

/// Removes a field or an entry and its comma, and its line if nothing else is on that.
fn remove_item(source: &str, item: Span, comma: Option<Span>) -> String {
    let kept = rescued_comments(source, item.start, item.clone(), "");
    let comma = comma.unwrap_or(item.end..item.end);
    let rest = [&source[item.end..comma.start], &source[comma.end..]].concat();
    let ends_line = rest
        .trim_start_matches([' ', '\t'])
        .starts_with(['\r', '\n']);
    let start = match line_break_before(source, item.start) {
        Some(line_break) if ends_line && kept.is_empty() => line_break.start,
        _ => item.start,
    };
    [&source[..start], &kept, &rest].concat()
}

/// Adds a field at the place that a tidy file has it in.
fn add_field(source: &str, root: &Expr, name: &str, value: &str) -> String {
    let fields = struct_fields(root).unwrap_or_default();
    let rank = tidy_rank(name);
    if let Some(next) = fields
        .iter()
        .find(|field| tidy_rank(&field.name.name) > rank)
    {
        let start = name_span(next).start;
        let gap = gap_before(source, start);
        return inserted(source, start, &format!("{name}: {value},{gap}"));
    }
    if let Some(last) = fields.last() {
        let gap = gap_before(source, name_span(last).start);
        let end = span(&last.value).end;
        return inserted(source, end, &format!(",{gap}{name}: {value}"));
    }
    let closing_bracket = span(root).end - 1;
    inserted(source, closing_bracket, &format!("{name}: {value}"))
}

fn tidy_rank(name: &str) -> Option<usize> {
    FIELDS
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
}

fn replaced(source: &str, old: Span, new: &str) -> String {
    [&source[..old.start], new, &source[old.end..]].concat()
}

fn inserted(source: &str, offset: usize, addition: &str) -> String {
    replaced(source, offset..offset, addition)
}

/// The line ending that the text uses.
fn newline(source: &str) -> &'static str {
    if source.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    }
}

/// The line ending and the indent before `start`, if `start` is the first thing on its line.
fn line_break_before(source: &str, start: usize) -> Option<Span> {
    let before = source[..start]
        .trim_end_matches([' ', '\t'])
        .strip_suffix('\n')?;
    let before = before.strip_suffix('\r').unwrap_or(before);
    Some(before.len()..start)
}

/// What divides the item at `start` from the one before it: a line break, or else a space.
fn gap_before(source: &str, start: usize) -> &str {
    line_break_before(source, start).map_or(" ", |gap| &source[gap])
}

fn is_comma_and_comment(rest_of_line: &str) -> bool {
    let after_comma = rest_of_line.trim_start().strip_prefix(',');
    after_comma.is_some_and(|rest| rest.trim_start().starts_with("//"))
}

/// The comments in `old` that `new` lacks, each on a line of its own, to stand before `start`.
fn rescued_comments(source: &str, start: usize, old: Span, new: &str) -> String {
    let line_break = line_break_before(source, start).map_or(newline(source), |gap| &source[gap]);
    let mut rescued = String::new();
    for comment in comments(&source[old]) {
        if !new.contains(comment) {
            rescued += comment;
            rescued += line_break;
        }
    }
    rescued
}

/// The comments in a stretch of well-formed RON. Slashes inside quotes are not comments.
fn comments(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(start) = text.find(['/', '"', '\'']) {
        text = &text[start..];
        let length = if text.starts_with("//") {
            text.find(['\r', '\n']).unwrap_or(text.len())
        } else if text.starts_with("/*") {
            text.find("*/").map_or(text.len(), |end| end + "*/".len())
        } else {
            quoted_length(text)
        };
        if text.starts_with('/') {
            found.push(&text[..length]);
        }
        text = &text[length..];
    }
    found
}

/// The length, with both quotes, of the text or the character that `text` starts with.
fn quoted_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (offset, character) in text.char_indices().skip(1) {
        if !is_escaped && text.starts_with(character) {
            return offset + 1;
        }
        is_escaped = !is_escaped && character == '\\';
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str = r#"// Mine.
(
    moves: 9, // for now
    goals: [Clear(Ice), Collect(Red, /* ! */ 5)],
    board: [
        "/./", // top
    ],
)
"#;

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
