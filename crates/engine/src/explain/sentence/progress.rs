//! Findings about the work that gets done.

use super::{find_max_source, format_number, format_plural, format_seconds, get_max_queued};
use crate::explain::{format_job_name, get_total_run_time, select_form};
use crate::text::{format_count, format_decimal, format_list};
use crate::time::{Time, format_approximate};
use crate::{Outcome, Run};

/// The sentence for a run to which no other finding applies.
pub fn describe_progress(run: &Run) -> String {
    let summary = &run.summary;
    if summary.jobs == 0 {
        return "No job is due in this run".into();
    }
    let done = describe_done_jobs(run);
    if let Some(age) = summary.oldest_waiting.filter(|&age| summary.queue.max > 0 && age > get_max_queued(summary)) {
        return format!("{done}; the oldest that still waits was due {} before the end", format_seconds(age));
    }
    match find_max_source(run, &|_, metrics| get_max_queued(metrics)) {
        Some((source, metrics)) => {
            let subject = if summary.sources.len() > 1 { format_plural(source) } else { "they".into() };
            let mean = format_seconds(metrics.queued.map_or(0.0, |queued| queued.mean));
            let max = format_seconds(get_max_queued(metrics));
            format!("{done}; {subject} queue for {mean} on average and {max} at worst")
        }
        None if summary.queued.is_some() && summary.jobs > 1 => format!("{done}, without queueing"),
        None => done,
    }
}

pub fn describe_done_jobs(run: &Run) -> String {
    let (summary, done_count) = (&run.summary, run.summary.outcomes[Outcome::Done]);
    let all_jobs = format_count(summary.jobs, "job");
    match summary.makespan.filter(|_| done_count == summary.jobs).map(format_seconds) {
        Some(makespan) if done_count == 1 => format!("The one job is done after {makespan}"),
        Some(makespan) if done_count == 2 => format!("Both jobs are done after {makespan}"),
        Some(makespan) => format!("All {all_jobs} are done after {makespan}"),
        None => {
            let verb = select_form(done_count, "is", "are");
            format!("{} of {all_jobs} {verb} done in {}", format_number(done_count), format_seconds(summary.length))
        }
    }
}

pub fn describe_stale_input(run: &Run) -> Option<String> {
    if run.scenario.sources.iter().all(|source| source.reads.is_none()) {
        return None;
    }
    let (age, id) = (0..run.trace.job_count()).filter_map(|id| Some((run.trace.get_input_age(id)?, id))).max()?;
    let source = run.get_source(id);
    let input = source.reads.as_ref()?;
    Some(format!("The {} read what {input} finished up to {} earlier", format_plural(source), format_approximate(age)))
}

/// A few jobs compete for the whole run.
pub fn describe_shares(run: &Run) -> Option<String> {
    if !(2..=4).contains(&run.summary.jobs) || run.summary.makespan.is_some() {
        return None;
    }
    let ids = 0..run.summary.jobs;
    let total_time: Time = ids.clone().map(|id| get_total_run_time(run, id)).sum();
    let format_share = |id| {
        let percent = 100.0 * get_total_run_time(run, id) as f64 / total_time as f64;
        format!("{}% to {}", format_decimal(percent, 0), format_job_name(run, id))
    };
    (total_time > 0).then(|| {
        format!("No job finishes; the running time goes {}", format_list(&ids.map(format_share).collect::<Vec<_>>()))
    })
}
