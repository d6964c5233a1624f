//! Checks on input text, and helpers for quoting it in messages. Every reader uses them.

use schedlab_engine::{Problem, limits};

const BYTE_ORDER_MARK: char = '\u{feff}';
const MAX_QUOTED_CHARS: usize = 60;

/// Returns `text` without its byte-order mark, or a problem if it is too large, empty or binary.
pub fn validate_input(text: &str) -> Result<&str, Problem> {
    let text = strip_byte_order_mark(text);
    if text.len() > limits::MAX_FILE_BYTES {
        Err(Problem::new("", "The file exceeds the limit of 50 MB. Import a part of it."))
    } else if text.trim().is_empty() {
        Err(Problem::new("", "The text is empty, so there is nothing to import."))
    } else if text.contains('\0') {
        Err(Problem::new("", "This is not UTF-8 text. Save it as UTF-8 (a workbook as \"CSV UTF-8\"), or paste it."))
    } else {
        Ok(text)
    }
}

pub fn strip_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

/// Shortens a user's text to a length that fits in a message or a label.
pub fn truncate_text(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The path of a problem on one line of the input: `line 3`.
pub fn format_line(line_number: usize) -> String {
    format!("line {line_number}")
}

/// `line 3`, `lines 3, 5, 8`, or the first few lines and a count of the rest.
pub fn format_lines(line_numbers: &[usize]) -> String {
    if let [line_number] = line_numbers {
        return format_line(*line_number);
    }
    let listed: Vec<String> = line_numbers.iter().take(limits::MAX_PROBLEMS).map(usize::to_string).collect();
    match line_numbers.len() - listed.len() {
        0 => format!("lines {}", listed.join(", ")),
        remaining_count => format!("lines {} and {remaining_count} more", listed.join(", ")),
    }
}

pub fn contains_ignore_case(words: &[&str], word: &str) -> bool {
    words.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The IANA spelling of a zone name in any letter case. An unknown name is returned as it is.
pub fn get_canonical_zone_name(name: &str) -> String {
    jiff::tz::TimeZone::get(name).ok().as_ref().and_then(|zone| zone.iana_name()).unwrap_or(name).into()
}
