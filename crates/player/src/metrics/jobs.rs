//! The table of jobs.

use super::MISSING_VALUE;
use schedlab_chart::format_job_time;
use schedlab_engine::time::format_approximate;
use schedlab_engine::{Run, Time, explain};

const COLUMNS: [&str; 7] = ["Job", "Due", "Size", "Start", "Finish", "Attempts", "Outcome"];

#[derive(Clone, Debug, PartialEq)]
pub struct JobRow {
    pub job_id: u32,
    pub name: String,
    /// A cell for each column after the first.
    pub cells: Vec<String>,
}

fn has_input_ages(run: &Run) -> bool {
    run.scenario.sources.iter().any(|source| source.reads.is_some())
}

pub fn list_job_columns(run: &Run) -> Vec<String> {
    COLUMNS.into_iter().chain(has_input_ages(run).then_some("Age of input")).map(String::from).collect()
}

pub fn format_job_row(run: &Run, job_id: u32) -> JobRow {
    let trace = &run.trace;
    let job = trace.get_job(job_id);
    let format_time = |time: Option<Time>| time.map_or(MISSING_VALUE.into(), |time| format_job_time(run, job_id, time));
    let mut cells = vec![
        format_time(Some(job.due)),
        format_approximate(job.size),
        format_time(trace.get_start_time(job_id)),
        format_time(trace.get_finish_time(job_id)),
        trace.get_attempt_count(job_id).to_string(),
        trace.get_outcome(job_id).label().into(),
    ];
    if has_input_ages(run) {
        cells.push(trace.get_input_age(job_id).map_or(MISSING_VALUE.into(), format_approximate));
    }
    JobRow { job_id, name: explain::format_job_name(run, job_id), cells }
}
