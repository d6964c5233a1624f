//! Writes a trigger as a cron expression that fires at the same times in another dialect.

use crate::dialect::{CronSchedule, Dialect, format_field, format_weekday_field};
use schedlab_engine::Time;
use schedlab_engine::calendar::Cron;
use schedlab_engine::scenario::Source;
use schedlab_engine::time::{DAY, HOUR, MINUTE, WEEK, format_duration};

/// The bits of days 1 to 31, and of the seven weekdays.
const ALL_DAYS: u64 = 0xffff_fffe;
const ALL_WEEKDAYS: u64 = 0x7f;
const DAY_FIELD: usize = 2;
const WEEKDAY_FIELD: usize = 4;

/// Ways to write one trigger. An error from any method is a predicate that follows the system's name.
pub struct ExpressionCandidates {
    target: Cron,
    /// The one closest to the user's own text is first.
    expressions: Vec<String>,
}

impl ExpressionCandidates {
    pub fn from_interval(interval: Time) -> Result<Self, String> {
        let divides_evenly = |unit: Time, period: Time| interval % unit == 0 && period % interval == 0;
        let expression = match interval {
            MINUTE => "* * * * *".into(),
            HOUR => "0 * * * *".into(),
            DAY => "0 0 * * *".into(),
            WEEK => "0 0 * * 1".into(),
            _ if divides_evenly(MINUTE, HOUR) => format!("*/{} * * * *", interval / MINUTE),
            _ if divides_evenly(HOUR, DAY) => format!("0 */{} * * *", interval / HOUR),
            _ => {
                return Err(format!(
                    "has no cron expression for every {}. It needs minutes that divide an hour, or hours that divide a day",
                    format_duration(interval)
                ));
            }
        };
        Ok(Self { target: Cron::parse(&expression)?, expressions: vec![expression] })
    }

    /// `expression` is in the dialect of `source`.
    pub fn from_cron(expression: &str, source: &Source) -> Result<Self, String> {
        let target = Cron::parse_dialect(expression, source.cron_days, source.cron_weekday_zero)?;
        let dates = DateSet::from_cron(&target);
        let mut with_listed_dates = [
            format_field(target.minutes, 0..=59),
            format_field(target.hours, 0..=23),
            format_field(dates.days, 1..=31),
            format_field(target.months, 1..=12),
            format_weekday_field(dates.weekdays),
        ];
        let mut with_original_dates = with_listed_dates.clone();
        for (index, field) in expression.split_whitespace().enumerate().filter(|(_, field)| is_portable(field)) {
            // Dialects number weekdays differently, but a leading `*` changes how the two day fields combine.
            if index != WEEKDAY_FIELD || field.starts_with('*') {
                with_original_dates[index] = field.into();
            }
            if index != DAY_FIELD && index != WEEKDAY_FIELD {
                with_listed_dates[index] = field.into();
            }
        }
        Ok(Self { target, expressions: vec![with_original_dates.join(" "), with_listed_dates.join(" ")] })
    }

    /// The first expression that selects the target's dates in `dialect`, and its schedule there.
    pub fn select_for(self, dialect: Dialect) -> Result<(String, CronSchedule), String> {
        let mut error = "cannot require both this day of the month and this weekday".to_owned();
        for expression in self.expressions {
            match dialect.parse_expression(&expression) {
                Ok(schedule) if DateSet::from_cron(&schedule.cron) == DateSet::from_cron(&self.target) => {
                    return Ok((expression, schedule));
                }
                Ok(_) => {}
                Err(reason) => error = format!("would not run \"{expression}\" ({reason})"),
            }
        }
        Err(error)
    }
}

/// The two day fields of an expression, normalized so that equal sets of dates compare equal.
#[derive(PartialEq)]
struct DateSet {
    days: u64,
    weekdays: u64,
    matches_either: bool,
}

impl DateSet {
    fn from_cron(cron: &Cron) -> Self {
        if cron.matches_either_day && (cron.days == ALL_DAYS || cron.weekdays == ALL_WEEKDAYS) {
            Self { days: ALL_DAYS, weekdays: ALL_WEEKDAYS, matches_either: false }
        } else {
            Self { days: cron.days, weekdays: cron.weekdays, matches_either: cron.matches_either_day }
        }
    }
}

/// Whether every dialect accepts `field`: it has no names, and a step only after `*` or a range, unlike `5/10`.
fn is_portable(field: &str) -> bool {
    field.chars().all(|c| c.is_ascii_digit() || "*,-/".contains(c))
        && field.split(',').all(|part| !part.contains('/') || part.contains(['*', '-']))
}
