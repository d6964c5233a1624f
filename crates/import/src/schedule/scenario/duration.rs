//! Chooses how much time an imported scenario covers.

use super::TimedJob;
use schedlab_engine::time::{DAY, HOUR};
use schedlab_engine::{Time, limits};

/// The duration covers this many triggers of every job, and this many of its worst runs in a row.
const TARGET_TRIGGER_COUNT: usize = 12;
const TARGET_WORST_RUN_COUNT: i64 = 6;
/// An overlap needs this many triggers to show.
const MIN_TRIGGER_COUNT: usize = 3;
/// The limit for a job takes precedence over the targets, so that a chart can show every run. Only the total limit
/// takes precedence over [`MIN_TRIGGER_COUNT`].
const MAX_TRIGGERS_PER_JOB: usize = 2_500;
const MAX_TOTAL_TRIGGERS: usize = 100_000;
const ROUND_DURATIONS: [Time; 11] =
    [HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 4 * DAY, 7 * DAY, 14 * DAY, 28 * DAY];

pub fn get_max_triggers_per_job(job_count: usize) -> usize {
    MAX_TRIGGERS_PER_JOB.min(MAX_TOTAL_TRIGGERS / job_count.max(1))
}

pub(super) fn choose_duration(jobs: &[TimedJob]) -> Time {
    let target = jobs.iter().map(get_target_duration).max().unwrap_or(DAY);
    let target = ROUND_DURATIONS.into_iter().find(|&round| round >= target).unwrap_or(round_up(target, DAY));

    // A job's list of triggers ends at its limit.
    let limit = jobs.iter().filter_map(|timed| timed.job.triggers.last().copied()).min().unwrap_or(limits::MAX_TIME);
    let limit = if limit > DAY { limit / DAY * DAY } else { round_up(limit, HOUR) };
    let headroom = MAX_TOTAL_TRIGGERS / jobs.len().max(1) / get_max_triggers_per_job(jobs.len());
    let affordable = jobs.iter().map(get_min_duration).filter(|&duration| duration <= limit * headroom as i64);
    let required = affordable.max().unwrap_or(0);
    let limit = if required > limit { round_up(required, DAY) } else { limit };
    target.min(limit).min(limits::MAX_TIME)
}

/// The shortest duration in which the job's findings can show.
pub(super) fn get_min_duration(TimedJob { job, run_times }: &TimedJob) -> Time {
    job.triggers[MIN_TRIGGER_COUNT.min(job.triggers.len()) - 1].max(job.triggers[0] + 2 * run_times.worst) + 1
}

fn get_target_duration(TimedJob { job, run_times }: &TimedJob) -> Time {
    let last_trigger = job.triggers[TARGET_TRIGGER_COUNT.min(job.triggers.len()) - 1];
    let end_of_typical_runs = last_trigger + run_times.typical + 1;
    let end_of_worst_runs = job.triggers[0] + TARGET_WORST_RUN_COUNT * run_times.worst;
    end_of_typical_runs.max(end_of_worst_runs)
}

fn round_up(time: Time, unit: Time) -> Time {
    (time + unit - 1) / unit * unit
}
