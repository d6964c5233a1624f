//! Local dates, time zones and cron expressions.

mod civil;
mod cron;
mod cron_field;
mod description;
mod dialect;
mod zone;
mod zone_rules;

pub use civil::{Date, LocalTime, MONTHS, WEEKDAYS};
pub use cron::Cron;
pub use dialect::{CronDays, DstGap, DstRepeat, WeekdayZero};
pub use zone::Zone;
pub use zone_rules::ZoneRules;

use crate::limits::MAX_TIME;
use crate::time::{MINUTE, Time};
use crate::vec_map::VecMap;
use zone::Period;

/// A time that no run reaches.
const BEYOND_LIMIT: Time = MAX_TIME + 1;

/// Converts between the time of a run and local time.
#[derive(Clone, Debug)]
pub struct Calendar {
    /// In the time of the run. The first period starts before any time.
    periods: Vec<Period>,
    /// The Unix time of the run's time 0.
    origin: Time,
    /// The calendars of the same run in the zones of its sources.
    other_zones: VecMap<String, Calendar>,
}

impl Calendar {
    /// The calendar of a run whose time 0 is `start` in `zone`.
    pub fn new(start: LocalTime, zone: &Zone) -> Self {
        Self::from_origin(zone.to_unix_time(start), zone)
    }

    fn from_origin(origin: Time, zone: &Zone) -> Self {
        let rebase = |period: Period| Period { start: period.start - origin, offset: period.offset + origin };
        Self { periods: zone.iter_periods().map(rebase).collect(), origin, other_zones: VecMap::new() }
    }

    pub(crate) fn add_zone(&mut self, name: &str, zone: &Zone) {
        self.other_zones.insert(name.into(), Self::from_origin(self.origin, zone));
    }

    /// The calendar of the same run for a source whose `time_zone` is `name`.
    pub fn in_zone(&self, name: Option<&str>) -> &Self {
        name.and_then(|name| self.other_zones.get(name)).unwrap_or(self)
    }

    fn find_period_index(&self, time: Time) -> usize {
        self.periods.partition_point(|period| period.start <= time).saturating_sub(1)
    }

    pub fn to_local_time(&self, time: Time) -> LocalTime {
        LocalTime(time + self.periods[self.find_period_index(time)].offset)
    }

    /// The first time at which the local time is `local` or later.
    pub fn to_run_time(&self, local: LocalTime) -> Time {
        let ends = self.periods.iter().skip(1).map(|period| period.start).chain([Time::MAX]);
        let find_in_period =
            |(period, end): (&Period, Time)| Some((local.0 - period.offset).max(period.start)).filter(|&t| t < end);
        self.periods.iter().zip(ends).find_map(find_in_period).unwrap_or(0)
    }

    /// The time of each change of the UTC offset, and its amount.
    pub fn iter_clock_changes(&self) -> impl Iterator<Item = (Time, Time)> {
        self.periods.array_windows().map(|[previous, next]| (next.start, next.offset - previous.offset))
    }

    /// The first time at or after `from` at which `cron` triggers, and the number of triggers at that time.
    ///
    /// Several skipped times can trigger together at the end of a daylight-saving gap. If there is no trigger within
    /// [`MAX_TIME`], the time is past that limit.
    pub fn find_next_trigger(&self, cron: &Cron, gap: DstGap, repeat: DstRepeat, from: Time) -> (Time, u32) {
        let gap = if cron.has_wildcard_time && gap != DstGap::ShiftFirst { DstGap::Skip } else { gap };
        let (runs_at_first, runs_at_second) = match repeat {
            DstRepeat::Once => (true, cron.has_wildcard_time),
            DstRepeat::AlwaysOnce => (true, false),
            DstRepeat::Twice => (true, true),
            DstRepeat::Second => (cron.hours.count_ones() == 24, true),
            DstRepeat::AlwaysSecond => (false, true),
        };
        for index in self.find_period_index(from)..self.periods.len() {
            let Period { start, offset } = self.periods[index];
            let previous_offset = self.periods[index.saturating_sub(1)].offset;
            let end = self.periods.get(index + 1).map_or(BEYOND_LIMIT, |next| next.start.min(BEYOND_LIMIT));
            let from = from.max(start);

            // After the offset decreases, a period starts with the local times that the previous one ended with.
            let next_offset = self.periods.get(index + 1).map_or(offset, |next| next.offset);
            let first_local = if runs_at_second { from + offset } else { (from + offset).max(start + previous_offset) };
            let end_local = end + if runs_at_first { offset } else { offset.min(next_offset) };
            let regular = cron.find_match(first_local..end_local).map(|local| local - offset);
            let find_skipped = |local| cron.find_match(local..start + offset);
            let skipped = find_skipped(if gap == DstGap::ShiftFirst { start } else { from } + previous_offset);
            match (gap, skipped) {
                (DstGap::Run, Some(_)) if from == start => {
                    let skipped_count = std::iter::successors(skipped, |local| find_skipped(local + MINUTE)).count();
                    return (start, skipped_count as u32 + u32::from(regular == Some(start)));
                }
                (DstGap::Shift, Some(local)) => {
                    return (regular.unwrap_or(BEYOND_LIMIT).min(local - previous_offset), 1);
                }
                (DstGap::ShiftFirst, Some(local)) if local - previous_offset >= from => {
                    return (local - previous_offset, 1);
                }
                _ if regular.is_some() || end == BEYOND_LIMIT => return (regular.unwrap_or(BEYOND_LIMIT), 1),
                _ => {}
            }
        }
        (BEYOND_LIMIT, 1)
    }
}
