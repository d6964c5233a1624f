//! Parsers for the text of one cell. Times are in microseconds.

mod duration;
mod number;
mod timestamp;
mod unit;

pub use duration::{TRUNCATED_TIME, is_minutes_and_seconds, parse_duration};
pub use number::{DecimalMark, parse_integer, parse_number, parse_number_with_any_mark, split_list, split_unit};
pub use timestamp::{DateOrder, Timestamp};
pub use unit::{EPOCH_MICROS, SPREADSHEET_DATE_SERIALS, Unit};

use crate::text::contains_ignore_case;

/// Why a cell is invalid, as the predicate of a sentence whose subject is the cell: "is negative".
pub type CellError = &'static str;

const NULL_MARKERS: [&str; 11] = ["-", "–", "—", "null", "none", "nil", "n/a", "na", "nat", r"\n", ""];

/// Whether `cell` is empty or holds a marker for a missing value, such as `NULL`.
pub fn is_blank(cell: &str) -> bool {
    // The first two conditions keep the list search out of the loop over a log's cells.
    cell.len() <= 4 && !cell.starts_with(|c: char| c.is_ascii_digit()) && contains_ignore_case(&NULL_MARKERS, cell)
}

/// Whether `cell` looks like a number, a duration or a timestamp.
pub fn is_value(cell: &str) -> bool {
    if !cell.contains(|c: char| c.is_ascii_digit()) || cell.ends_with(',') {
        return false;
    }
    cell.chars().all(|c| c.is_ascii_digit() || ".,:+- ".contains(c))
        || parse_number_with_any_mark(cell).is_some()
        || is_duration(cell)
        || Timestamp::parse(cell).is_some()
}

/// Whether `cell` is a duration under some choice of unit and decimal mark.
pub fn is_duration(cell: &str) -> bool {
    [DecimalMark::Point, DecimalMark::Comma].into_iter().any(|decimal_mark| {
        [Unit::Minutes, Unit::Nanoseconds]
            .into_iter()
            .any(|unit| parse_duration(cell, Some(unit), decimal_mark).is_ok())
    })
}
