//! Why a row is not a valid job.

use crate::jobs::Column;
use crate::jobs::cell::CellError;
use crate::jobs::table::Row;
use crate::text::truncate_text;

pub const JOB_TOO_LONG: CellError = "makes the job longer than 100 years";

/// It holds no text of its own, because a log may have many invalid rows and only the first few are reported.
#[derive(Clone, Copy)]
pub enum RowError<'a> {
    /// See [`Table::get_row_error`](crate::jobs::table::Table::get_row_error).
    Format(&'a str),
    CellCount {
        expected: usize,
    },
    Cell {
        column: &'a Column,
        error: CellError,
    },
}

impl<'a> RowError<'a> {
    pub fn in_cell(column: &'a Column, error: CellError) -> Self {
        RowError::Cell { column, error }
    }

    pub fn format_message(&self, row: Row) -> String {
        match *self {
            RowError::Format(message) => message.into(),
            RowError::CellCount { expected } => format!(
                "The row has {} cells, but the table has {expected} columns. \
                 Look for an extra separator or a missing cell.",
                row.cell_count()
            ),
            RowError::Cell { column, error } => match row.get_cell(column.index) {
                "" => format!("\"{}\" is empty.", column.header),
                cell => format!("\"{}\" in \"{}\" {error}.", truncate_text(cell), column.header),
            },
        }
    }
}
