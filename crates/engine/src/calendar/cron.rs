//! crontab(5) expressions as sets of bits. Schedulers differ in how they number weekdays and combine the two day
//! fields, and no cron library covers their rules.

use super::cron_field::{FieldSyntax, contains_value, find_next_value, iter_values};
use super::{CronDays, WeekdayZero};
use super::{Date, LocalTime};
use crate::text::quote;
use crate::time::{DAY, HOUR, MINUTE};
use std::ops::Range;

const SHORTHANDS: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * sun"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];

/// Bit n of a field is set when the value n matches. Weekdays count from Monday as 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Cron {
    pub minutes: u64,
    pub hours: u64,
    pub days: u64,
    pub months: u64,
    pub weekdays: u64,
    /// Whether a date matches if either its day or its weekday does, instead of both.
    pub matches_either_day: bool,
    /// Whether the minute or hour starts with `*`. Such an expression ignores the daylight-saving rules.
    pub has_wildcard_time: bool,
    pub has_weekday_seven: bool,
    pub(crate) has_weekday_number: bool,
    pub is_shorthand: bool,
}

impl Cron {
    /// The error for an expression such as `0 0 31 2 *`.
    pub const IMPOSSIBLE_DATE_MESSAGE: &str = "matches no date in any year";

    /// Parses an expression in the dialect of crontab(5).
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::parse_dialect(text, CronDays::Crontab, WeekdayZero::Sunday)
    }

    pub fn parse_dialect(text: &str, day_rule: CronDays, weekday_zero: WeekdayZero) -> Result<Self, String> {
        let text = text.trim();
        let shorthand = SHORTHANDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        if shorthand.is_none() && text.starts_with('@') {
            return Err(format!("{} is not @hourly, @daily, @weekly, @monthly or @yearly", quote(text)));
        }
        let fields: Vec<_> = shorthand.map_or(text, |(_, fields)| fields).split_ascii_whitespace().collect();
        let [minute, hour, day, month, weekday] = fields[..] else {
            return Err(format!("must have five fields (minute, hour, day, month, weekday), not {}", fields.len()));
        };
        let weekdays = FieldSyntax::weekday(weekday_zero).parse(weekday)?;
        let starts_with_wildcard = |field: &str| field.starts_with(['*', '?']);
        let is_unrestricted = |field: &str| field.split(',').any(|part| matches!(part, "*" | "?" | "*/1"));
        let cron = Self {
            minutes: FieldSyntax::MINUTE.parse(minute)?,
            hours: FieldSyntax::HOUR.parse(hour)?,
            days: FieldSyntax::DAY.parse(day)?,
            months: FieldSyntax::MONTH.parse(month)?,
            weekdays: if weekday_zero == WeekdayZero::Sunday { weekdays >> 1 | (weekdays & 1) << 6 } else { weekdays },
            matches_either_day: match day_rule {
                CronDays::Crontab => !starts_with_wildcard(day) && !starts_with_wildcard(weekday),
                CronDays::Either => !is_unrestricted(day) && !is_unrestricted(weekday),
                CronDays::Both => false,
            },
            has_wildcard_time: starts_with_wildcard(minute) || starts_with_wildcard(hour),
            has_weekday_seven: weekday.split([',', '-']).any(|part| part.split('/').next() == Some("7")),
            has_weekday_number: weekday.contains(|character: char| character.is_ascii_digit()),
            is_shorthand: shorthand.is_some(),
        };
        // 2024 is a leap year, and every date falls on every weekday in some year.
        let first_day = cron.days.trailing_zeros().into();
        let has_date = |month| {
            contains_value(cron.months, month) && LocalTime::from_date(2024, month, first_day).to_date().month == month
        };
        if cron.matches_either_day || (1..=12).any(has_date) {
            Ok(cron)
        } else {
            Err(Self::IMPOSSIBLE_DATE_MESSAGE.into())
        }
    }

    /// The first matching local time in `range`.
    pub(super) fn find_match(&self, range: Range<i64>) -> Option<i64> {
        let mut local = LocalTime((range.start + MINUTE - 1).div_euclid(MINUTE) * MINUTE);
        while local.0 < range.end {
            let Date { year, month, day } = local.to_date();
            if !contains_value(self.months, month) {
                local = LocalTime::from_date(year, month + 1, 1);
                continue;
            }
            let (matches_day, matches_weekday) =
                (contains_value(self.days, day), contains_value(self.weekdays, local.weekday() as i64));
            let midnight = local.0 - local.time_of_day();
            if (matches_day && matches_weekday || self.matches_either_day && (matches_day || matches_weekday))
                && let Some(time) = self.find_match_in_day(local.time_of_day())
            {
                return Some(midnight + time).filter(|&found| found < range.end);
            }
            local = LocalTime(midnight + DAY);
        }
        None
    }

    fn find_match_in_day(&self, from: i64) -> Option<i64> {
        let (hour, minute) = (from / HOUR, from % HOUR / MINUTE);
        match find_next_value(self.minutes, minute).filter(|_| contains_value(self.hours, hour)) {
            Some(minute) => Some(hour * HOUR + minute * MINUTE),
            None => Some(find_next_value(self.hours, hour + 1)? * HOUR + find_next_value(self.minutes, 0)? * MINUTE),
        }
    }

    /// The number of triggers on a day that matches.
    pub fn count_daily_triggers(&self) -> u32 {
        self.minutes.count_ones() * self.hours.count_ones()
    }

    /// The minimum number of minutes between two triggers within one hour.
    pub(crate) fn get_min_gap_minutes(&self) -> i64 {
        let minutes: Vec<_> = iter_values(self.minutes).collect();
        minutes.array_windows().map(|[earlier, later]| later - earlier).min().unwrap_or(60)
    }
}
