//! Units of time.

use schedlab_engine::time;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The Unix times, in microseconds, that a log is likely to contain: from 1989 to 2100.
pub const EPOCH_MICROS: Range<f64> = 6e14..4.1e15;
/// The serial numbers that spreadsheets use for dates from 1995 to 2064.
pub const SPREADSHEET_DATE_SERIALS: Range<f64> = 34_700.0..60_000.0;

/// The unit of a column's plain numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Unit {
    #[serde(rename = "ns")]
    Nanoseconds,
    #[serde(rename = "us")]
    Microseconds,
    #[serde(rename = "ms")]
    Milliseconds,
    #[serde(rename = "s")]
    Seconds,
    #[serde(rename = "min")]
    Minutes,
    #[serde(rename = "h")]
    Hours,
    #[serde(rename = "d")]
    Days,
    #[serde(rename = "w")]
    Weeks,
}

impl Unit {
    pub(crate) fn to_micros(self) -> f64 {
        match self {
            Unit::Nanoseconds => 1e-3,
            Unit::Microseconds => 1.0,
            Unit::Milliseconds => 1e3,
            Unit::Seconds => 1e6,
            Unit::Minutes => 60e6,
            Unit::Hours => 3_600e6,
            Unit::Days => 86_400e6,
            Unit::Weeks => 604_800e6,
        }
    }

    /// Accepts the engine's unit names and nanoseconds, but not `M`, which may be months.
    pub(crate) fn from_name(name: &str) -> Option<Unit> {
        use Unit::*;
        match name {
            "" | "M" => None,
            "ns" | "nanos" | "nsec" | "nanoseconds" => Some(Nanoseconds),
            _ => {
                let micros = time::parse_unit(name).ok()? as f64;
                [Microseconds, Milliseconds, Seconds, Minutes, Hours, Days, Weeks]
                    .into_iter()
                    .find(|unit| unit.to_micros() == micros)
            }
        }
    }

    /// The unit in which `value` is a Unix time in [`EPOCH_MICROS`].
    pub(crate) fn from_epoch_value(value: f64) -> Option<Unit> {
        [Unit::Seconds, Unit::Milliseconds, Unit::Microseconds, Unit::Nanoseconds]
            .into_iter()
            .find(|unit| EPOCH_MICROS.contains(&(value * unit.to_micros())))
    }
}
