//! Parses each cell of a row according to its column's role.

use super::bursts::{parse_bursts, sum_cpu_bursts};
use super::error::RowError;
use super::instant::InstantParser;
use super::time_span::TimeSpan;
use crate::jobs::cell::{self, DecimalMark};
use crate::jobs::locale::LocaleFormat;
use crate::jobs::table::{Cell, Row, Table};
use crate::jobs::{Column, Role};
use schedlab_engine::Time;
use schedlab_engine::time::DAY;

/// A time, with the column to name in an error about it.
#[derive(Clone, Copy)]
pub struct TimeField<'a> {
    pub time: Time,
    pub column: &'a Column,
}

/// The parsed cells of one row. A blank cell or a missing column leaves its field empty.
#[derive(Default)]
pub struct Fields<'a> {
    pub name: &'a str,
    pub source: &'a str,
    pub arrival: Option<TimeField<'a>>,
    pub start: Option<TimeField<'a>>,
    pub finish: Option<TimeField<'a>>,
    pub deadline: Option<TimeField<'a>>,
    /// With `bursts`, the sum of the CPU bursts.
    pub size: Option<TimeField<'a>>,
    pub bursts: Vec<Time>,
    pub relative_deadline: Option<Time>,
    pub priority: Option<i32>,
    pub tickets: Option<i32>,
}

pub struct FieldParser<'a> {
    table: &'a Table,
    /// The columns that are not ignored.
    columns: Vec<&'a Column>,
    date_columns: Vec<&'a Column>,
    decimal_mark: DecimalMark,
    pub instants: InstantParser<'a>,
    /// The span of the instants that were parsed.
    pub time_span: TimeSpan<'a>,
}

impl<'a> FieldParser<'a> {
    pub fn new(table: &'a Table, columns: &'a [Column], locale: &'a LocaleFormat) -> Self {
        Self {
            table,
            columns: columns.iter().filter(|column| column.role != Role::Ignore).collect(),
            date_columns: columns.iter().filter(|column| column.role == Role::Date).collect(),
            decimal_mark: locale.decimal_mark,
            instants: InstantParser::new(locale, table.is_export()),
            time_span: TimeSpan::default(),
        }
    }

    pub fn parse_row(&mut self, row: Row<'a>) -> Result<Fields<'a>, RowError<'a>> {
        if let Some(message) = self.table.get_row_error(row) {
            return Err(RowError::Format(message));
        }
        self.check_cell_count(row)?;
        let mut fields = Fields::default();
        let mut blank_burst_column = None;
        for position in 0..self.columns.len() {
            let column = self.columns[position];
            let text = row.get_cell(column.index);
            match column.role {
                Role::Name => fields.name = self.unescape_text(text),
                Role::Source => fields.source = self.unescape_text(text),
                Role::Bursts if cell::is_blank(text) => blank_burst_column = Some(column),
                Role::Bursts => {
                    // After a blank among several burst columns, CPU and I/O would be swapped.
                    if let Some(blank_column) = blank_burst_column {
                        return Err(RowError::in_cell(blank_column, "leaves a gap between bursts. Write 0"));
                    }
                    self.parse_burst_cells(row, column, &mut fields)?;
                }
                _ if cell::is_blank(text) => {}
                _ => self.parse_value(row, column, &mut fields)?,
            }
        }
        if let Some(size) = &mut fields.size
            && !fields.bursts.is_empty()
        {
            size.time = sum_cpu_bursts(&fields.bursts).map_err(|error| RowError::in_cell(size.column, error))?;
        }
        Ok(fields)
    }

