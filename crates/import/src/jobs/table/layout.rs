//! Detects a table's separator and header by scoring the first rows with each separator.

use super::grid::{Grid, Row};
use super::separator::Separator;
use crate::jobs::cell::{is_blank, is_value};
use crate::jobs::column::{Header, Role, continues_header};
use std::cmp::Reverse;

const PREVIEW_BYTES: usize = 64 * 1024;
const PREVIEW_ROWS: usize = 50;
/// A larger number in a single row is more likely a Unix time than a job size.
const MAX_LISTED_SIZE: f64 = 1e8;

pub struct Layout {
    pub separator: Separator,
    /// Empty if the table has no header.
    pub headers: Vec<String>,
    /// The index of the header row, or else of the first data row.
    pub first_row: usize,
    pub first_data_row: usize,
    /// The most common number of cells in a data row.
    pub typical_cell_count: usize,
    score: LayoutScore,
}

/// How well a separator fits. Greater is better, and earlier fields take precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LayoutScore {
    /// See [`score_header`]. It is 0 without a header of known roles.
    header_score: usize,
    rows_matching_header: usize,
    has_columns: bool,
    /// A wrong separator leaves numbers inside text cells.
    text_word_count: Reverse<usize>,
}

/// A header row that names known roles.
#[derive(Clone, Copy)]
struct KnownHeader {
    row_index: usize,
    score: usize,
}

impl Layout {
    /// The layout with the best score.
    pub fn detect(text: &str) -> Layout {
        let preview = &text[..text.floor_char_boundary(PREVIEW_BYTES)];
        let layouts = Separator::ALL.into_iter().filter(|separator| separator.applies_to(preview)).map(|separator| {
            let mut grid = Grid::default();
            // The rows before an error are enough to score. Splitting the whole text reports the error.
            let _ = separator.split_into(preview, &mut grid);
            Layout::from_grid(&grid, separator)
        });
        // Unlike `max_by_key`, this returns the first of equal layouts.
        layouts.min_by_key(|layout| Reverse(layout.score)).expect("a delimiter applies to any text")
    }

    pub fn from_grid(grid: &Grid, separator: Separator) -> Layout {
        let rows: Vec<Row> = grid.iter_rows().take(PREVIEW_ROWS).collect();
        let cell_counts: Vec<usize> =
            rows.iter().filter(|row| is_data_row(**row)).map(|row| row.cell_count()).collect();
        let count_rows_with = |cell_count: usize| cell_counts.iter().filter(|&&other| other == cell_count).count();
        let typical_cell_count = cell_counts
            .iter()
            .copied()
            .max_by_key(|&cell_count| (count_rows_with(cell_count), cell_count))
            .unwrap_or(0);

        let first_value_row = rows.iter().position(|row| is_data_row(*row)).unwrap_or(0);
        let known_header = find_known_header(&rows, separator, typical_cell_count);
        let header_row = match known_header {
            Some(header) => Some(header.row_index),
            None => first_value_row.checked_sub(1).filter(|&index| spans_table(rows[index], typical_cell_count)),
        };
        let mut headers =
            header_row.map_or_else(Vec::new, |index| read_header_cells(rows[index], separator, typical_cell_count));
        let mut first_data_row = header_row.map_or(first_value_row, |index| index + 1);
        if let Some(&unit_row) = rows.get(first_data_row).filter(|row| is_unit_row(**row)) {
            append_units(&mut headers, unit_row);
            first_data_row += 1;
        }

        let score = match known_header {
            // The order of `Separator::ALL` breaks a tie.
            Some(header) => LayoutScore {
                header_score: header.score,
                rows_matching_header: match separator {
                    // A row that does not fit the columns is one cell, and any other may end with blank cells.
                    Separator::FixedWidth | Separator::Border => cell_counts.len() - count_rows_with(1),
                    _ => count_rows_with(headers.len()),
                },
                has_columns: true,
                text_word_count: Reverse(0),
            },
            None => LayoutScore {
                header_score: 0,
                rows_matching_header: 0,
                has_columns: typical_cell_count > 1,
                text_word_count: Reverse(rows.iter().skip(first_data_row).map(|row| count_text_words(*row)).sum()),
            },
        };
        let first_row = header_row.unwrap_or(first_value_row);
        Layout { separator, headers, first_row, first_data_row, typical_cell_count, score }
    }

    pub fn has_known_header(&self) -> bool {
        self.score.header_score > 0
    }
}

