//! Parses cells as instants, and checks that all of a table's instants are on one clock.

use crate::jobs::Column;
use crate::jobs::cell::{self, CellError, EPOCH_MICROS, SPREADSHEET_DATE_SERIALS, Timestamp, Unit};
use crate::jobs::locale::{LocaleFormat, convert_to_utc};
use schedlab_engine::time::DAY;
use schedlab_engine::{Time, limits};

const INVALID_DATE: CellError = "is not a date. Check it, or choose whether the day is first";
/// A spreadsheet's serial number for 1970-01-01.
const UNIX_EPOCH_SERIAL: Time = 25_569;

/// What an instant is measured from. Instants on different clocks cannot be compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// The table's own time 0.
    Elapsed,
    /// Midnight of an unknown day.
    TimeOfDay,
    /// 1970 in an unknown time zone.
    Local,
    Utc,
}

impl Clock {
    pub fn is_wall_clock(self) -> bool {
        self != Clock::Elapsed
    }
}

struct Instant {
    time: Time,
    clock: Clock,
}

pub struct InstantParser<'a> {
    locale: &'a LocaleFormat,
    is_export: bool,
    /// The clock of the first instant that was parsed.
    pub clock: Option<Clock>,
}

impl<'a> InstantParser<'a> {
    pub fn new(locale: &'a LocaleFormat, is_export: bool) -> Self {
        Self { locale, is_export, clock: None }
    }

    /// Returns the midnight that begins the date.
    pub fn parse_date(&self, text: &str) -> Result<Time, CellError> {
        let date = Timestamp::parse(text).filter(Timestamp::is_date_only);
        date.and_then(|date| date.to_micros(self.locale.date_order)).ok_or(INVALID_DATE)
    }

    /// `midnight` is the date of a cell that has only a time of day.
    pub fn parse_instant(&mut self, text: &str, column: &Column, midnight: Option<Time>) -> Result<Time, CellError> {
        let mut instant = if let Some(number) = cell::parse_number(text, self.locale.decimal_mark) {
            match column.unit.is_none().then(|| Timestamp::parse_digits(text)).flatten() {
                Some(timestamp) => self.convert_timestamp(&timestamp, false, midnight)?,
                None => self.convert_number(number, column)?,
            }
        } else if let Some(timestamp) = Timestamp::parse(text) {
            // Under `Arrival (mm:ss)`, 1:30 is 90 seconds.
            let is_minutes_and_seconds = column.unit == Some(Unit::Minutes) && text.matches(':').count() == 1;
            self.convert_timestamp(&timestamp, is_minutes_and_seconds, midnight)?
        } else {
            Instant { time: self.parse_elapsed_time(text, column)?, clock: Clock::Elapsed }
        };
        if let (Clock::Local, Some(zone)) = (instant.clock, &self.locale.time_zone) {
            instant = Instant { time: convert_to_utc(instant.time, zone)?, clock: Clock::Utc };
        }
        match (*self.clock.get_or_insert(instant.clock), instant.clock) {
            (table_clock, clock) if table_clock == clock => Ok(instant.time),
            (Clock::Utc, Clock::Local) => Err("has no time zone, but the times before it have one. Set the time zone"),
            (Clock::Local, Clock::Utc) => Err("has a time zone, but the times before it have none. Set the time zone"),
            _ => Err("is another kind of time than the ones before it"),
        }
    }

    fn parse_elapsed_time(&self, text: &str, column: &Column) -> Result<Time, CellError> {
        if cell::is_minutes_and_seconds(text) && !text.contains(' ') && column.unit != Some(Unit::Minutes) {
            return Err(cell::TRUNCATED_TIME);
        }
        cell::parse_duration(text, column.unit, self.locale.decimal_mark).map_err(|error| {
            if cell::is_duration(text) { error } else { "is not a time such as 2.5 or 2024-01-31 14:05:00" }
        })
    }

    fn convert_number(&self, number: f64, column: &Column) -> Result<Instant, CellError> {
        let epoch_unit = if column.has_explicit_unit { None } else { Unit::from_epoch_value(number) };
        let unit = epoch_unit.or(column.unit).or((number == 0.0).then_some(Unit::Seconds));
        let micros = match unit.ok_or("is a number with no unit. Write one, or set the column's unit")? {
            // A spreadsheet's fraction of a day is precise to a millisecond at best.
            Unit::Days => (number * 86_400e3).round() * 1e3,
            unit => (number * unit.to_micros()).round(),
        };
        if micros < 0.0 {
            Err("is negative")
        } else if unit == Some(Unit::Days) && SPREADSHEET_DATE_SERIALS.contains(&number) {
            Ok(Instant { time: micros as Time - UNIX_EPOCH_SERIAL * DAY, clock: Clock::Local })
        } else if EPOCH_MICROS.contains(&micros) && !self.is_export {
            Ok(Instant { time: micros as Time, clock: Clock::Utc })
        } else if micros <= limits::MAX_TIME as f64 {
            Ok(Instant { time: micros as Time, clock: Clock::Elapsed })
        } else {
            Err("is too large for a time. Check the column's unit")
        }
    }

    fn convert_timestamp(
        &self,
        timestamp: &Timestamp,
        is_minutes_and_seconds: bool,
        midnight: Option<Time>,
    ) -> Result<Instant, CellError> {
        let time = timestamp.to_micros(self.locale.date_order).ok_or(INVALID_DATE)?;
        Ok(if timestamp.has_date() {
            Instant { time, clock: if timestamp.has_utc_offset() { Clock::Utc } else { Clock::Local } }
        } else if is_minutes_and_seconds {
            Instant { time: time / 60, clock: Clock::Elapsed }
        } else if let Some(midnight) = midnight {
            Instant { time: midnight + time, clock: if timestamp.has_utc_offset() { Clock::Utc } else { Clock::Local } }
        } else {
            Instant { time, clock: Clock::TimeOfDay }
        })
    }
}
