//! The conventions of Slurm's `sacct`, which lists a job's steps as rows, and includes jobs that have not run.

use super::{Row, Table, note_omitted_lines};
use crate::text::{contains_ignore_case, format_line, truncate_text};
use schedlab_engine::Problem;
use std::collections::{BTreeMap, HashSet};

const ID_HEADERS: [&str; 2] = ["jobid", "jobidraw"];
/// Beside a job's id or name, any of these headers identifies `sacct`.
const SACCT_HEADERS: [&str; 6] = ["elapsed", "elapsedraw", "submit", "alloccpus", "ncpus", "cputime"];
const STEP_NAMES: [&str; 2] = ["batch", "extern"];
const UNSET_TIMES: [&str; 2] = ["Unknown", "None"];
const UNFINISHED_STATES: [&str; 2] = ["RUNNING", "SUSPENDED"];

pub fn is_sacct_output(table: &Table) -> bool {
    let has_column = |name: &&str| table.find_column(name).is_some();
    let has_steps = |id_column| {
        let mut ids = table.iter_column(id_column).take(100);
        ids.any(|id| split_step_id(id.text).is_some_and(|(_, step)| step.starts_with("ba")))
    };
    match find_id_column(table) {
        Some(id_column) => SACCT_HEADERS.iter().any(has_column) || has_steps(id_column),
        None => table.headers.iter().any(|header| header == "JobName") && SACCT_HEADERS.iter().any(has_column),
    }
}

/// Removes the steps and the jobs that never started, and marks the unfinished jobs as invalid.
pub fn select_jobs(table: &mut Table, notes: &mut Vec<String>) -> Result<(), Problem> {
    let columns = SacctColumns::find(table);
    let job_ids: HashSet<&str> = table.iter_rows().map(|row| get_cell(row, columns.id)).collect();
    let mut job_rows = Vec::new();
    let mut row_errors = BTreeMap::new();
    let mut step_lines = Vec::new();
    let mut unstarted_lines = Vec::new();
    for &index in &table.data_rows {
        let row = table.grid.get_row(index);
        if columns.is_step(row, &job_ids)? {
            step_lines.push(row.line_number());
        } else if columns.is_unstarted(row) {
            unstarted_lines.push(row.line_number());
        } else {
            if let Some(value) = columns.find_unfinished_marker(row) {
                let message = format!(
                    "\"{value}\" shows that the job has not finished, so its run time is unknown. \
                     Leave out such rows (skip_bad_rows)."
                );
                row_errors.insert(row.line_number(), message);
            }
            job_rows.push(index);
        }
    }
    table.data_rows = job_rows;
    table.row_errors = row_errors;
    note_omitted_lines("steps of a Slurm job", &step_lines, notes);
    note_omitted_lines("jobs that never started", &unstarted_lines, notes);
    Ok(())
}

/// The index of each field that `sacct` was asked for.
struct SacctColumns {
    id: Option<usize>,
    name: Option<usize>,
    state: Option<usize>,
    start: Option<usize>,
    end: Option<usize>,
}

impl SacctColumns {
    fn find(table: &Table) -> Self {
        Self {
            id: find_id_column(table),
            name: table.find_column("jobname"),
            state: table.find_column("state"),
            start: table.find_column("start"),
            end: table.find_column("end"),
        }
    }

    /// Fails if the row may be a step, but the table does not show of which job.
    fn is_step(&self, row: Row, job_ids: &HashSet<&str>) -> Result<bool, Problem> {
        let id = get_cell(row, self.id);
        let name = get_cell(row, self.name);
        let (value, cause) = match split_step_id(id) {
            Some((job_id, _)) if job_ids.contains(job_id) => return Ok(true),
            Some(_) => (id, "is a step of a job that is not listed"),
            None if id.ends_with('+') => (id, "is truncated, so it could be a job or a step"),
            None if self.id.is_none() && STEP_NAMES.contains(&name) => {
                (name, "is a step, but there is no JobID column")
            }
            None => return Ok(false),
        };
        let message = format!("\"{}\" {cause}. List only the jobs, with sacct -X -P.", truncate_text(value));
        Err(Problem::new(format_line(row.line_number()), message))
    }

    fn is_unstarted(&self, row: Row) -> bool {
        contains_ignore_case(&UNSET_TIMES, get_cell(row, self.start))
            || get_cell(row, self.state).eq_ignore_ascii_case("PENDING")
    }

    fn find_unfinished_marker<'a>(&self, row: Row<'a>) -> Option<&'a str> {
        let state = Some(get_cell(row, self.state)).filter(|state| contains_ignore_case(&UNFINISHED_STATES, state));
        state.or(Some(get_cell(row, self.end)).filter(|end| contains_ignore_case(&UNSET_TIMES, end)))
    }
}

fn find_id_column(table: &Table) -> Option<usize> {
    ID_HEADERS.iter().find_map(|name| table.find_column(name))
}

fn get_cell(row: Row<'_>, column_index: Option<usize>) -> &str {
    column_index.map_or("", |index| row.get_cell(index))
}

/// Splits `501.batch` or `501_3.0` into the job's id and the step's.
fn split_step_id(id: &str) -> Option<(&str, &str)> {
    let is_job_id = |text: &str| text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'_' | b'+'));
    id.split_once('.').filter(|(job_id, _)| is_job_id(job_id))
}
