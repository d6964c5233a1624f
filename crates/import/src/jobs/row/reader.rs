//! Builds a job from the parsed cells of a row, and checks that its times are consistent.

use super::error::{JOB_TOO_LONG, RowError};
use super::fields::{FieldParser, Fields, TimeField};
use super::instant::Clock;
use super::time_span::TimeSpan;
use crate::jobs::cell::{CellError, is_blank};
use crate::jobs::column::has_role;
use crate::jobs::job::Job;
use crate::jobs::locale::LocaleFormat;
use crate::jobs::table::{Row, Table};
use crate::jobs::{Column, Role};
use schedlab_engine::time::DAY;
use schedlab_engine::{Time, limits};
use std::ops::Range;

const PAST_MIDNIGHT: CellError = "goes back in time. If the log runs past midnight, it needs dates";
/// The most by which rounding a start, a finish and a size to microseconds can make them disagree.
const ROUNDING_ERROR: Time = 2;

pub struct RowReader<'a> {
    table: &'a Table,
    columns: &'a [Column],
    parser: FieldParser<'a>,
    /// Tracked only on [`Clock::TimeOfDay`].
    previous_arrival: Option<Time>,
}

impl<'a> RowReader<'a> {
    pub fn new(table: &'a Table, columns: &'a [Column], locale: &'a LocaleFormat) -> Self {
        Self { table, columns, parser: FieldParser::new(table, columns, locale), previous_arrival: None }
    }

    /// The clock of the valid rows so far. `None` if they have no instants.
    pub fn clock(&self) -> Option<Clock> {
        self.parser.instants.clock
    }

    /// The span of the valid rows so far.
    pub fn time_span(&self) -> TimeSpan<'a> {
        self.parser.time_span
    }

    pub fn read_job(&mut self, row: Row<'a>) -> Result<Job<'a>, RowError<'a>> {
        let (clock_before, time_span_before) = (self.clock(), self.time_span());
        let result = self.parser.parse_row(row).and_then(|fields| self.build_job(row, fields));
        if result.is_err() {
            // An invalid row must not determine the table's clock or span.
            self.parser.instants.clock = clock_before;
            self.parser.time_span = time_span_before;
        }
        result
    }

    fn build_job(&mut self, row: Row, fields: Fields<'a>) -> Result<Job<'a>, RowError<'a>> {
        self.check_order(fields.arrival, fields.start, "is before the arrival")?;
        self.check_order(fields.start.or(fields.arrival), fields.finish, "is before the job began")?;
        let size = self.resolve_size(row, &fields)?;
        let arrival = self.resolve_arrival(row, &fields, size)?;
        self.check_same_day(&fields, arrival)?;
        let deadline = match fields.deadline {
            Some(deadline) => Some(to_relative_deadline(deadline, arrival)?),
            None => fields.relative_deadline,
        };
        let run_interval = self.get_run_interval(&fields, size);
        let Fields { name, source, bursts, priority, tickets, .. } = fields;
        Ok(Job { name, source, arrival, size, bursts, priority, tickets, deadline, run_interval })
    }

    fn has_wall_clock(&self) -> bool {
        self.clock().is_some_and(Clock::is_wall_clock)
    }

    fn check_order(
        &self,
        earlier: Option<TimeField>,
        later: Option<TimeField<'a>>,
        error: CellError,
    ) -> Result<(), RowError<'a>> {
        match (earlier, later) {
            (Some(earlier), Some(later)) if later.time < earlier.time => {
                let error = if self.clock() == Some(Clock::TimeOfDay) { PAST_MIDNIGHT } else { error };
                Err(RowError::in_cell(later.column, error))
            }
            _ => Ok(()),
        }
    }

    /// In a log with no dates, an arrival over 12 hours before the previous one means that midnight has passed.
    fn check_same_day(&mut self, fields: &Fields<'a>, arrival: Time) -> Result<(), RowError<'a>> {
        if self.clock() == Some(Clock::TimeOfDay)
            && let Some(field) = fields.arrival.or(fields.start).or(fields.finish)
        {
            if self.previous_arrival.is_some_and(|previous| previous - arrival > DAY / 2) {
                return Err(RowError::in_cell(field.column, PAST_MIDNIGHT));
            }
            self.previous_arrival = Some(arrival);
        }
        Ok(())
    }

    fn resolve_size(&self, row: Row, fields: &Fields<'a>) -> Result<Time, RowError<'a>> {
        let size = match (fields.size, fields.start, fields.finish) {
            (Some(size), _, _) => size,
            (None, Some(start), Some(finish)) => TimeField { time: finish.time - start.time, ..finish },
            _ => return Err(self.report_blank_cell(row, &[Role::Size, Role::Bursts, Role::Start, Role::Finish])),
        };
        if size.time > limits::MAX_TIME { Err(RowError::in_cell(size.column, JOB_TOO_LONG)) } else { Ok(size.time) }
    }

    /// Without an arrival column, a job arrives when it starts, or at 0 if the table has no starts.
    fn resolve_arrival(&self, row: Row, fields: &Fields, size: Time) -> Result<Time, RowError<'a>> {
        if let Some(arrival) = fields.arrival {
            return Ok(arrival.time);
        }
        if has_role(self.columns, Role::Arrival) {
            return Err(self.report_blank_cell(row, &[Role::Arrival]));
        }
        if let Some(start) = fields.start {
            return Ok(start.time);
        }
        if let Some(finish) = fields.finish
            && self.has_wall_clock()
        {
            return Ok(finish.time - size);
        }
        if has_role(self.columns, Role::Start) || self.has_wall_clock() && has_role(self.columns, Role::Finish) {
            return Err(self.report_blank_cell(row, &[Role::Start, Role::Finish]));
        }
        Ok(0)
    }

    fn get_run_interval(&self, fields: &Fields, size: Time) -> Option<Range<Time>> {
        let start = fields.start?.time;
        let is_log = self.has_wall_clock() || self.table.is_log_format();
        match fields.finish {
            // In an exercise or a simulation, a job that took longer than its size was preempted or in I/O.
            Some(finish) => (is_log || finish.time - start <= size + ROUNDING_ERROR).then_some(start..finish.time),
            None => is_log.then_some(start..start + size),
        }
    }

    /// The error for the first blank cell among the columns with one of `roles`.
    fn report_blank_cell(&self, row: Row, roles: &[Role]) -> RowError<'a> {
        match self.columns.iter().find(|column| roles.contains(&column.role) && is_blank(row.get_cell(column.index))) {
            Some(column) => RowError::in_cell(column, "gives no time"),
            None => RowError::CellCount { expected: self.table.typical_cell_count },
        }
    }
}

fn to_relative_deadline(deadline: TimeField<'_>, arrival: Time) -> Result<Time, RowError<'_>> {
    let error = match deadline.time - arrival {
        ..0 => "is before the arrival. If it counts from the arrival, mark it as relative",
        relative_deadline @ 0..=limits::MAX_TIME => return Ok(relative_deadline),
        _ => "is over 100 years after the arrival",
    };
    Err(RowError::in_cell(deadline.column, error))
}
