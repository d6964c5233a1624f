//! A job as a row describes it, and what is derived from a list of them.

use schedlab_engine::Time;
use std::ops::Range;

#[derive(Default)]
pub struct Job<'a> {
    pub name: &'a str,
    pub source: &'a str,
    pub arrival: Time,
    /// With `bursts`, the sum of the CPU bursts.
    pub size: Time,
    pub bursts: Vec<Time>,
    pub priority: Option<i32>,
    pub tickets: Option<i32>,
    /// Relative to `arrival`.
    pub deadline: Option<Time>,
    /// When the job occupied a worker, if the row shows that.
    pub run_interval: Option<Range<Time>>,
}

/// The largest number of jobs that ran at once, or `None` if no job has a `run_interval`. A job that starts when
/// another finishes does not overlap it.
pub fn find_peak_concurrency(jobs: &[Job]) -> Option<usize> {
    let intervals = jobs.iter().filter_map(|job| job.run_interval.as_ref());
    let (mut starts, mut ends): (Vec<Time>, Vec<Time>) = intervals.map(|range| (range.start, range.end)).unzip();
    starts.sort_unstable();
    ends.sort_unstable();

    let mut peak = None;
    let mut ended_count = 0;
    for (index, start) in starts.iter().enumerate() {
        ended_count += ends[ended_count..].iter().take_while(|&end| end <= start).count();
        let running_count = (index + 1).saturating_sub(ended_count);
        peak = peak.max(Some(running_count));
    }
    peak
}
