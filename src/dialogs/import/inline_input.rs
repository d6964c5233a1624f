//! Small text inputs that sit inside a sentence or a row, and report every edit.

use super::form::ImportForm;
use crate::prelude::*;
use schedlab_import::RunTimeField;

#[component]
pub fn InlineInput(
    /// The accessible name.
    #[prop(into)]
    label: String,
    placeholder: &'static str,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_input: Callback<String>,
) -> impl IntoView {
    view! {
        <input
            type="text"
            class="import-blank"
            aria-label=label
            placeholder=placeholder
            spellcheck="false"
            autocomplete="off"
            prop:value=value
            on:input=move |event| on_input.run(event_target_value(&event))
        />
    }
}

#[component]
pub fn RunTimeInput(
    form: ImportForm,
    field: RunTimeField,
    /// Without it, the input edits the run time that all sources share.
    #[prop(optional)]
    source_name: Option<String>,
    placeholder: &'static str,
) -> impl IntoView {
    let label = field.format_label(source_name.as_deref());
    let source_name = StoredValue::new(source_name);
    let value =
        Memo::new(move |_| form.settings.read().get_run_time(source_name.read_value().as_deref(), field).to_owned());
    let handle_input =
        move |text: String| form.settings.write().set_run_time(source_name.read_value().as_deref(), field, text);
    view! { <InlineInput label placeholder value on_input=handle_input /> }
}
