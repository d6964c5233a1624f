//! Reads a table whose cells are separated by a delimiter or by spaces.

use super::grid::{Grid, Row};
use super::layout::{self, Layout};
use super::{Table, footer, note_omitted_lines};
use schedlab_engine::Problem;

pub fn parse_table(text: &str, notes: &mut Vec<String>) -> Result<Table, Problem> {
    let mut layout = Layout::detect(text);
    let mut grid = Grid::default();
    layout.separator.split_into(text, &mut grid)?;
    if !layout.has_known_header() && layout::is_transposed(&grid) {
        notes.push("The jobs were read from left to right.".into());
        grid = grid.transpose()?;
        layout = Layout::from_grid(&grid, layout.separator);
    }

    let data_rows = select_data_rows(&grid, &layout, notes)?;
    let Layout { separator, headers, typical_cell_count, .. } = layout;
    Ok(Table { data_rows, separator: Some(separator), typical_cell_count, ..Table::from_records(grid, headers) })
}

/// Returns the indices of the data rows, and adds notes that list the other rows.
fn select_data_rows(grid: &Grid, layout: &Layout, notes: &mut Vec<String>) -> Result<Vec<usize>, Problem> {
    let is_repeated_header =
        |row: Row| !layout.headers.is_empty() && row.iter_cells().eq(grid.get_row(layout.first_row).iter_cells());
    let (skipped_rows, mut data_rows): (Vec<usize>, Vec<usize>) =
        (layout.first_data_row..grid.row_count()).partition(|&index| {
            let row = grid.get_row(index);
            layout::is_comment(row) || is_repeated_header(row)
        });
    let footer_rows = data_rows.split_off(footer::find_footer_start(grid, &data_rows)?);

    for (reason, indices) in [
        ("text above the table", Vec::from_iter(0..layout.first_row)),
        ("a comment or a repeated header", skipped_rows),
        ("a summary below the table", footer_rows),
    ] {
        let line_numbers: Vec<usize> = indices.iter().map(|&index| grid.get_row(index).line_number()).collect();
        note_omitted_lines(reason, &line_numbers, notes);
    }
    Ok(data_rows)
}
