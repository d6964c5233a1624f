//! Dates and times as logs, databases and spreadsheets write them.

mod parser;

use jiff::civil::{Date, date};
use schedlab_engine::Time;
use schedlab_engine::time::{DAY, SECOND};
use serde::{Deserialize, Serialize};

const UNIX_EPOCH: Date = date(1970, 1, 1);
/// As in POSIX `strptime`, two-digit years from this one up are in the 1900s.
const TWO_DIGIT_YEAR_PIVOT: i64 = 69;

/// Which part comes first in a date such as `01/02/2024` or `24/01/15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

impl DateOrder {
    pub(crate) const ALL: [DateOrder; 3] = [DateOrder::MonthFirst, DateOrder::DayFirst, DateOrder::YearFirst];
}

/// The parts of a date, a time of day or both, before the [`DateOrder`] is known.
#[derive(Default)]
pub struct Timestamp {
    /// The date's numbers from left to right. The first `number_count` are set.
    numbers: [Digits; 3],
    number_count: usize,
    /// The month, from 1, if it is written as a name.
    named_month: Option<i64>,
    has_dot_separator: bool,
    /// The time since midnight.
    time_of_day: Option<Time>,
    /// Seconds east of UTC.
    utc_offset: Option<i64>,
}

/// An unsigned integer, with the number of digits that it was written with.
#[derive(Clone, Copy, Default)]
struct Digits {
    value: i64,
    length: usize,
}

impl Timestamp {
    pub fn parse(cell: &str) -> Option<Timestamp> {
        parser::parse_timestamp(cell)
    }

    /// Parses a timestamp that is also a number: `20240131`, `202401311405` or `20240131140500`.
    pub fn parse_digits(cell: &str) -> Option<Timestamp> {
        let is_compact = matches!(cell.len(), 8 | 12 | 14) && cell.bytes().all(|byte| byte.is_ascii_digit());
        is_compact.then(|| Timestamp::parse(cell))?.filter(|timestamp| timestamp.to_micros(None).is_some())
    }

    pub fn has_date(&self) -> bool {
        self.number_count > 0
    }

    pub fn is_date_only(&self) -> bool {
        self.time_of_day.is_none()
    }

    pub fn is_time_only(&self) -> bool {
        !self.has_date()
    }

    pub fn has_utc_offset(&self) -> bool {
        self.utc_offset.is_some()
    }

    /// Whether the cell alone does not show the order of its date's parts. `31.01.2024` is day-first by convention.
    pub fn needs_date_order(&self) -> bool {
        let [first, _, third] = self.numbers;
        self.number_count == 3 && first.length != 4 && !(self.has_dot_separator && third.length == 4)
    }

    /// Whether the date is conventional in `order`. No locale writes the month first with dots.
    pub fn allows_order(&self, order: DateOrder) -> bool {
        !(self.has_dot_separator && order == DateOrder::MonthFirst)
    }

    /// Microseconds since 1970, or since midnight if there is no date. `None` if the date does not exist.
    pub fn to_micros(&self, date_order: Option<DateOrder>) -> Option<Time> {
        let midnight =
            if self.has_date() { self.to_date(date_order)?.duration_since(UNIX_EPOCH).as_secs() * SECOND } else { 0 };
        debug_assert_eq!(midnight % DAY, 0);
        Some(midnight + self.time_of_day.unwrap_or(0) - self.utc_offset.unwrap_or(0) * SECOND)
    }

    fn to_date(&self, date_order: Option<DateOrder>) -> Option<Date> {
        let [first, second, third] = self.numbers;
        let is_year_first = first.length == 4 || date_order == Some(DateOrder::YearFirst);
        let (year, month, day) = match (self.named_month, date_order) {
            (Some(month), _) if is_year_first => (first, month, second.value),
            (Some(month), _) => (second, month, first.value),
            (None, _) if is_year_first => (first, second.value, third.value),
            (None, Some(DateOrder::DayFirst)) => (third, second.value, first.value),
            (None, None) if self.has_dot_separator => (third, second.value, first.value),
            (None, _) => (third, first.value, second.value),
        };
        let year = match year.length {
            4 => year.value,
            2 if year.value < TWO_DIGIT_YEAR_PIVOT => 2000 + year.value,
            2 => 1900 + year.value,
            _ => return None,
        };
        Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
    }
}
