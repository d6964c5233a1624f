//! What a cron expression means, in English.

use super::cron_field::iter_values;
use super::{Cron, MONTHS, WEEKDAYS};
use crate::text::format_list;

impl Cron {
    /// Such as "At 05:15 on day 2 of the month" or "Every 5 minutes on Monday to Friday".
    pub fn describe(&self) -> String {
        let days = (self.days.count_ones() < 31)
            .then(|| format!("day {} of the month", format_ranges(self.days, |value| value.to_string())));
        let weekdays =
            (self.weekdays.count_ones() < 7).then(|| format_ranges(self.weekdays, |day| WEEKDAYS[day as usize].into()));
        let dates = match (days, weekdays) {
            (Some(days), Some(weekdays)) if self.matches_either_day => format!(" on {days}, and also on {weekdays}"),
            (Some(days), Some(weekdays)) => format!(" on {days}, if it is {weekdays}"),
            (Some(only), None) | (None, Some(only)) if !self.matches_either_day => format!(" on {only}"),
            _ if self.count_daily_triggers() <= MAX_LISTED_TIMES && !self.has_wildcard_time => " every day".into(),
            _ => String::new(),
        };
        let months = match self.months.count_ones() {
            12 => String::new(),
            _ => format!(" in {}", format_ranges(self.months, |month| MONTHS[month as usize - 1].into())),
        };
        [self.describe_times(), dates, months].concat()
    }

    fn describe_times(&self) -> String {
        let format_hour = |hour: i64| format!("{hour:02}");
        match (find_step(self.minutes, 60), find_step(self.hours, 24)) {
            (Some(60), Some(1)) => "Every hour".into(),
            (Some(60), Some(step @ ..24)) => format!("Every {step} hours"),
            _ if self.count_daily_triggers() <= MAX_LISTED_TIMES => {
                let times = iter_values(self.hours)
                    .flat_map(|h| iter_values(self.minutes).map(move |m| format!("{h:02}:{m:02}")));
                format!("At {}", format_list(&times.collect::<Vec<_>>()))
            }
            (minutes, hour_step) => {
                let minutes = match minutes {
                    Some(1) => "Every minute".into(),
                    Some(step @ ..60) => format!("Every {step} minutes"),
                    _ => format!("At minute {}", format_ranges(self.minutes, |value| value.to_string())),
                };
                match hour_step {
                    Some(1) if minutes.starts_with("Every") => minutes,
                    Some(1) => minutes + " of every hour",
                    _ => format!("{minutes} of hour {}", format_ranges(self.hours, format_hour)),
                }
            }
        }
    }
}

/// Up to this many triggers a day are listed one by one.
const MAX_LISTED_TIMES: u32 = 4;

/// The step, if the values are evenly spaced over a cycle that starts at 0.
fn find_step(bits: u64, cycle: i64) -> Option<i64> {
    let step = cycle / i64::from(bits.count_ones());
    (cycle % step == 0 && iter_values(bits).eq((0..cycle).step_by(step as usize))).then_some(step)
}

/// Formats a bit set as "1, 3 and 7 to 9".
fn format_ranges(bits: u64, format_value: impl Fn(i64) -> String) -> String {
    let values: Vec<_> = iter_values(bits).collect();
    let runs = values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{} to {}", format_value(*first), format_value(*last))],
        _ => run.iter().map(|&value| format_value(value)).collect(),
    });
    format_list(&runs.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn describes_expressions_in_english() {
        for (text, expected) in [
            ("15 5 2 * *", "At 05:15 on day 2 of the month"),
            ("*/5 * * * 1-5", "Every 5 minutes on Monday to Friday"),
            ("0 */3 * * *", "Every 3 hours"),
            ("@daily", "At 00:00 every day"),
            ("0 0 13 * 5", "At 00:00 on day 13 of the month, and also on Friday"),
            ("0 0 */15 jan sun", "At 00:00 on day 1, 16 and 31 of the month, if it is Sunday in January"),
            ("*/25 9-17 * * fri-sun", "At minute 0, 25 and 50 of hour 09 to 17 on Friday to Sunday"),
            ("17 * * * *", "At minute 17 of every hour"),
        ] {
            assert_eq!(Cron::parse(text).unwrap().describe(), expected);
        }
    }
}
