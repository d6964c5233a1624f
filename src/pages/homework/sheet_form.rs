//! The form where homework is typed or pasted: the table of jobs, the order and its settings.

use super::page_parts::CellInput;
use super::table_import::import_table;
use crate::browser::task::TaskSlot;
use crate::components::{IconButton, Labeled, ProblemList, Select, SelectOption, Table, icons};
use crate::prelude::*;
use leptos::html;
use schedlab_engine::Problems;
use schedlab_teaching::homework::{Column, Field, Paste, Setting, Sheet, SheetEditor, list_orders};
use web_sys::{ClipboardEvent, KeyboardEvent};

const PASTE_HINT: &str = "Paste a whole table into any cell. A burst of 3, 2, 1 is CPU, I/O, CPU.";

/// The state that the form's components share.
#[derive(Clone, Copy)]
struct Form {
    editor: RwSignal<SheetEditor>,
    /// Their paths are those of `Field::path`.
    problems: Memo<Problems>,
    table_import: TaskSlot,
    /// Takes the focus from a button that removes itself.
    add_button: NodeRef<html::Button>,
}

impl Form {
    fn get_text(self, field: Field) -> String {
        self.editor.read().sheet().get_text(field).into()
    }

    fn set_text(self, field: Field, text: &str) {
        self.editor.write().edit_sheet(|sheet| sheet.set_text(field, text));
    }

    fn focus_add_button(self) {
        if let Some(button) = self.add_button.get_untracked() {
            _ = button.focus();
        }
    }

    fn paste_text(self, row: usize, column: Column, event: &ClipboardEvent) {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        match Paste::classify(&text, column) {
            Paste::Text => return,
            Paste::Cells(cells) => self.editor.write().paste_cells(row, column, &cells),
            Paste::Table => self.table_import.spawn(move |signal| async move {
                let table = import_table(&text, &signal).await;
                self.editor.write().paste_table(table);
            }),
        }
        event.prevent_default();
    }
}

#[component]
pub fn SheetForm(
    editor: RwSignal<SheetEditor>,
    /// The sheet's problems, which mark the inputs that they name.
    problems: Memo<Problems>,
) -> impl IntoView {
    let form = Form { editor, problems, table_import: TaskSlot::new(), add_button: NodeRef::new() };
    let hint = Memo::new(move |_| editor.read().paste_notes().unwrap_or(PASTE_HINT).to_string());
    let paste_problems = Memo::new(move |_| editor.read().paste_problems().clone());
    let order_name = Memo::new(move |_| editor.read().sheet().order().name().to_string());
    let order_options: Vec<_> =
        list_orders().map(|order| SelectOption::new(order.name(), order.description().textbook_title)).collect();
    let select_order = move |name: String| {
        if let Some(order) = list_orders().find(|order| order.name() == name) {
            editor.write().edit_sheet(|sheet| sheet.set_order(order));
        }
    };
    let add_row = move |_| editor.write().edit_sheet(Sheet::add_row);
    let undo_paste = move |_| {
        form.focus_add_button();
        editor.write().undo_paste();
    };
    // A paste that the page handles is not in the browser's own undo history.
    let undo_paste_by_key = move |event: KeyboardEvent| {
        let is_undo = (event.ctrl_key() || event.meta_key()) && !event.shift_key() && event.key() == "z";
        if is_undo && editor.read().can_undo_paste() {
            event.prevent_default();
            editor.write().undo_paste();
        }
    };

    view! {
        <div class="sheet">
            <div on:keydown=undo_paste_by_key>
                <JobInputs form />
                <div class="under">
                    <button type="button" node_ref=form.add_button on:click=add_row>
                        "Add a job"
                    </button>
                    <Show when=move || editor.read().can_undo_paste()>
                        <button type="button" on:click=undo_paste>
                            "Undo paste"
                        </button>
                    </Show>
                    <div class="course-status" role="status">
                        <p class="caption">{hint}</p>
                    </div>
                </div>
                <ProblemList problems=paste_problems />
            </div>
            <div class="rules">
                <Labeled label="Order">
                    <Select label="Order" options=order_options value=order_name on_change=select_order />
                </Labeled>
                <For each=move || editor.read().sheet().list_settings() key=|setting| *setting let:setting>
                    <SettingInput form setting />
                </For>
            </div>
        </div>
    }
}

#[component]
fn JobInputs(form: Form) -> impl IntoView {
    let editor = form.editor;
    let row_count = Memo::new(move |_| editor.read().sheet().row_count());
    let columns = Memo::new(move |_| editor.read().sheet().list_columns());
    let labels = Signal::derive(move || {
        columns.read().iter().map(|column| column.label()).chain(["Remove"]).map(String::from).collect::<Vec<_>>()
    });
    let render_row = move |row: usize| {
        let remove_row = move || {
            // Rows are keyed by index, so only the last row's button is unmounted.
            if row + 1 == row_count.get_untracked() {
                form.focus_add_button();
            }
            editor.write().edit_sheet(|sheet| sheet.remove_row(row));
        };
        view! {
            <tr>
                <th scope="row">
                    <JobInput form row column=Column::Name />
                </th>
                <For each=move || columns.get().into_iter().skip(1) key=|column| *column let:column>
                    <td>
                        <JobInput form row column />
                    </td>
                </For>
                <td>
                    <IconButton
                        label="Remove this job"
                        icon=icons::CROSS
                        disabled=move || row_count.get() == 1
                        ignores_double_click=true
                        on_click=remove_row
                    />
                </td>
            </tr>
        }
    };

    view! {
        <div class="jobs">
            <Table label="Jobs" columns=labels>
                <For each=move || 0..row_count.get() key=|row| *row children=render_row />
            </Table>
        </div>
    }
}

#[component]
fn JobInput(form: Form, row: usize, column: Column) -> impl IntoView {
    view! {
        <FieldInput
            form
            field=Field::Cell { row, column }
            label=format!("{} {}", column.label(), row + 1)
            placeholder=column.default_text()
            on:paste=move |event| form.paste_text(row, column, &event)
        />
    }
}

#[component]
fn SettingInput(form: Form, setting: Setting) -> impl IntoView {
    let field = Field::Setting(setting);
    let label = setting.label();
    let input = if setting.choices().is_empty() {
        view! { <FieldInput form field label=label.into() placeholder=setting.default_text() /> }.into_any()
    } else {
        let options = SelectOption::from_pairs(setting.choices().iter().copied());
        let value = Memo::new(move |_| form.editor.read().sheet().get_setting(setting).to_string());
        view! { <Select label options value on_change=move |text: String| form.set_text(field, &text) /> }.into_any()
    };

    view! { <Labeled label>{input}</Labeled> }
}

#[component]
fn FieldInput(form: Form, field: Field, label: String, placeholder: &'static str) -> impl IntoView {
    let path = field.path();
    let value = Memo::new(move |_| form.get_text(field));
    let is_invalid = Memo::new(move |_| form.problems.read().0.iter().any(|problem| problem.path == path));

    view! { <CellInput label placeholder value is_invalid on_input=move |text: String| form.set_text(field, &text) /> }
}
