//! Converts JSON objects to rows. A field of a nested object becomes the column `parent.field`.

use super::is_list_of_objects;
use super::object::{Object, Text};
use crate::jobs::table::Table;
use crate::jobs::table::grid::{Grid, MAX_COLUMNS};
use crate::text::{format_line, truncate_text};
use schedlab_engine::Problem;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::HashMap;

/// A payload may have different fields in every record, so nested fields add no columns beyond this count.
const MAX_COLUMNS_WITH_NESTED_FIELDS: usize = 100;

pub struct RecordCollector<'a> {
    text: &'a str,
    /// The byte offset in `text` of the current record.
    offset: usize,
    line_number: usize,
    grid: Grid,
    headers: Vec<String>,
    index_by_header: HashMap<String, usize>,
    /// The cells of the current record, by column.
    cells: Vec<Option<Cow<'a, str>>>,
}

impl<'a> RecordCollector<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            line_number: 1,
            grid: Grid::default(),
            headers: Vec::new(),
            index_by_header: HashMap::new(),
            cells: Vec::new(),
        }
    }

    /// `record` must be a slice of the text, after that of the previous call.
    pub fn push_record(&mut self, record: &'a RawValue) -> Result<(), Problem> {
        let offset = record.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.line_number += self.text[self.offset..offset].bytes().filter(|&byte| byte == b'\n').count();
        self.offset = offset;

        let Some(object) = Object::parse(record) else {
            return Err(self.create_problem(format!("A job must be an object, not {}.", truncate_text(record.get()))));
        };
        for (name, value) in object.iter_fields() {
            match Object::parse(value) {
                Some(nested) => self.set_nested_cells(name, &nested)?,
                None => self.set_cell(name, value)?,
            }
        }
        self.grid.push_record(self.line_number, self.cells.iter().map(|cell| cell.as_deref().unwrap_or_default()))?;
        self.cells.clear();
        Ok(())
    }

    pub fn into_table(self) -> Table {
        Table::from_records(self.grid, self.headers)
    }

    fn set_nested_cells(&mut self, parent_name: &str, nested: &Object<'a>) -> Result<(), Problem> {
        let parent_name = truncate_text(parent_name);
        for (name, value) in nested.iter_fields() {
            let header = format!("{parent_name}.{name}");
            if self.headers.len() < MAX_COLUMNS_WITH_NESTED_FIELDS || self.index_by_header.contains_key(&header) {
                self.set_cell(&header, value)?;
            }
        }
        Ok(())
    }

    fn set_cell(&mut self, header: &str, value: &'a RawValue) -> Result<(), Problem> {
        let text = match value.get() {
            json if json.starts_with('{') || is_list_of_objects(value) => return Ok(()),
            "null" => Cow::Borrowed(""),
            // A string with an unpaired surrogate keeps its escapes.
            json if json.starts_with('"') => serde_json::from_str(json).map_or(json.into(), |Text(text)| text),
            json => json.into(),
        };
        let index = self.index_by_header.get(header).copied().unwrap_or_else(|| {
            self.index_by_header.insert(header.into(), self.headers.len());
            self.headers.push(header.into());
            self.headers.len() - 1
        });
        if index >= MAX_COLUMNS {
            return Err(self.create_problem("The jobs exceed the limit of 1,000 distinct fields.".into()));
        }
        if self.cells.len() <= index {
            self.cells.resize(index + 1, None);
        }
        match self.cells[index].replace(text) {
            Some(_) => Err(self.create_problem(format!("The job has the field \"{}\" twice.", truncate_text(header)))),
            None => Ok(()),
        }
    }

    fn create_problem(&self, message: String) -> Problem {
        Problem::new(format_line(self.line_number), message)
    }
}
