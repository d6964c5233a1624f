//! Finds the rows below the jobs: a spreadsheet's totals, and a database client's status lines.

use super::grid::{Grid, Row};
use crate::jobs::cell::{DecimalMark, Timestamp, Unit, is_blank, parse_duration};
use crate::text::{contains_ignore_case, format_line, truncate_text};
use schedlab_engine::Problem;
use schedlab_engine::time::SECOND;

const MAX_FOOTER_ROWS: usize = 8;
const SUM_LABELS: [&str; 4] = ["total", "totals", "grand total", "sum"];
const MEAN_LABELS: [&str; 3] = ["average", "avg", "mean"];
/// The relative error of an aggregate that was rounded for display.
const AGGREGATE_TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aggregate {
    Sum,
    Mean,
}

/// Returns the position in `rows`, which are indices into `grid`, of the first footer row.
pub fn find_footer_start(grid: &Grid, rows: &[usize]) -> Result<usize, Problem> {
    let may_be_footer = |row: Row| is_status_line(row) || find_aggregate(row).is_some();
    let last_rows = rows.iter().skip(1).rev().take(MAX_FOOTER_ROWS);
    let candidate_count = last_rows.take_while(|&&index| may_be_footer(grid.get_row(index))).count();
    for position in rows.len() - candidate_count..rows.len() {
        let row = grid.get_row(rows[position]);
        let Some(aggregate) = find_aggregate(row) else { return Ok(position) };
        let rows_above: Vec<Row> = rows[..position].iter().map(|&index| grid.get_row(index)).collect();
        if is_summary(row, aggregate, &rows_above)? {
            return Ok(position);
        }
    }
    Ok(rows.len())
}

/// `(3 rows)`, `3 rows in set`, the `Time: 0.5 ms` of psql's `\timing`, or the next prompt.
fn is_status_line(row: Row) -> bool {
    let line = row.get_label();
    let is_row_count = ["rows)", "row)", "rows affected)", "row affected)"].iter().any(|end| line.ends_with(end));
    let is_prompt = line.ends_with("=#") || line.ends_with('>');
    row.cell_count() == 1 && (is_row_count || is_prompt || line.contains(" in set") || line.starts_with("Time: "))
}

fn find_aggregate(row: Row) -> Option<Aggregate> {
    let label = row.get_label().trim_matches([':', '.', '*']);
    if contains_ignore_case(&SUM_LABELS, label) {
        Some(Aggregate::Sum)
    } else {
        contains_ignore_case(&MEAN_LABELS, label).then_some(Aggregate::Mean)
    }
}

/// Distinguishes a summary from a job named `sum` or `mean`: a summary omits cells, or its values are aggregates.
fn is_summary(row: Row, aggregate: Aggregate, rows_above: &[Row]) -> Result<bool, Problem> {
    let count_filled_cells = |row: Row| row.iter_cells().filter(|cell| !is_blank(cell)).count();
    if rows_above.iter().all(|&above| count_filled_cells(row) < count_filled_cells(above)) {
        return Ok(true);
    }
    if row.iter_cells().any(|cell| cell.contains(':') && Timestamp::parse(cell).is_some_and(|time| time.has_date())) {
        return Ok(false);
    }
    let mut matches = Vec::new();
    for column_index in 0..row.cell_count() {
        let compare = |decimal_mark| equals_aggregate(row, column_index, aggregate, rows_above, decimal_mark);
        matches.extend(compare(DecimalMark::Point).max(compare(DecimalMark::Comma)));
    }
    if matches.contains(&true) && matches.contains(&false) {
        let label = truncate_text(row.get_label());
        let message = format!("\"{label}\" could be a job or a summary. Rename the job, or delete the line.");
        return Err(Problem::new(format_line(row.line_number()), message));
    }
    Ok(!matches.contains(&false))
}

/// `None` if the cell is not a number or a duration, or is 0, which equals any aggregate of zeros.
fn equals_aggregate(
    row: Row,
    column_index: usize,
    aggregate: Aggregate,
    rows_above: &[Row],
    decimal_mark: DecimalMark,
) -> Option<bool> {
    // A total in a small unit may exceed the limit on a duration if it is read as seconds.
    let parse_value = |row: Row| {
        let parse_as = |unit| parse_duration(row.get_cell(column_index), Some(unit), decimal_mark).ok();
        let micros = parse_as(Unit::Seconds).map(|micros| micros as f64);
        micros.or_else(|| Some(parse_as(Unit::Microseconds)? as f64 * SECOND as f64))
    };
    let value = parse_value(row).filter(|&value| value > 0.0)?;
    let sum: f64 = rows_above.iter().filter_map(|&above| parse_value(above)).sum();
    let expected = if aggregate == Aggregate::Sum { sum } else { sum / rows_above.len() as f64 };
    Some((value - expected).abs() <= AGGREGATE_TOLERANCE * expected)
}
