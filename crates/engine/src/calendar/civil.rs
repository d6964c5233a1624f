//! Gregorian dates and local times. These few conversions spare the embed the download of a date library.

use crate::limits;
use crate::text::{self, quote};
use crate::time::{self, DAY, HOUR, MILLISECOND, MINUTE, SECOND, Time};

pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December",
];

/// A wall-clock time, in microseconds since 1970-01-01T00:00.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalTime(pub i64);

/// Months and days count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

/// The days from 1970-01-01 to 1 March of `year`. Starting the year in March puts the leap day last.
fn count_days_to_march(year: i64) -> i64 {
    year * 365 + year / 4 - year / 100 + year / 400 - 719_468
}

impl LocalTime {
    /// Midnight at the start of a day. Months and days count from 1.
    pub fn from_date(year: i64, month: i64, day: i64) -> Self {
        let months = year * 12 + month - 3;
        Self((count_days_to_march(months / 12) + (153 * (months % 12) + 2) / 5 + day - 1) * DAY)
    }

    pub fn to_date(self) -> Date {
        let days = self.0.div_euclid(DAY);
        let estimated_year = (days + 719_470) * 400 / 146_097;
        let year = if count_days_to_march(estimated_year) > days { estimated_year - 1 } else { estimated_year };
        let day_of_year = days - count_days_to_march(year);
        let months_since_march = (5 * day_of_year + 2) / 153;
        let months = year * 12 + months_since_march + 2;
        Date { year: months / 12, month: months % 12 + 1, day: day_of_year - (153 * months_since_march + 2) / 5 + 1 }
    }

    /// The weekday, with Monday as 0.
    pub fn weekday(self) -> usize {
        (self.0.div_euclid(DAY) + 3).rem_euclid(7) as usize
    }

    pub fn time_of_day(self) -> Time {
        self.0.rem_euclid(DAY)
    }

    /// Parses `2024-03-09`, `2024-03-09T02:30` or `2024-03-09 02:30:15.5`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (date_text, time_text) = text.trim().split_once(['T', 't', ' ']).unwrap_or((text.trim(), "0:0"));
        let (Some(date), Some(time_of_day)) = (parse_date(date_text), parse_time_of_day(time_text)) else {
            return Err(format!("{} is not a local date and time, such as 2024-01-01T09:30", quote(text)));
        };
        if !limits::START_YEARS.contains(&date.year) {
            return Err(format!("the year must be from 1900 to 2199, not {}", date.year));
        }
        Ok(Self(Self::from_date(date.year, date.month, date.day).0 + time_of_day))
    }

    /// Formats as `09:30`, with seconds and milliseconds unless they are 0.
    pub fn format_clock(self) -> String {
        let time = self.time_of_day();
        let clock = format!("{:02}:{:02}", time / HOUR, time % HOUR / MINUTE);
        let subminute = time % MINUTE / MILLISECOND * MILLISECOND;
        if subminute == 0 {
            return clock;
        }
        let padding = if subminute < 10 * SECOND { "0" } else { "" };
        format!("{clock}:{padding}{}", text::format_decimal(time::to_seconds(subminute), 3))
    }

    /// Formats as `Sat 9 Mar`.
    pub fn format_day(self) -> String {
        let Date { month, day, .. } = self.to_date();
        format!("{} {day} {}", &WEEKDAYS[self.weekday()][..3], &MONTHS[month as usize - 1][..3])
    }
}

fn parse_integer_below(text: &str, limit: u32) -> Option<i64> {
    text.parse::<u32>().ok().filter(|&value| value < limit).map(i64::from)
}

fn parse_date(text: &str) -> Option<Date> {
    let mut parts = text.splitn(3, '-');
    let mut parse_part = |limit| parse_integer_below(parts.next()?, limit);
    let date = Date { year: parse_part(10_000)?, month: parse_part(13)?, day: parse_part(32)? };
    // A date that does not exist normalizes to a different one.
    (LocalTime::from_date(date.year, date.month, date.day).to_date() == date).then_some(date)
}

fn parse_time_of_day(text: &str) -> Option<Time> {
    let mut parts = text.splitn(3, ':');
    let hour = parse_integer_below(parts.next()?, 24)?;
    let minute = parse_integer_below(parts.next()?, 60)?;
    let seconds = text::parse_decimal(parts.next().unwrap_or("0")).filter(|&seconds| seconds < 60.0)?;
    Some(hour * HOUR + minute * MINUTE + time::from_seconds(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_jiff_on_every_day_of_four_centuries() {
        let first = jiff::civil::date(1900, 1, 1);
        for (days, date) in (-25_567..).zip(first.series(jiff::Span::new().days(1)).take(146_500)) {
            let parts = (date.year().into(), date.month().into(), date.day().into());
            let local = LocalTime::from_date(parts.0, parts.1, parts.2);
            assert_eq!((local.0, local.to_date()), (days * DAY, Date { year: parts.0, month: parts.1, day: parts.2 }));
            assert_eq!(local.weekday(), date.weekday().to_monday_zero_offset() as usize);
        }
    }

    #[test]
    fn rejects_dates_that_do_not_exist() {
        for text in ["2023-02-29", "2024-00-10", "2024-01-01T24:00", "2024-01-01T00:00Z", "1/2/2024", "0000-01-01", ""]
        {
            assert!(LocalTime::parse(text).is_err(), "{text}");
        }
        assert_eq!(LocalTime::parse("2024-02-01 03:57:59.987").unwrap().format_clock(), "03:57:59.987");
    }
}
