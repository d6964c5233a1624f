//! Splits delimited or whitespace-aligned text into a [`Grid`].

use super::fixed_width;
use super::grid::Grid;
use crate::text::format_line;
use csv::{ReaderBuilder, StringRecord};
use schedlab_engine::Problem;

/// The start of a quoted cell after `, `. The CSV parser treats such a quotation mark as text.
const PADDED_QUOTE: &str = " \"";
const BORDER_CHARS: [char; 4] = ['│', '┃', '║', '┆'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// CSV with this delimiter.
    Delimiter(u8),
    /// The vertical lines of a table that is drawn with Unicode borders.
    Border,
    /// The columns that a rule of dashes marks.
    FixedWidth,
    /// Tabs, or two or more spaces. A cell may contain single spaces.
    Alignment,
    Whitespace,
}

impl Separator {
    /// In order of preference, for when two fit a text equally well.
    pub const ALL: [Separator; 8] = [
        Separator::Delimiter(b'\t'),
        Separator::Delimiter(b';'),
        Separator::Delimiter(b'|'),
        Separator::Delimiter(b','),
        Separator::Border,
        Separator::FixedWidth,
        Separator::Alignment,
        Separator::Whitespace,
    ];

    /// Whether a blank cell keeps its position in the row.
    pub fn keeps_blank_cells(self) -> bool {
        !matches!(self, Separator::Alignment | Separator::Whitespace)
    }

    /// Whether `text` has the marks that this separator depends on.
    pub fn applies_to(self, text: &str) -> bool {
        match self {
            Separator::Border => text.contains(BORDER_CHARS),
            Separator::FixedWidth => fixed_width::find_column_starts(text).is_some(),
            Separator::Delimiter(_) | Separator::Alignment | Separator::Whitespace => true,
        }
    }

    /// Appends the rows of `text` to `grid`. After an error, `grid` has the rows before it.
    pub fn split_into(self, text: &str, grid: &mut Grid) -> Result<(), Problem> {
        let mut lines = text.lines().zip(1..);
        match self {
            Separator::Delimiter(delimiter) => split_csv(text, delimiter, grid),
            Separator::Border => {
                lines.try_for_each(|(line, line_number)| grid.push_row(line_number, line.split(BORDER_CHARS)))
            }
            Separator::FixedWidth => fixed_width::split_into(text, grid),
            Separator::Alignment => lines.try_for_each(|(line, line_number)| {
                let cells = line.split('\t').flat_map(|part| part.split("  "));
                grid.push_row(line_number, cells.filter(|cell| !cell.trim().is_empty()))
            }),
            Separator::Whitespace => lines.try_for_each(|(line, line_number)| {
                grid.push_row(line_number, line.split_whitespace().map(|word| word.trim_end_matches([':', ','])))
            }),
        }
    }
}

fn split_csv(text: &str, delimiter: u8, grid: &mut Grid) -> Result<(), Problem> {
    let mut reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    loop {
        let start = reader.position().clone();
        match reader.read_record(&mut record) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(_) => return Err(Problem::new(format_line(start.line() as usize), "The row is not valid CSV.")),
        }
        let raw_record = &text[start.byte() as usize..reader.position().byte() as usize];
        // The parser's position for a record includes the blank lines before it.
        let leading_breaks = raw_record.bytes().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let line_number = start.line() as usize + leading_breaks.filter(|&byte| byte == b'\n').count();

        if record.as_slice().contains('\n') && !has_balanced_quotes(raw_record, delimiter) {
            let message = "A cell has an opening quotation mark but no closing one.";
            return Err(Problem::new(format_line(line_number), message));
        }
        if record.iter().any(|cell| cell.starts_with(PADDED_QUOTE)) {
            grid.push_row(line_number, unquote_padded_cells(&record, delimiter).iter().map(String::as_str))?;
        } else {
            grid.push_row(line_number, record.iter())?;
        }
    }
}

/// Whether every quoted cell is closed at a cell boundary. The CSV parser does not check this, and would merge the
/// rows after a stray quotation mark into one cell.
fn has_balanced_quotes(raw_record: &str, delimiter: u8) -> bool {
    let starts_at_boundary = |text: &str| text.bytes().next().is_none_or(|byte| byte == delimiter || byte <= b' ');
    let mut texts_after_closing_quotes = raw_record.split('"').step_by(2).skip(1);
    raw_record.matches('"').count().is_multiple_of(2) && texts_after_closing_quotes.all(starts_at_boundary)
}

/// Rejoins and unquotes the cells of a record such as `a, "b, c"`.
fn unquote_padded_cells(record: &StringRecord, delimiter: u8) -> Vec<String> {
    let mut cells = Vec::new();
    let mut fields = record.iter();
    while let Some(field) = fields.next() {
        let mut cell = field.to_owned();
        if field.starts_with(PADDED_QUOTE) {
            let mut quote_count = field.matches('"').count();
            while !quote_count.is_multiple_of(2)
                && let Some(continuation) = fields.next()
            {
                quote_count += continuation.matches('"').count();
                cell.push(delimiter.into());
                cell.push_str(continuation);
            }
            if let Some(content) = cell[PADDED_QUOTE.len()..].trim_end().strip_suffix('"') {
                cell = content.replace("\"\"", "\"");
            }
        }
        cells.push(cell);
    }
    cells
}
