//! Converts every data row to a job, and reports each row that is invalid.

mod bursts;
mod error;
mod fields;
mod instant;
mod reader;
mod time_span;

use super::column::has_role;
use super::failure::Failure;
use super::job::Job;
use super::locale::LocaleFormat;
use super::table::Table;
use super::{Column, JobsOptions, Role};
use crate::text::{format_line, format_lines};
use error::RowError;
use instant::Clock;
use reader::RowReader;
use schedlab_engine::{Problem, limits};

pub fn read_rows<'a>(
    table: &'a Table,
    columns: &'a [Column],
    locale: &'a LocaleFormat,
    options: &JobsOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Job<'a>>, Failure> {
    let mut reader = RowReader::new(table, columns, locale);
    let mut jobs = Vec::with_capacity(table.row_count());
    let mut problems = Vec::new();
    let mut invalid_lines = Vec::new();
    for row in table.iter_rows() {
        match reader.read_job(row) {
            Ok(job) => jobs.push(job),
            Err(error @ RowError::Cell { column, .. }) if column.is_optional => {
                let problem = Problem::new(format_line(row.line_number()), error.format_message(row));
                return Err(Failure::in_column(column, problem));
            }
            Err(error) => {
                invalid_lines.push(row.line_number());
                if problems.len() < limits::MAX_PROBLEMS {
                    problems.push(Problem::new(format_line(row.line_number()), error.format_message(row)));
                }
            }
        }
    }
    // This comes first, because a clock change can make a valid row seem to finish before it started.
    if reader.clock() == Some(Clock::Local) {
        reader.time_span().check_local_times()?;
    }
    if !invalid_lines.is_empty() {
        if !options.skip_bad_rows || jobs.is_empty() {
            let unreported_lines = &invalid_lines[problems.len()..];
            if !unreported_lines.is_empty() {
                problems
                    .push(Problem::new("", format!("More rows cannot be read: {}.", format_lines(unreported_lines))));
            }
            return Err(Failure::Problems(problems));
        }
        notes.push(format!("Left out as unreadable: {}.", format_lines(&invalid_lines)));
    }

    let is_log = table.is_log_format() || is_log(columns, reader.clock());
    if is_log {
        shift_first_arrival_to_zero(&mut jobs);
    }
    if jobs.iter().any(|job| job.arrival > limits::MAX_TIME) {
        let message = "The arrivals span more than 100 years. Check the earliest and the latest.";
        return Err(Problem::new("", message).into());
    }

    if !has_role(columns, Role::Arrival) {
        notes.push(match reader.clock() {
            None => "There are no arrival times, so every job arrives at 0.".into(),
            Some(_) => "There are no arrival times, so a job arrives when it started.".into(),
        });
    }
    if is_log && jobs.iter().all(|job| job.run_interval.is_none()) && options.workers.is_none() {
        notes.push("There are no start times to estimate the number of workers from, so it is 1.".into());
    }
    if has_role(columns, Role::Deadline) && !is_log && jobs.iter().any(|job| job.arrival > 0) {
        let note = "Deadlines were read as times on the clock. If they count from each arrival, mark them as relative.";
        notes.push(note.into());
    }
    if has_role(columns, Role::Priority) && jobs.iter().any(|job| job.priority.is_none()) {
        notes.push("A job with no priority has priority 0.".into());
    }
    Ok(jobs)
}

/// Whether the table records a real system, whose time origin is arbitrary, rather than an exercise.
fn is_log(columns: &[Column], clock: Option<Clock>) -> bool {
    let has_sizes = has_role(columns, Role::Size) || has_role(columns, Role::Bursts);
    clock.is_some_and(Clock::is_wall_clock)
        || !has_sizes
        || columns.iter().any(|column| column.role == Role::Arrival && column.has_log_header)
}

fn shift_first_arrival_to_zero(jobs: &mut [Job]) {
    let origin = jobs.iter().map(|job| job.arrival).min().unwrap_or(0);
    for job in jobs {
        job.arrival -= origin;
    }
}
