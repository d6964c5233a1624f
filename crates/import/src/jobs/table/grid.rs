//! Rows of trimmed cells, stored in one buffer so that a large log needs few allocations.

use crate::text::format_line;
use schedlab_engine::{Problem, limits};
use std::ops::RangeInclusive;

const MAX_ROWS: usize = 2_000_000;
pub const MAX_COLUMNS: usize = 1_000;
/// Delimited text within the size limit cannot exceed this, but sparse JSON records can.
const MAX_CELLS: usize = limits::MAX_FILE_BYTES;
/// The characters of a horizontal rule in a Markdown or database table.
const RULE_CHARS: &str = "-=+:|_ ";
const BOX_DRAWING_CHARS: RangeInclusive<char> = '─'..='╿';

#[derive(Default)]
pub struct Grid {
    /// Every cell's text, concatenated.
    buffer: String,
    /// The offset in `buffer` at which each cell ends.
    cell_ends: Vec<u32>,
    rows: Vec<RowSpan>,
}

struct RowSpan {
    line_number: u32,
    /// An index into `cell_ends`.
    first_cell: u32,
    cell_count: u32,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    grid: &'a Grid,
    span: &'a RowSpan,
}

impl<'a> Row<'a> {
    pub fn line_number(self) -> usize {
        self.span.line_number as usize
    }

    /// The number of cells, up to the last non-empty one.
    pub fn cell_count(self) -> usize {
        self.span.cell_count as usize
    }

    /// Returns an empty string if `column_index` is past the end of the row.
    pub fn get_cell(self, column_index: usize) -> &'a str {
        if column_index >= self.cell_count() {
            return "";
        }
        let index = self.span.first_cell as usize + column_index;
        let start = if index == 0 { 0 } else { self.grid.cell_ends[index - 1] };
        &self.grid.buffer[start as usize..self.grid.cell_ends[index] as usize]
    }

    pub fn iter_cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.cell_count()).map(move |column_index| self.get_cell(column_index))
    }

    /// The first non-empty cell.
    pub fn get_label(self) -> &'a str {
        self.iter_cells().find(|cell| !cell.is_empty()).unwrap_or_default()
    }
}

impl Grid {
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn get_row(&self, index: usize) -> Row<'_> {
        Row { grid: self, span: &self.rows[index] }
    }

    pub fn iter_rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|span| Row { grid: self, span })
    }

    /// Swaps rows and columns. Every new row has the line number of the first old one.
    pub fn transpose(&self) -> Result<Grid, Problem> {
        let mut transposed = Grid::default();
        let column_count = self.iter_rows().map(Row::cell_count).max().unwrap_or(0);
        for column_index in 0..column_count {
            let cells = self.iter_rows().map(|row| row.get_cell(column_index));
            transposed.push_row(self.get_row(0).line_number(), cells)?;
        }
        Ok(transposed)
    }

    /// Appends a row, unless it is blank, a horizontal rule or a code fence.
    pub fn push_row<'a>(&mut self, line_number: usize, cells: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
        let row_start = self.buffer.len();
        let first_cell = self.cell_ends.len();
        self.push_cells(line_number, cells)?;
        let content = &self.buffer[row_start..];
        if content.starts_with("```") || content.chars().all(is_rule_char) {
            self.buffer.truncate(row_start);
            self.cell_ends.truncate(first_cell);
            return Ok(());
        }
        self.end_row(line_number, first_cell)
    }

    /// Appends a row, whatever its content.
    pub fn push_record<'a>(&mut self, line_number: usize, cells: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
        let first_cell = self.cell_ends.len();
        self.push_cells(line_number, cells)?;
        self.end_row(line_number, first_cell)
    }

    fn push_cells<'a>(&mut self, line_number: usize, cells: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
        let first_cell = self.cell_ends.len();
        for (column_index, cell) in cells.map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if column_index >= MAX_COLUMNS {
                return Err(Problem::new(format_line(line_number), "The table exceeds the limit of 1,000 columns."));
            }
            // Empty cells are stored only when a non-empty cell follows them.
            self.cell_ends.resize(first_cell + column_index, self.buffer.len() as u32);
            self.buffer.push_str(cell);
            self.cell_ends.push(self.buffer.len() as u32);
        }
        Ok(())
    }

    fn end_row(&mut self, line_number: usize, first_cell: usize) -> Result<(), Problem> {
        // The header does not count towards the limit.
        if self.rows.len() > MAX_ROWS || self.cell_ends.len() > MAX_CELLS {
            let message = "The table exceeds the limit of 2 million rows or 50 million cells. Import a part of it.";
            return Err(Problem::new(format_line(line_number), message));
        }
        let cell_count = (self.cell_ends.len() - first_cell) as u32;
        self.rows.push(RowSpan { line_number: line_number as u32, first_cell: first_cell as u32, cell_count });
        Ok(())
    }
}

fn is_rule_char(character: char) -> bool {
    RULE_CHARS.contains(character) || BOX_DRAWING_CHARS.contains(&character)
}
