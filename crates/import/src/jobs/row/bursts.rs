//! Lists of alternating CPU and I/O bursts.

use super::error::JOB_TOO_LONG;
use crate::jobs::cell::{self, CellError, DecimalMark, Unit};
use schedlab_engine::{Time, limits};

/// Appends the bursts in `text` to `bursts`.
pub fn parse_bursts(
    text: &str,
    unit: Option<Unit>,
    decimal_mark: DecimalMark,
    bursts: &mut Vec<Time>,
) -> Result<(), CellError> {
    // The space in `5 ms` does not separate two items.
    let is_single_duration = !cell::split_unit(text).1.is_empty() && text.split(' ').count() <= 2;
    if is_single_duration && let Ok(burst) = cell::parse_duration(text, unit, decimal_mark) {
        bursts.push(burst);
        return Ok(());
    }
    for item in cell::split_list(text, decimal_mark) {
        let burst = cell::parse_duration(item, unit, decimal_mark);
        bursts.push(burst.map_err(|_| "is not a list of bursts such as 5, 3, 2")?);
    }
    Ok(())
}

/// Validates a job's `bursts` and returns the sum of the CPU ones.
pub fn sum_cpu_bursts(bursts: &[Time]) -> Result<Time, CellError> {
    let cpu_bursts = bursts.iter().step_by(2);
    if bursts.len().is_multiple_of(2) {
        Err("ends the job with an I/O burst. Bursts alternate CPU, I/O, CPU and end on the CPU")
    } else if bursts.len() > 1 && cpu_bursts.clone().any(|&burst| burst == 0) {
        Err("gives the job a CPU burst of 0")
    } else if bursts.iter().copied().fold(0, Time::saturating_add) > limits::MAX_TIME {
        Err(JOB_TOO_LONG)
    } else {
        Ok(cpu_bursts.sum())
    }
}
