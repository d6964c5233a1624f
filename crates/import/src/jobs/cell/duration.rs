//! Durations: `2.5`, `250 ms`, `1h 30m`, `1:30:00` and `P1DT2H`.

use super::{CellError, DecimalMark, Unit, parse_number, split_unit};
use schedlab_engine::{Time, limits, time};

const INVALID_DURATION: CellError = "is not a duration such as 2.5, 1h 30m or 1:30:00";
pub const TRUNCATED_TIME: CellError = "may have lost its hours and date in a spreadsheet. \
    Save it in a full format, or set the column's unit to minutes if it is complete";

/// `column_unit` is the unit of a plain number, and of the first part of `1:30`.
pub fn parse_duration(cell: &str, column_unit: Option<Unit>, decimal_mark: DecimalMark) -> Result<Time, CellError> {
    let micros = parse_micros(cell, column_unit, decimal_mark)?;
    if micros < 0.0 {
        Err("is negative")
    } else if micros > limits::MAX_TIME as f64 {
        Err("exceeds the limit of 100 years. Check the column's unit")
    } else {
        Ok(micros.round() as Time)
    }
}

fn parse_micros(cell: &str, column_unit: Option<Unit>, decimal_mark: DecimalMark) -> Result<f64, CellError> {
    let (amount, suffix) = split_unit(cell);
    if let Some(amount) = parse_number(amount, decimal_mark) {
        let unit = match suffix {
            "" if amount == 0.0 => Unit::Seconds,
            "" => column_unit.ok_or("has no unit. Write one, or set the column's unit")?,
            "M" if column_unit == Some(Unit::Minutes) => Unit::Minutes,
            "M" => return Err("could be months or minutes. Write min, or set the column's unit to minutes"),
            _ => Unit::from_name(suffix).ok_or("has an unknown unit. Use ns, us, ms, s, min, h, d or w")?,
        };
        return Ok(amount * unit.to_micros());
    }
    if cell.contains(':') {
        return parse_clock_notation(cell, column_unit);
    }
    if cell.starts_with('P') {
        return parse_iso_duration(cell);
    }
    if suffix.is_empty() {
        return Err(INVALID_DURATION);
    }
    let duration = match decimal_mark {
        DecimalMark::Point => time::parse_duration(cell),
        DecimalMark::Comma => time::parse_duration(&cell.replace(',', ".")),
    };
    duration.map(|micros| micros as f64).map_err(|_| INVALID_DURATION)
}

/// Parses an ISO 8601 duration, in which a day is 24 hours.
fn parse_iso_duration(cell: &str) -> Result<f64, CellError> {
    let span: jiff::Span = cell.parse().map_err(|_| INVALID_DURATION)?;
    let duration = span.to_duration(jiff::SpanRelativeTo::days_are_24_hours());
    let duration = duration.map_err(|_| "has months or years, which vary in length. Write it in days")?;
    Ok(duration.as_nanos() as f64 / 1e3)
}

/// Whether `cell` has the form `59:50.25`.
pub fn is_minutes_and_seconds(cell: &str) -> bool {
    cell.split_once(':').is_some_and(|(_, seconds)| !seconds.contains(':') && seconds.contains(['.', ',']))
}

/// Parses `1:30:00`, optionally after days as in `2 days 01:30:00` (Postgres, Python), `2-01:30:00` (Slurm) and
/// `2.01:30:00` (.NET).
fn parse_clock_notation(cell: &str, column_unit: Option<Unit>) -> Result<f64, CellError> {
    let split_time_span = || cell.split_once('.').filter(|(days, clock)| !days.contains(':') && clock.len() >= 8);
    let (days, clock) = match cell.rsplit_once([' ', '-']).or_else(split_time_span) {
        Some((days, clock)) => {
            let days = days.trim_end_matches([',', 's']).trim_end_matches("day").trim_end();
            (days.parse::<u32>().map_err(|_| INVALID_DURATION)?, clock)
        }
        None => (0, cell),
    };
    let parse_part =
        |part: &str| parse_number(part, if part.contains(',') { DecimalMark::Comma } else { DecimalMark::Point });
    let parts: Vec<f64> = clock.split(':').map(parse_part).collect::<Option<_>>().ok_or(INVALID_DURATION)?;
    if !parts.iter().skip(1).all(|part| (0.0..60.0).contains(part)) {
        return Err(INVALID_DURATION);
    }
    // A spreadsheet shows any time with a fraction of a second as `mm:ss.0`, and saves it without its hours.
    let may_be_truncated = clock.len() == "59:50.0".len() && clock.find(':') == Some(2);
    let seconds = match parts[..] {
        [hours, minutes, seconds] => hours * 3600.0 + minutes * 60.0 + seconds,
        [hours, minutes] if column_unit == Some(Unit::Hours) => hours * 3600.0 + minutes * 60.0,
        [minutes, seconds] if column_unit == Some(Unit::Minutes) => minutes * 60.0 + seconds,
        [_, _] if may_be_truncated => return Err(TRUNCATED_TIME),
        [minutes, seconds] if is_minutes_and_seconds(clock) => minutes * 60.0 + seconds,
        [_, _] => return Err("could be h:mm or m:ss. Set the column's unit to hours or minutes"),
        _ => return Err(INVALID_DURATION),
    };
    Ok((f64::from(days) * 86_400.0 + seconds) * 1e6)
}