    fn parse_value(&mut self, row: Row<'a>, column: &'a Column, fields: &mut Fields<'a>) -> Result<(), RowError<'a>> {
        let text = row.get_cell(column.index);
        let decimal_mark = self.decimal_mark;
        let to_row_error = |error| RowError::in_cell(column, error);
        let parse_duration = || cell::parse_duration(text, column.unit, decimal_mark).map_err(to_row_error);
        match column.role {
            Role::Arrival => fields.arrival = Some(self.parse_instant(row, column, None)?),
            Role::Start => fields.start = Some(self.parse_instant(row, column, fields.arrival)?),
            Role::Finish => fields.finish = Some(self.parse_instant(row, column, fields.start.or(fields.arrival))?),
            Role::Deadline => fields.deadline = Some(self.parse_instant(row, column, fields.arrival)?),
            Role::Size => fields.size = Some(TimeField { time: parse_duration()?, column }),
            Role::RelativeDeadline => fields.relative_deadline = Some(parse_duration()?),
            Role::Priority => {
                let priority = cell::parse_integer(text, decimal_mark);
                fields.priority = Some(priority.ok_or(to_row_error("is not an integer"))?);
            }
            Role::Tickets => {
                let tickets = cell::parse_integer(text, decimal_mark).filter(|&tickets| tickets > 0);
                fields.tickets = Some(tickets.ok_or(to_row_error("is not a positive integer"))?);
            }
            Role::Name | Role::Source | Role::Bursts | Role::Date | Role::Ignore => {}
        }
        Ok(())
    }

    /// `previous` is the instant in the same row that this one follows.
    fn parse_instant(
        &mut self,
        row: Row<'a>,
        column: &'a Column,
        previous: Option<TimeField>,
    ) -> Result<TimeField<'a>, RowError<'a>> {
        let midnight = self.find_midnight(row, column)?;
        let text = row.get_cell(column.index);
        let mut parse_on = |midnight| {
            self.instants.parse_instant(text, column, midnight).map_err(|error| RowError::in_cell(column, error))
        };
        let mut time = parse_on(midnight)?;
        // With one date for the whole row, a job that runs past midnight ends on the next day.
        if self.date_columns.len() == 1 && previous.is_some_and(|previous| previous.time - time > DAY / 2) {
            time = parse_on(midnight.map(|midnight| midnight + DAY))?;
        }
        self.time_span.include(time, Cell { line_number: row.line_number(), text });
        Ok(TimeField { time, column })
    }

    /// The date for a time of day in `column`: from the nearest date column to its left, or else from the first.
    fn find_midnight(&self, row: Row, column: &Column) -> Result<Option<Time>, RowError<'a>> {
        let nearest_to_left = self.date_columns.iter().rfind(|date_column| date_column.index < column.index);
        let Some(&date_column) = nearest_to_left.or(self.date_columns.first()) else { return Ok(None) };
        let midnight = self.instants.parse_date(row.get_cell(date_column.index));
        midnight.map(Some).map_err(|error| RowError::in_cell(date_column, error))
    }

    fn parse_burst_cells(&self, row: Row, column: &'a Column, fields: &mut Fields<'a>) -> Result<(), RowError<'a>> {
        let end_index = if self.is_open_ended(column) { row.cell_count() } else { column.index + 1 };
        for index in column.index..end_index {
            parse_bursts(row.get_cell(index), column.unit, self.decimal_mark, &mut fields.bursts)
                .map_err(|error| RowError::in_cell(column, error))?;
        }
        fields.size = Some(TimeField { time: 0, column });
        Ok(())
    }

    /// A list of bursts in the last column may continue into further cells.
    fn is_open_ended(&self, column: &Column) -> bool {
        column.role == Role::Bursts && column.index + 1 == self.table.column_count()
    }

    fn check_cell_count(&self, row: Row) -> Result<(), RowError<'a>> {
        let last_column = self.columns.last();
        let is_too_long =
            row.cell_count() > self.table.column_count() && !last_column.is_some_and(|last| self.is_open_ended(last));
        // Without delimiters, nothing shows which cell of a short row is missing.
        let is_too_short = row.cell_count() < self.table.typical_cell_count
            && self.table.separator.is_some_and(|separator| !separator.keeps_blank_cells())
            && last_column.is_none_or(|last| last.role != Role::Bursts);
        if is_too_long || is_too_short {
            return Err(RowError::CellCount { expected: self.table.column_count() });
        }
        Ok(())
    }

    /// The export puts an apostrophe before text that a spreadsheet would evaluate as a formula.
    fn unescape_text(&self, text: &'a str) -> &'a str {
        if self.table.is_export() { text.strip_prefix('\'').unwrap_or(text) } else { text }
    }
}
