//! Round times for axis labels and grid lines.

use crate::Projection;
use crate::format::uses_calendar;
use schedlab_engine::calendar::LocalTime;
use schedlab_engine::time::{DAY, HOUR, MILLISECOND, MINUTE, SECOND};
use schedlab_engine::{Run, Time};

const MIN_TICK_SPACING: f64 = 84.0;
const COMPACT_MIN_TICK_SPACING: f64 = 68.0;
/// 5 January 1970 as a local time. Calendar ticks count from it, so that weeks start on Monday.
const FIRST_MONDAY: Time = 4 * DAY;

const DECIMAL_MULTIPLES: &[Time] = &[1, 2, 5, 10, 20, 50, 100, 200, 500];
const SEXAGESIMAL_MULTIPLES: &[Time] = &[1, 2, 5, 10, 15, 30];
/// Each unit with its round multiples, in ascending order.
const ROUND_STEPS: [(Time, &[Time]); 6] = [
    (1, DECIMAL_MULTIPLES),
    (MILLISECOND, DECIMAL_MULTIPLES),
    (SECOND, SEXAGESIMAL_MULTIPLES),
    (MINUTE, SEXAGESIMAL_MULTIPLES),
    (HOUR, &[1, 2, 3, 6, 12]),
    (DAY, &[1, 2, 7, 14, 28, 91, 182, 364, 1_000, 2_000, 5_000, 10_000]),
];

/// The shortest round duration that is at least `min_step`.
pub(crate) fn round_up_step(min_step: Time) -> Time {
    ROUND_STEPS
        .iter()
        .flat_map(|(unit, multiples)| multiples.iter().map(move |multiple| unit * multiple))
        .find(|&step| step >= min_step)
        .unwrap_or(min_step)
}

pub(crate) fn get_tick_step(projection: Projection) -> Time {
    let min_spacing = if projection.is_compact() { COMPACT_MIN_TICK_SPACING } else { MIN_TICK_SPACING };
    round_up_step((projection.window.duration() as f64 * min_spacing / projection.bounds.width) as Time)
}

/// The times in the window that get a grid line.
pub(crate) fn get_tick_times(run: &Run, projection: Projection) -> Vec<Time> {
    let window = projection.window;
    let step = get_tick_step(projection);
    // The first candidate precedes the window, and a clock change can move one more into it.
    let offsets = (0..window.duration() / step + 3).map(|index| index * step);
    let mut times: Vec<Time> = if uses_calendar(run) {
        let local_start = run.calendar.to_local_time(window.start).0;
        let first_local_tick = (local_start - FIRST_MONDAY).div_euclid(step) * step + FIRST_MONDAY;
        if step >= HOUR {
            offsets.map(|offset| run.calendar.to_run_time(LocalTime(first_local_tick + offset))).collect()
        } else {
            // Short steps stay evenly spaced, so that a repeated hour has ticks in both passes.
            offsets.map(|offset| window.start + first_local_tick - local_start + offset).collect()
        }
    } else {
        offsets.map(|offset| window.start / step * step + offset).collect()
    };
    times.retain(|&time| window.contains(time));
    times.dedup();
    times
}
