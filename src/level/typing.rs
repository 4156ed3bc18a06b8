//! What a keyboard or a word processor put in the place of RON's own characters.

use super::{Diagnostic, reader::Span};

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
const PLAIN_PUNCTUATION: &str =
    "use plain punctuation: switch the keyboard to English, or turn off smart quotes";

/// Given each token's text and place in a file that does not parse, names the likely causes.
pub fn typing_faults<'s>(tokens: impl Iterator<Item = (&'s str, Span)>) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut tokens = tokens.peekable();
    while let Some((token, place)) = tokens.next() {
        let Some(first) = token.chars().next() else {
            continue;
        };
        let is_well_followed = tokens
            .peek()
            .is_some_and(|(next, _)| next.len() == 1 && ",:)]}".contains(next));
        if first == '"' && !is_well_followed {
            if let Some(fault) = unclosed_text(token, place) {
                // From here on, what is inside quotes looks to be outside, and the other way round.
                faults.push(fault);
                break;
            }
        } else if let Some((message, help)) = misplaced(first) {
            let mut fault = Diagnostic::error(Some(place), message);
            fault.help(help);
            faults.push(fault);
            if CURLY_QUOTES.contains(&first) {
                break;
            }
        }
    }
    faults
}

/// A text that ran on past the place where it was meant to end.
fn unclosed_text(text: &str, place: Span) -> Option<Diagnostic> {
    let line = text.lines().next()?;
    // Curly quotes that come in pairs are part of the text.
    if line.len() > 1 && line.ends_with('"') && line.matches(CURLY_QUOTES).count() % 2 == 0 {
        return None;
    }
    let Some((offset, quote)) = line.rmatch_indices(CURLY_QUOTES).next() else {
        return Some(Diagnostic::error(
            Some(place),
            "this text has no closing `\"`",
        ));
    };
    let start = place.start + offset;
    let message = format!("this text ends with the curly quote `{quote}`, not with `\"`");
    let mut fault = Diagnostic::error(Some(start..start + quote.len()), message);
    fault.help(PLAIN_PUNCTUATION);
    Some(fault)
}

/// The message and the help for a character that has no place outside quotes.
fn misplaced(character: char) -> Option<(String, &'static str)> {
    let code = u32::from(character);
    let plain = match character {
        '%' | '％' => {
            return Some((
                "a number takes no `%` sign".into(),
                "write a share as a fraction: 0.6 for 60%",
            ));
        }
        '“' | '”' => {
            return Some((
                format!("`{character}` is a curly quote, not `\"`"),
                PLAIN_PUNCTUATION,
            ));
        }
        '‘' | '’' => {
            return Some((
                format!("`{character}` is a curly quote, not `'`"),
                PLAIN_PUNCTUATION,
            ));
        }
        '\u{3000}' => {
            return Some((
                "this is a full-width space (U+3000)".into(),
                "retype it as a plain space",
            ));
        }
        _ if character.is_whitespace()
            || matches!(character, '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}') =>
        {
            return Some((
                format!("this is a special space (U+{code:04X})"),
                "retype it as a plain space",
            ));
        }
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(code - u32::from('！') + u32::from('!'))?,
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '「' | '」' => '"',
        '−' | '–' | '—' => {
            return Some((
                format!("`{character}` is a dash, not `-`"),
                PLAIN_PUNCTUATION,
            ));
        }
        _ => return None,
    };
    Some((
        format!("`{character}` is a full-width character, not `{plain}`"),
        PLAIN_PUNCTUATION,
    ))
}