/// Whether the headers are in the first column, or the whole table is one row of sizes.
pub fn is_transposed(grid: &Grid) -> bool {
    match grid.row_count() {
        1 => {
            let row = grid.get_row(0);
            let is_size = |cell: &str| cell.parse::<f64>().is_ok_and(|size| size < MAX_LISTED_SIZE);
            row.cell_count() > 2 && row.iter_cells().all(is_size)
        }
        2..=8 => {
            let labels: Vec<String> = grid.iter_rows().map(|row| row.get_label().to_owned()).collect();
            let is_header = |label: &String| !label.contains(char::is_numeric) && Header::parse(label).role().is_some();
            labels.iter().all(is_header)
                && score_header(&labels) > 2
                && grid.iter_rows().all(|row| row.cell_count() == grid.get_row(0).cell_count())
        }
        _ => false,
    }
}

/// A `#` directly before text starts a comment only in a row of one cell, since `#1` may be a job's name.
pub fn is_comment(row: Row) -> bool {
    let comment = row.get_cell(0).strip_prefix('#');
    comment.is_some_and(|comment| comment.is_empty() || comment.starts_with(' ') || row.cell_count() == 1)
}

fn is_data_row(row: Row) -> bool {
    row.iter_cells().any(is_value) && !is_comment(row)
}

fn is_unit_row(row: Row) -> bool {
    let is_unit = |cell: &str| is_blank(cell) || Header::parse(&format!("({cell})")).unit.is_some();
    !row.iter_cells().any(is_value) && row.iter_cells().all(is_unit)
}

/// Whether a row above the data is wide enough to be a header rather than a title.
fn spans_table(row: Row, typical_cell_count: usize) -> bool {
    !is_comment(row) && row.cell_count() >= typical_cell_count && (row.cell_count() > 1 || typical_cell_count == 1)
}

fn find_known_header(rows: &[Row], separator: Separator, typical_cell_count: usize) -> Option<KnownHeader> {
    let candidates = rows.iter().enumerate().filter(|(_, row)| could_be_header(**row, separator));
    candidates
        .map(|(row_index, row)| {
            let score = score_header(&read_header_cells(*row, separator, typical_cell_count));
            KnownHeader { row_index, score }
        })
        .filter(|header| header.score > 1)
        .max_by_key(|header| {
            let is_full_width = rows[header.row_index].cell_count() >= typical_cell_count;
            (header.score, is_full_width, Reverse(header.row_index))
        })
}

/// A header has no values, and no other separator outside parentheses.
fn could_be_header(row: Row, separator: Separator) -> bool {
    let other_separators: &[char] = if separator.keeps_blank_cells() { &['\t'] } else { &[',', ';', '|'] };
    let has_other_separator = |cell: &str| cell.split('(').next().is_some_and(|label| label.contains(other_separators));
    !row.iter_cells().any(|cell| is_value(cell) || has_other_separator(cell))
}

/// The number of distinct roles that `cells` name, plus one if any is a time. Without a time, they are more likely the
/// words of a title.
fn score_header(cells: &[String]) -> usize {
    let mut roles: Vec<Role> = cells.iter().filter_map(|cell| Header::parse(cell).role()).collect();
    roles.sort();
    roles.dedup();
    roles.len() + usize::from(roles.iter().any(|role| role.is_time()))
}

/// With [`Separator::Whitespace`], joins words such as `Arrival` `Time` until there are `typical_cell_count` headers.
fn read_header_cells(row: Row, separator: Separator, typical_cell_count: usize) -> Vec<String> {
    let mut surplus_count =
        if separator == Separator::Whitespace { row.cell_count().saturating_sub(typical_cell_count) } else { 0 };
    let mut headers: Vec<String> = Vec::new();
    for word in row.iter_cells() {
        match headers.last_mut() {
            None if surplus_count > 0 && word == "#" => surplus_count -= 1,
            Some(previous) if surplus_count > 0 && continues_header(previous, word) => {
                *previous = format!("{previous} {word}");
                surplus_count -= 1;
            }
            _ => headers.push(word.to_owned()),
        }
    }
    headers
}

fn append_units(headers: &mut [String], unit_row: Row) {
    for (header, unit) in headers.iter_mut().zip(unit_row.iter_cells()) {
        if !is_blank(unit) {
            *header = format!("{header} ({unit})");
        }
    }
}

fn count_text_words(row: Row) -> usize {
    let text_cells = row.iter_cells().filter(|cell| !is_value(cell));
    text_cells.flat_map(|cell| cell.split([' ', '\t', ',', ';', '|'])).filter(|word| !word.is_empty()).count()
}
