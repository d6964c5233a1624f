//! A time zone as a plain table, so that a page can fetch the one it needs instead of the whole database.

use super::LocalTime;
use crate::json::ValueExt;
use crate::text::quote;
use crate::time::{NEVER, SECOND, Time};
use crate::{Problems, limits};
use serde_json::Value;

/// An interval with a constant offset. It lasts until the start of the next period.
#[derive(Clone, Copy, Debug)]
pub(super) struct Period {
    pub start: Time,
    /// The local time minus the time.
    pub offset: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// In seconds: the first offset from UTC, then each transition's Unix time and its new offset.
    table: Vec<i64>,
}

impl Zone {
    pub fn utc() -> Self {
        Self { table: vec![0] }
    }

    /// Looks up an IANA name. Only a program that calls this links the zone database.
    pub fn load(name: &str) -> Result<Self, Problems> {
        if name == "UTC" {
            return Ok(Self::utc());
        }
        let zone = jiff::tz::TimeZoneDatabase::bundled().get(name).ok().filter(|zone| !zone.is_unknown());
        let message = || format!("{} is not an IANA time zone, such as Europe/Berlin", quote(name));
        let zone = zone.ok_or_else(|| Problems::at("time_zone", &message()))?;
        let get_year_start = |year| LocalTime::from_date(year, 1, 1).0 / SECOND;
        let first = jiff::Timestamp::from_second(get_year_start(limits::START_YEARS.start() - 1)).unwrap_or_default();
        let last = get_year_start(limits::START_YEARS.end() + 102);
        let mut table = vec![zone.to_offset(first).seconds().into()];
        for transition in zone.following(first).take_while(|transition| transition.timestamp().as_second() < last) {
            let offset = transition.offset().seconds().into();
            if table.last() != Some(&offset) {
                table.extend([transition.timestamp().as_second(), offset]);
            }
        }
        Ok(Self { table })
    }

    pub fn to_json(&self) -> Value {
        self.table.clone().into()
    }

    /// Reads what [`Zone::to_json`] wrote.
    pub fn from_json(json: &Value) -> Self {
        let table: Vec<_> = json.items().iter().filter_map(Value::as_f64).map(|number| number as i64).collect();
        if table.is_empty() { Self::utc() } else { Self { table } }
    }

    /// The periods in Unix time.
    pub(super) fn iter_periods(&self) -> impl Iterator<Item = Period> {
        let (transitions, _) = self.table[1..].as_chunks();
        let later = transitions.iter().map(|[start, offset]| Period { start: start * SECOND, offset: offset * SECOND });
        [Period { start: -NEVER, offset: self.table[0] * SECOND }].into_iter().chain(later)
    }

    /// A repeated local time resolves to its first occurrence. A skipped one uses the offset before the transition.
    pub(super) fn to_unix_time(&self, local: LocalTime) -> Time {
        let mut offset = self.table[0] * SECOND;
        for period in self.iter_periods() {
            if local.0 < period.start + offset.max(period.offset) {
                break;
            }
            offset = period.offset;
        }
        local.0 - offset
    }
}
