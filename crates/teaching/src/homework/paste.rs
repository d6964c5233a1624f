//! Text that is pasted into a cell: what it is, and how it changes the sheet.

use super::document::split_list;
use super::sheet::{Row, validate_row_count};
use super::{Column, Field, Sheet};
use crate::solution::format_time;
use schedlab_engine::Problems;
use schedlab_engine::json::ValueExt;
use schedlab_engine::text::{format_decimal, parse_decimal};
use schedlab_engine::time::{SECOND, from_seconds, parse_unit, to_seconds};
use serde_json::Value;

/// The headers that a column of names may have, in lower case.
const NAME_HEADERS: [&str; 5] = ["job", "name", "process", "task", "pid"];

#[derive(Clone, Debug, PartialEq)]
pub enum Paste {
    /// One value, which the input itself takes.
    Text,
    /// One column or one row, as rows of cells. They fill the sheet from the target cell.
    Cells(Vec<Vec<String>>),
    /// A table, which the importer reads. It replaces all jobs.
    Table,
}

/// The importer's reading of a pasted table.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedTable {
    /// A scenario with listed jobs, whose times are in seconds.
    pub document: Value,
    /// The unit of the table's bursts, such as `ms`. It becomes the sheet's time unit.
    pub unit: Option<String>,
    /// The importer's assumptions.
    pub notes: Vec<String>,
}

impl Paste {
    /// Classifies `text`, which is pasted into a cell of `column`.
    pub fn classify(text: &str, column: Column) -> Self {
        let text = text.replace("\r\n", "\n");
        let lines: Vec<_> = text.trim_end().trim_start_matches('\n').split(['\n', '\r']).collect();
        match lines[..] {
            [line] => split_row(line, column).map_or(Self::Text, |cells| Self::Cells(vec![cells])),
            [first_line, ..] if is_single_column(&lines, column) => {
                let values = lines.iter().skip(usize::from(is_header(first_line.trim(), column)));
                Self::Cells(values.map(|line| vec![line.trim().into()]).collect())
            }
            _ => Self::Table,
        }
    }
}

/// Returns `None` if `line` is one value.
fn split_row(line: &str, column: Column) -> Option<Vec<String>> {
    let cells: Vec<_> = if line.contains(['\t', '|']) {
        line.trim_matches([' ', '|']).split(['\t', '|']).collect()
    } else {
        // Commas and spaces also occur in a list of bursts, and in a name such as `Job 1`.
        let cells = split_list(line);
        let is_job = column == Column::Name && cells.len() >= 3 && cells[1..].iter().all(|cell| is_number(cell));
        is_job.then_some(cells)?
    };
    (cells.len() > 1).then(|| cells.into_iter().map(|cell| cell.trim().into()).collect())
}

fn is_single_column(lines: &[&str], column: Column) -> bool {
    if lines.iter().any(|line| line.contains(['\t', '|'])) {
        return false;
    }
    // A header may have several words, such as `Burst time`.
    let header_count = usize::from(is_header(lines[0].trim(), column));
    let rows: Vec<_> = lines[header_count..].iter().map(|line| split_list(line)).collect();
    // Lists of bursts differ from a table of numbers only if some job has a single burst.
    let is_burst_column = column == Column::Burst
        && rows.iter().flatten().all(|item| is_number(item))
        && rows.iter().any(|items| items.len() == 1);
    is_burst_column || rows.iter().all(|items| items.len() <= 1)
}

fn is_header(line: &str, column: Column) -> bool {
    match column {
        Column::Name => NAME_HEADERS.contains(&line.to_lowercase().as_str()),
        _ => !line.contains(|character: char| character.is_ascii_digit()),
    }
}

fn is_number(text: &str) -> bool {
    parse_decimal(text.strip_prefix('-').unwrap_or(text)).is_some()
}

impl Sheet {
    /// Writes `cells` downwards and to the right of the given cell, and appends rows as needed.
    pub(super) fn fill_cells(
        &mut self,
        first_row: usize,
        first_column: Column,
        cells: &[Vec<String>],
    ) -> Result<(), Problems> {
        let mut columns = self.list_columns();
        columns.retain(|&column| column >= first_column);
        validate_row_count(self.row_count().max(first_row + cells.len()))?;
        for (row, texts) in (first_row..).zip(cells) {
            if texts.len() > columns.len() {
                return Err(Problems::at_root(&format!(
                    "The pasted row has {} cells, but only {} fit from the {} column.",
                    texts.len(),
                    columns.len(),
                    first_column.label()
                )));
            }
            if row == self.row_count() {
                self.add_row();
            }
            for (&column, text) in columns.iter().zip(texts) {
                self.set_text(Field::Cell { row, column }, text);
            }
        }
        Ok(())
    }

    /// Replaces the jobs with those of `table`, and keeps the settings.
    pub(super) fn import_table(&mut self, table: &ImportedTable) -> Result<(), Problems> {
        let unit = table.unit.as_deref().and_then(|unit| parse_unit(unit).ok()).unwrap_or(SECOND);
        let jobs = table.document["sources"].items().iter().flat_map(|source| source["jobs"].items());
        self.replace_rows(jobs.map(|job| convert_job(job, to_seconds(unit))).collect())
    }
}

fn convert_job(job: &Value, unit_seconds: f64) -> Row {
    let format_seconds = |seconds: f64| format_time(from_seconds(seconds / unit_seconds));
    let format_cell = |column: Column| {
        let number = job.get_f64(column.name());
        match column {
            Column::Name => job.get_str("name").map(String::from),
            Column::Burst if number.is_none() => {
                let bursts = job.get("bursts")?.items().iter().filter_map(Value::as_f64);
                Some(bursts.map(format_seconds).collect::<Vec<_>>().join(", "))
            }
            Column::Arrival | Column::Burst => number.map(format_seconds),
            Column::Deadline => Some(format_seconds(number? + job.get_f64("at").unwrap_or(0.0))),
            Column::Priority | Column::Tickets => Some(format_decimal(number?, 0)),
        }
    };
    Column::ALL.into_iter().filter_map(|column| Some((column, format_cell(column)?))).collect()
}
