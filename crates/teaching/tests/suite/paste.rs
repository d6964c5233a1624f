//! Pasting into the homework table, and undoing a paste.

use schedlab_teaching::homework::{Column, Field, ImportedTable, Paste, Sheet, SheetEditor};
use serde_json::json;

/// Pastes `text`, which must be a row or a column, into the example sheet.
fn paste_text(row: usize, column: Column, text: &str) -> SheetEditor {
    let Paste::Cells(cells) = Paste::classify(text, column) else { panic!("expected cells for {text:?}") };
    let mut editor = SheetEditor::default();
    editor.paste_cells(row, column, &cells);
    editor
}

fn format_rows(editor: &SheetEditor) -> Vec<String> {
    let sheet = editor.sheet();
    let format_row = |row| {
        let cells = sheet.list_columns().into_iter().map(|column| sheet.get_text(Field::Cell { row, column }));
        cells.collect::<Vec<_>>().join("|")
    };
    (0..sheet.row_count()).map(format_row).collect()
}

#[test]
fn single_values_and_tables_are_not_cells() {
    for (text, column, expected) in [
        ("", Column::Burst, Paste::Text),
        ("5\n", Column::Burst, Paste::Text),
        ("3, 2, 1", Column::Burst, Paste::Text),
        ("Job 1", Column::Name, Paste::Text),
        ("A 0 5\nB 1 3", Column::Name, Paste::Table),
        ("0,5,1\n1,3,2", Column::Burst, Paste::Table),
        ("Process\tBurst\r\nP1\t5\r\n", Column::Burst, Paste::Table),
        ("Process Burst\nP1 5", Column::Arrival, Paste::Table),
    ] {
        assert_eq!(Paste::classify(text, column), expected, "{text:?}");
    }
}

#[test]
fn column_fills_downwards_and_appends_rows() {
    let editor = paste_text(3, Column::Burst, "Burst time\r\n9\r\n3, 2, 1\r\n6\r\n");
    assert_eq!(format_rows(&editor), ["A|0|7", "B|2|4", "C|3|1", "D|5|9", "E|17|3, 2, 1", "F|17|6"]);
    assert_eq!(format_rows(&paste_text(0, Column::Name, "Process\nP1\nP2"))[..3], ["P1|0|7", "P2|2|4", "C|3|1"]);
}

#[test]
fn row_fills_to_the_right() {
    for text in ["X\t1\t8\n", "X 1 8", "X,1,8", "| X | 1 | 8 |"] {
        assert_eq!(format_rows(&paste_text(1, Column::Name, text))[..3], ["A|0|7", "X|1|8", "C|3|1"], "{text:?}");
    }
    assert_eq!(format_rows(&paste_text(0, Column::Arrival, "1\t8"))[0], "A|1|8");
}

#[test]
fn paste_that_does_not_fit_changes_nothing() {
    for (text, expected) in [
        ("1\t2\t3".to_string(), "The pasted row has 3 cells, but only 2 fit from the Arrival column."),
        ("1\n".repeat(51), "The table has 51 jobs, and homework takes at most 50. The playground takes longer tables."),
    ] {
        let editor = paste_text(0, Column::Arrival, &text);
        assert_eq!(editor.paste_problems().to_string(), expected);
        assert_eq!((editor.sheet(), editor.can_undo_paste()), (&Sheet::default(), false));
    }
}

#[test]
fn paste_can_be_undone_until_the_next_edit() {
    let mut editor = paste_text(0, Column::Burst, "1\n2");
    editor.undo_paste();
    assert_eq!(editor, SheetEditor::default());

    let mut editor = paste_text(0, Column::Burst, "1\n2");
    editor.edit_sheet(Sheet::add_row);
    assert!(!editor.can_undo_paste());
}

#[test]
fn imported_table_keeps_the_numbers_of_its_own_unit() {
    let job = json!({ "name": "P1", "at": 0.002, "bursts": [0.003, 0.001, 0.0005], "deadline": 0.008, "priority": -2 });
    let document = json!({ "sources": [{ "jobs": [job] }] });
    let mut editor = SheetEditor::default();
    editor.paste_table(Ok(ImportedTable { document, unit: Some("ms".into()), notes: vec!["A note.".into()] }));
    assert_eq!(editor.paste_notes(), Some("A note."));
    editor.edit_sheet(Sheet::add_row);
    assert_eq!(format_rows(&editor), ["P1|2|3, 1, 0.5|-2|10", "P2|2|3, 1, 0.5|-2|10"]);
}
