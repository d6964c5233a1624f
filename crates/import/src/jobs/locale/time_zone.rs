//! Converts a log's local times to UTC, and detects when that needs a time zone.

use crate::jobs::cell::CellError;
use crate::text::truncate_text;
use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone, TimeZoneDatabase};
use schedlab_engine::time::{DAY, SECOND};
use schedlab_engine::{Problem, Time};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// One zone for each schedule of clock changes that is in wide use.
#[rustfmt::skip]
const ZONES_WITH_CLOCK_CHANGES: [&str; 20] = [
    "Europe/Berlin", "Europe/London", "Europe/Athens", "Europe/Chisinau", "Atlantic/Azores", "America/New_York",
    "America/Havana", "America/Mexico_City", "America/Santiago", "America/Sao_Paulo", "America/Asuncion",
    "America/Nuuk", "Australia/Sydney", "Pacific/Auckland", "Asia/Jerusalem", "Asia/Beirut", "Asia/Gaza",
    "Asia/Tehran", "Africa/Cairo", "Africa/Casablanca",
];

pub fn load_time_zone(name: &str) -> Result<TimeZone, Problem> {
    TimeZoneDatabase::bundled().get(name).ok().filter(|zone| !zone.is_unknown()).ok_or_else(|| {
        let message = format!("\"{}\" is not an IANA time zone, such as Europe/Berlin or UTC.", truncate_text(name));
        Problem::new("time_zone", message)
    })
}

/// `local_time` is in microseconds since 1970 on the clocks of `zone`.
pub fn convert_to_utc(local_time: Time, zone: &TimeZone) -> Result<Time, CellError> {
    let timestamp = Timestamp::from_microsecond(local_time).map_err(|_| "is outside the supported years")?;
    match zone.to_ambiguous_timestamp(Offset::UTC.to_datetime(timestamp)).offset() {
        AmbiguousOffset::Unambiguous { offset } => Ok(local_time - to_micros(offset)),
        AmbiguousOffset::Gap { .. } => Err("is skipped by a clock change. Check the time zone"),
        AmbiguousOffset::Fold { .. } => {
            Err("occurs twice, because of a clock change. Add its UTC offset, or leave out such rows (skip_bad_rows)")
        }
    }
}

/// A clock change in some zone within `local_times`, as text: `Europe/Berlin on 2024-03-31`.
pub fn find_clock_change(local_times: RangeInclusive<Time>) -> Option<String> {
    static ZONES: LazyLock<Vec<TimeZone>> =
        LazyLock::new(|| ZONES_WITH_CLOCK_CHANGES.iter().filter_map(|name| load_time_zone(name).ok()).collect());
    let (earliest, latest) = local_times.into_inner();
    // A local time is within a day of UTC.
    let search_start = Timestamp::from_microsecond(earliest - DAY).ok()?;
    ZONES.iter().find_map(|zone| {
        let mut previous_offset = zone.to_offset(search_start);
        for transition in zone.following(search_start) {
            let (time, offset) = (transition.timestamp().as_microsecond(), transition.offset());
            if time > latest + DAY {
                break;
            }
            // The local times that the change skips or repeats.
            let affected = time + to_micros(offset.min(previous_offset))..time + to_micros(offset.max(previous_offset));
            if !affected.is_empty() && earliest < affected.end && affected.start <= latest {
                return Some(format!("{} on {}", zone.iana_name()?, offset.to_datetime(transition.timestamp()).date()));
            }
            previous_offset = offset;
        }
        None
    })
}

fn to_micros(offset: Offset) -> Time {
    Time::from(offset.seconds()) * SECOND
}
