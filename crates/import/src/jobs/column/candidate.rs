//! A column whose role and unit are being detected, and what its first cells show.

use super::{Column, Header, Role};
use crate::jobs::ColumnChoice;
use crate::jobs::cell::{self, DateOrder, DecimalMark, Timestamp, Unit};
use crate::jobs::table::Table;
use crate::text::truncate_text;

const REPORTED_CELL_COUNT: usize = 3;
const INSPECTED_CELL_COUNT: usize = 100;

pub struct Candidate<'a> {
    pub column: Column,
    pub header: Header,
    /// The first non-blank cells.
    pub cells: Vec<&'a str>,
    pub choice: ColumnChoice,
}

impl<'a> Candidate<'a> {
    /// One candidate, with [`Role::Ignore`], for each column that has a header or a cell.
    pub fn collect_all(table: &'a Table, choices: &[Option<ColumnChoice>]) -> Vec<Self> {
        let mut candidates = Vec::new();
        for index in 0..table.column_count() {
            let header_text = table.headers.get(index).map_or("", String::as_str);
            let header = Header::parse(header_text);
            // A column with a known header must not be dropped because its first rows are blank.
            let row_limit = if header.role().is_some() { usize::MAX } else { INSPECTED_CELL_COUNT };
            let cells = table.iter_rows().take(row_limit).map(|row| row.get_cell(index));
            let cells: Vec<&str> = cells.filter(|cell| !cell::is_blank(cell)).take(INSPECTED_CELL_COUNT).collect();
            if header_text.is_empty() && cells.is_empty() {
                continue;
            }

            let position = candidates.len();
            let column = Column {
                header: match header_text {
                    "" => format!("Column {}", position + 1),
                    text => truncate_text(text),
                },
                role: Role::Ignore,
                unit: None,
                samples: cells.iter().take(REPORTED_CELL_COUNT).map(|cell| truncate_text(cell)).collect(),
                is_guessed: false,
                index,
                is_optional: false,
                has_explicit_unit: false,
                has_log_header: header.is_log_arrival(),
            };
            let choice = choices.get(position).copied().flatten().unwrap_or_default();
            candidates.push(Candidate { column, header, cells, choice });
        }
        candidates
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.column.role == role
    }

    pub fn iter_numbers(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().copied().filter_map(cell::parse_number_with_any_mark)
    }

    pub fn has_numbers(&self) -> bool {
        self.iter_numbers().next().is_some()
    }

    /// Whether a cell is a list of three or more numbers.
    pub fn has_lists(&self) -> bool {
        self.cells.iter().any(|text| {
            let items: Vec<&str> = cell::split_list(text, DecimalMark::Point).collect();
            items.len() >= 3
                && items.iter().all(|item| item.parse::<f64>().is_ok())
                && cell::parse_number_with_any_mark(text).is_none()
        })
    }

    /// Whether the cells are Unix times, dates or times of day.
    pub fn has_timestamps(&self) -> bool {
        self.find_epoch_unit().is_some()
            || self.has_digit_timestamps()
            || !self.has_numbers() && self.cells.iter().any(|text| parse_unambiguous_timestamp(text).is_some())
    }

    /// Whether every cell is a date such as `20240131`, and no unit says that it is a number.
    pub fn has_digit_timestamps(&self) -> bool {
        let has_unit = self.header.unit.or(self.choice.unit).is_some();
        !has_unit && !self.cells.is_empty() && self.cells.iter().all(|text| Timestamp::parse_digits(text).is_some())
    }

    /// Whether a cell is a duration that carries its own unit, such as `1h 30m` or `1:30:00`.
    pub fn has_cells_with_units(&self) -> bool {
        let is_plain = |text: &str| cell::parse_number_with_any_mark(text).is_some();
        !self.has_lists() && self.cells.iter().any(|text| !is_plain(text) && cell::is_duration(text))
    }

    /// Whether the first cell is a timestamp that satisfies `predicate`.
    pub fn starts_with_timestamp(&self, predicate: fn(&Timestamp) -> bool) -> bool {
        let parse = if self.has_digit_timestamps() { Timestamp::parse_digits } else { parse_unambiguous_timestamp };
        self.cells.first().and_then(|text| parse(text)).is_some_and(|first| predicate(&first))
    }

    /// The unit in which the numbers are Unix times.
    pub fn find_epoch_unit(&self) -> Option<Unit> {
        self.iter_numbers().find_map(Unit::from_epoch_value)
    }

    /// The unit that every cell ends with, as in `5 ms`.
    pub fn find_suffix_unit(&self) -> Option<Unit> {
        let mut units = self.cells.iter().map(|text| Unit::from_name(cell::split_unit(text).1));
        let first_unit = units.next()??;
        units.all(|unit| unit == Some(first_unit)).then_some(first_unit)
    }
}

/// Stricter than [`Timestamp::parse`], which accepts any three numbers, such as `5 3 20` and `5,400.0`.
fn parse_unambiguous_timestamp(text: &str) -> Option<Timestamp> {
    let has_date_punctuation =
        text.contains(|c: char| c.is_alphabetic() || ":-/".contains(c)) || text.matches('.').count() == 2;
    let timestamp = Timestamp::parse(text)?;
    let exists = DateOrder::ALL.iter().any(|&order| timestamp.to_micros(Some(order)).is_some());
    (has_date_punctuation && exists).then_some(timestamp)
}
