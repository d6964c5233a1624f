//! Detects, for a whole table, what one cell may leave ambiguous: the decimal mark, the date order and the time zone.

mod date_order;
mod time_zone;

pub use time_zone::{convert_to_utc, find_clock_change};

use super::cell::{self, DateOrder, DecimalMark};
use super::table::{Cell, Separator, Table};
use super::{Column, JobsOptions, Role};
use date_order::detect_date_order;
use jiff::tz::TimeZone;
use schedlab_engine::Problem;

pub struct LocaleFormat {
    pub decimal_mark: DecimalMark,
    /// `None` if the order does not affect the result.
    pub date_order: Option<DateOrder>,
    /// The zone of the timestamps that have no UTC offset.
    pub time_zone: Option<TimeZone>,
}

impl LocaleFormat {
    /// If the table is ambiguous, the problem's path is the option that resolves it.
    pub fn detect(
        table: &Table,
        columns: &[Column],
        options: &JobsOptions,
        notes: &mut Vec<String>,
    ) -> Result<Self, Problem> {
        let decimal_mark = match options.decimal_mark {
            Some(decimal_mark) => decimal_mark,
            None => detect_decimal_mark(table, columns, notes)?,
        };
        let date_order = match options.date_order {
            Some(date_order) => Some(date_order),
            None => detect_date_order(table, columns, options.time_zone.is_some(), notes)?,
        };
        let time_zone = options.time_zone.as_deref().map(time_zone::load_time_zone).transpose()?;
        Ok(Self { decimal_mark, date_order, time_zone })
    }
}

/// A number such as `1.234`, which is valid with either decimal mark.
struct AmbiguousNumber<'a> {
    line_number: usize,
    text: &'a str,
    value_with_point: f64,
    value_with_comma: f64,
}

fn detect_decimal_mark(table: &Table, columns: &[Column], notes: &mut Vec<String>) -> Result<DecimalMark, Problem> {
    // The first ambiguous number with a comma, or else the first with a point.
    let mut example: Option<AmbiguousNumber> = None;
    let mut has_mixed_column = false;
    for column in columns.iter().filter(|column| column.holds_numbers() && !column.is_optional) {
        let mut has_integer = false;
        let mut has_ambiguous_number = false;
        for Cell { line_number, text } in table.iter_column(column.index) {
            if column.role == Role::Bursts && cell::split_list(text, DecimalMark::Point).nth(2).is_some() {
                continue;
            }
            let (text, _) = cell::split_unit(text);
            if !text.contains(['.', ',']) {
                has_integer = true;
                continue;
            }
            match (cell::parse_number(text, DecimalMark::Point), cell::parse_number(text, DecimalMark::Comma)) {
                (Some(_), None) => return Ok(DecimalMark::Point),
                (None, Some(_)) => return Ok(DecimalMark::Comma),
                (None, None) => {}
                (Some(value_with_point), Some(value_with_comma)) => {
                    has_ambiguous_number = true;
                    if example.as_ref().is_none_or(|example| text.contains(',') && !example.text.contains(',')) {
                        example = Some(AmbiguousNumber { line_number, text, value_with_point, value_with_comma });
                    }
                }
            }
        }
        has_mixed_column |= has_integer && has_ambiguous_number;
    }
    let Some(AmbiguousNumber { line_number, text, value_with_point, value_with_comma }) = example else {
        return Ok(DecimalMark::Point);
    };

    // In locales where a point groups thousands, spreadsheets save with semicolons, and small numbers have no point.
    let point_may_group = match table.separator {
        None | Some(Separator::Delimiter(b',')) => false,
        Some(Separator::Delimiter(b';')) => true,
        _ => has_mixed_column,
    };
    if text.contains(',') || point_may_group && !table.is_export() {
        let message = format!(
            "{text} on line {line_number} could be {value_with_point} or {value_with_comma}. Choose the decimal mark."
        );
        return Err(Problem::new("decimal_mark", message));
    }
    if table.separator.is_some_and(|separator| separator != Separator::Delimiter(b',')) {
        notes.push(format!("The point in {text} on line {line_number} was read as a decimal point."));
    }
    Ok(DecimalMark::Point)
}
