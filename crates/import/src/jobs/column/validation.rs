//! Checks that the columns' roles and units are enough to build jobs.

use super::{Column, Header, Role, has_role};
use crate::jobs::cell::{Timestamp, parse_number_with_any_mark};
use crate::jobs::failure::Failure;
use crate::jobs::table::Table;
use crate::text::truncate_text;
use schedlab_engine::{Problem, limits};

pub fn validate_columns(table: &Table, columns: &[Column]) -> Result<(), Failure> {
    if table.row_count() == 0 || columns.is_empty() {
        return Err(Problem::new("", "The table has no rows of jobs.").into());
    }
    check_roles_are_certain(table, columns).map_err(|message| Problem::new("columns", message))?;
    for (position, column) in columns.iter().enumerate() {
        check_role_is_unique(column, &columns[..position])
            .and_then(|()| check_time_cells(table, column))
            .map_err(|message| Failure::in_column(column, Problem::new(format!("columns[{position}]"), message)))?;
    }
    Ok(check_size_is_available(columns).map_err(|message| Problem::new("columns", message))?)
}

fn check_roles_are_certain(table: &Table, columns: &[Column]) -> Result<(), String> {
    let guessed_column = columns.iter().find(|column| column.is_guessed);
    let Some(cell) = guessed_column.and_then(|column| table.iter_column(column.index).next()) else { return Ok(()) };
    let (cause, remedy) = if table.headers.is_empty() {
        ("The table has no header", "add a header line such as \"name arrival burst priority\"")
    } else {
        ("The header's words do not line up with the columns", "separate the columns with commas")
    };
    Err(format!(
        "{cause}, so the role of {} on line {} is unknown. Choose the role of each column, or {remedy}.",
        truncate_text(cell.text),
        cell.line_number
    ))
}

fn check_role_is_unique(column: &Column, earlier_columns: &[Column]) -> Result<(), String> {
    match earlier_columns.iter().find(|other| other.role == column.role) {
        Some(other) if column.role.is_unique() => {
            Err(format!("\"{}\" and \"{}\" have the same role. Change one.", other.header, column.header))
        }
        _ => Ok(()),
    }
}

fn check_time_cells(table: &Table, column: &Column) -> Result<(), String> {
    if !column.role.is_time() {
        return Ok(());
    }
    let Some(first_cell) = table.iter_column(column.index).next() else { return Ok(()) };
    let header = &column.header;
    let example = format!("{} on line {}", truncate_text(first_cell.text), first_cell.line_number);
    let is_timestamp = column.role.is_instant() && Timestamp::parse_digits(first_cell.text).is_some();
    let is_nonzero_number = parse_number_with_any_mark(first_cell.text).is_some_and(|number| number != 0.0);
    if column.unit.is_none() && is_nonzero_number && !is_timestamp {
        if Header::parse(header).has_unknown_unit {
            return Err(format!("\"{header}\" has an unknown unit, so {example} is ambiguous. Choose the unit."));
        }
        let hint = if column.role.is_instant() { "days for a spreadsheet's date" } else { "as in duration_ms" };
        return Err(format!(
            "\"{header}\" has no unit, so {example} is ambiguous. Choose the unit or put it in the header ({hint})."
        ));
    }
    if column.role.is_instant() && table.iter_column(column.index).all(|cell| is_rounded_epoch(cell.text)) {
        return Err(format!("A spreadsheet has rounded \"{header}\" to {example}. Save it with every digit."));
    }
    Ok(())
}

/// Whether `cell` is a Unix time that a spreadsheet has shortened, such as `1.70675E+12`.
fn is_rounded_epoch(cell: &str) -> bool {
    cell.split_once("E+").is_some_and(|(mantissa, exponent)| mantissa.len() <= 7 && exponent >= "09")
}

fn check_size_is_available(columns: &[Column]) -> Result<(), String> {
    let has_interval = has_role(columns, Role::Start) && has_role(columns, Role::Finish);
    if has_role(columns, Role::Size) || has_role(columns, Role::Bursts) || has_interval {
        return Ok(());
    }
    let headers: Vec<&str> = columns.iter().take(limits::MAX_PROBLEMS).map(|column| column.header.as_str()).collect();
    Err(format!(
        "No column gives a job's run time (the columns are: {}). \
         Name or mark one as the size (burst, duration), or two as the start and the finish.",
        headers.join(", ")
    ))
}
