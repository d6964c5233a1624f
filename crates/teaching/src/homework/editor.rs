//! The state of the homework form: the sheet, and the result of the last paste.

use super::{Column, ImportedTable, Sheet};
use schedlab_engine::Problems;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetEditor {
    sheet: Sheet,
    /// The sheet before the last edit, if that edit was a paste.
    sheet_before_paste: Option<Sheet>,
    paste_notes: Option<String>,
    paste_problems: Problems,
}

impl SheetEditor {
    pub fn new(sheet: Sheet) -> Self {
        Self { sheet, ..Self::default() }
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// What the importer assumed about the last pasted table.
    pub fn paste_notes(&self) -> Option<&str> {
        self.paste_notes.as_deref()
    }

    /// Why the last paste was refused. The next edit clears it.
    pub fn paste_problems(&self) -> &Problems {
        &self.paste_problems
    }

    /// Applies an edit other than a paste. An earlier paste can no longer be undone, as that would discard this edit.
    pub fn edit_sheet(&mut self, edit: impl FnOnce(&mut Sheet)) {
        edit(&mut self.sheet);
        self.sheet_before_paste = None;
        self.paste_problems = Problems::default();
    }

    /// Applies a [`Paste::Cells`](super::Paste::Cells) at the given cell.
    pub fn paste_cells(&mut self, row: usize, column: Column, cells: &[Vec<String>]) {
        self.apply_paste(|sheet| sheet.fill_cells(row, column, cells).map(|()| None));
    }

    /// Applies the importer's result for a [`Paste::Table`](super::Paste::Table).
    pub fn paste_table(&mut self, table: Result<ImportedTable, Problems>) {
        self.apply_paste(|sheet| {
            let table = table?;
            sheet.import_table(&table)?;
            Ok((!table.notes.is_empty()).then(|| table.notes.join(" ")))
        });
    }

    pub fn can_undo_paste(&self) -> bool {
        self.sheet_before_paste.is_some()
    }

    pub fn undo_paste(&mut self) {
        if let Some(sheet) = self.sheet_before_paste.take() {
            *self = Self::new(sheet);
        }
    }

    /// `paste` returns its notes. If it fails, the sheet is unchanged.
    fn apply_paste(&mut self, paste: impl FnOnce(&mut Sheet) -> Result<Option<String>, Problems>) {
        let mut sheet = self.sheet.clone();
        match paste(&mut sheet) {
            Ok(notes) => {
                self.sheet_before_paste = Some(std::mem::replace(&mut self.sheet, sheet));
                self.paste_notes = notes;
                self.paste_problems = Problems::default();
            }
            Err(problems) => self.paste_problems = problems,
        }
    }
}
