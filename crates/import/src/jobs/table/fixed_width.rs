//! Splits a table whose columns are marked by a rule of dashes, as `sacct` and `sqlite3` print it. Unlike a split at
//! spaces, this keeps a row's blank cells.

use super::grid::Grid;
use schedlab_engine::Problem;

const INSPECTED_LINE_COUNT: usize = 1_000;

/// The character offset at which each column after the first starts. `None` if `text` has no rule such as `--- ----`.
pub fn find_column_starts(text: &str) -> Option<Vec<usize>> {
    let is_rule = |line: &&str| line.contains("- ") && line.bytes().all(|byte| matches!(byte, b'-' | b' '));
    let mut rules = text.lines().take(INSPECTED_LINE_COUNT).filter(is_rule);
    rules.find_map(|rule| {
        let indent = rule.len() - rule.trim_start().len();
        let starts: Vec<usize> =
            rule.match_indices(" -").map(|(offset, _)| offset + 1).filter(|&start| start > indent).collect();
        (!starts.is_empty()).then_some(starts)
    })
}

pub fn split_into(text: &str, grid: &mut Grid) -> Result<(), Problem> {
    let column_starts = find_column_starts(text).unwrap_or_default();
    for (line, line_number) in text.lines().zip(1..) {
        let cells = split_line(line, &column_starts).unwrap_or_else(|| vec![line]);
        grid.push_row(line_number, cells.into_iter())?;
    }
    Ok(())
}

/// `None` if a word crosses a column boundary.
fn split_line<'a>(line: &'a str, column_starts: &[usize]) -> Option<Vec<&'a str>> {
    let mut cells = Vec::with_capacity(column_starts.len() + 1);
    let mut remaining = line;
    let mut previous_start = 0;
    for &start in column_starts {
        let Some((offset, _)) = remaining.char_indices().nth(start - previous_start) else { break };
        let cell;
        (cell, remaining) = remaining.split_at(offset);
        if !cell.ends_with(' ') {
            return None;
        }
        cells.push(cell);
        previous_start = start;
    }
    cells.push(remaining);
    Some(cells)
}
