//! Explains a syntax error by what a keyboard or a word processor put in the place of RON's own
//! characters: curly quotes, full-width punctuation and special spaces.

use super::diagnostic::{Diagnostic, Span};

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
/// The tokens that may come after a text.
const AFTER_A_TEXT: [&str; 5] = [",", ":", ")", "]", "}"];
const USE_PLAIN_PUNCTUATION: &str =
    "use plain punctuation: switch the keyboard to English, or turn off smart quotes";
const USE_PLAIN_SPACE: &str = "retype it as a plain space";

/// The likely causes of a file's failing to parse, given the text and the span of each token.
///
/// The search stops at a faulty quote. After one, what is inside quotes looks to be outside, and
/// the other way round.
pub(super) fn typing_faults<'s>(tokens: impl Iterator<Item = (&'s str, Span)>) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut tokens = tokens.peekable();
    while let Some((token, span)) = tokens.next() {
        let Some(first) = token.chars().next() else {
            continue;
        };
        let next = tokens.peek();
        let is_well_followed = next.is_some_and(|(next, _)| AFTER_A_TEXT.contains(next));
        if first == '"' && !is_well_followed {
            if let Some(fault) = unclosed_text(token, span) {
                faults.push(fault);
                break;
            }
        } else if let Some((message, help)) = mistyped(first) {
            let mut fault = Diagnostic::error(Some(span), message);
            fault.help(help);
            faults.push(fault);
            if CURLY_QUOTES.contains(&first) {
                break;
            }
        }
    }
    faults
}

/// The error for a text that ran on past the place where it was meant to end.
fn unclosed_text(text: &str, span: Span) -> Option<Diagnostic> {
    let line = text.lines().next()?;
    let is_closed = line.len() > 1 && line.ends_with('"');
    // Curly quotes that come in pairs are part of the text.
    if is_closed && line.matches(CURLY_QUOTES).count() % 2 == 0 {
        return None;
    }
    let Some((offset, quote)) = line.rmatch_indices(CURLY_QUOTES).next() else {
        let message = "this text has no closing `\"`";
        return Some(Diagnostic::error(Some(span), message));
    };
    let start = span.start + offset;
    let message = format!("this text ends with the curly quote `{quote}`, not with `\"`");
    let mut fault = Diagnostic::error(Some(start..start + quote.len()), message);
    fault.help(USE_PLAIN_PUNCTUATION);
    Some(fault)
}

/// The message and the help for a character that has no place outside quotes.
fn mistyped(character: char) -> Option<(String, &'static str)> {
    if matches!(character, '%' | '％') {
        let help = "write a share as a fraction: 0.6 for 60%";
        return Some(("a number takes no `%` sign".into(), help));
    }
    if character == '\u{3000}' {
        let message = "this is a full-width space (U+3000)";
        return Some((message.into(), USE_PLAIN_SPACE));
    }
    if character.is_whitespace() || is_zero_width(character) {
        let message = format!("this is a special space (U+{:04X})", u32::from(character));
        return Some((message, USE_PLAIN_SPACE));
    }
    let (what, plain) = match character {
        '“' | '”' => ("a curly quote", '"'),
        '‘' | '’' => ("a curly quote", '\''),
        '−' | '–' | '—' => ("a dash", '-'),
        _ => ("a full-width character", ascii_form(character)?),
    };
    let message = format!("`{character}` is {what}, not `{plain}`");
    Some((message, USE_PLAIN_PUNCTUATION))
}

fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}')
}

/// The ASCII character in whose place a Chinese or Japanese keyboard types this one.
fn ascii_form(character: char) -> Option<char> {
    match character {
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        '「' | '」' => Some('"'),
        _ => None,
    }
}
