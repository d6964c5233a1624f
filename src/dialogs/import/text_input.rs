//! Where the text is typed, pasted or chosen. A long text is never copied into wasm memory or into the text area.

use super::examples::{EXAMPLES, Example};
use super::form::{ImportForm, MAX_EDITABLE_LENGTH};
use super::session::ImportSession;
use crate::components::FileButton;
use crate::prelude::*;
use js_sys::JsString;
use leptos::ev::Event;
use leptos::html;
use schedlab_engine::text::format_significant;
use wasm_bindgen::prelude::*;
use web_sys::ClipboardEvent;

/// How much of a text that is too long to edit is shown.
const PREVIEW_LENGTH: u32 = 2_000;

// The equivalents in web-sys return a `String`, which copies the text.
#[wasm_bindgen]
extern "C" {
    type JsDataTransfer;
    #[wasm_bindgen(method, js_name = getData)]
    fn get_data(this: &JsDataTransfer, format: &str) -> JsString;

    type JsTextArea;
    #[wasm_bindgen(method, getter)]
    fn value(this: &JsTextArea) -> JsString;
}

#[component]
pub fn TextInput(session: ImportSession) -> impl IntoView {
    let form = session.form;
    let text_area_ref = NodeRef::<html::Textarea>::new();
    let visible_text = Memo::new(move |_| {
        String::from(if form.is_editable() { form.text() } else { form.text().slice(0, PREVIEW_LENGTH) })
    });
    // An example must not replace the user's own text.
    let can_load_example =
        move || form.is_empty() || EXAMPLES.iter().any(|example| example.text == *visible_text.read());

    let handle_input = move |event: Event| form.edit_text(event_target::<JsTextArea>(&event).value());
    let handle_paste = move |event: ClipboardEvent| {
        let Some(transfer) = event.clipboard_data() else { return };
        let text = transfer.unchecked_into::<JsDataTransfer>().get_data("text/plain");
        if text.length() > MAX_EDITABLE_LENGTH || !untrack(|| form.is_editable()) {
            event.prevent_default();
            form.replace_text(text, None);
        }
    };
    let handle_clear = move |_| {
        form.clear();
        if let Some(text_area) = text_area_ref.get_untracked() {
            _ = text_area.focus();
        }
    };

    view! {
        <div class="import-inlet">
            <textarea
                node_ref=text_area_ref
                aria-label="Configuration or a table of jobs"
                placeholder="Paste here, or drop a file"
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                autofocus
                readonly=move || !form.is_editable()
                prop:value=visible_text
                on:input=handle_input
                on:paste=handle_paste
            ></textarea>
            <Show when=move || !form.is_editable()>
                <p class="note">{move || describe_long_text(form)}</p>
            </Show>
            <div class="row">
                <FileButton accept="" on_file=UnsyncCallback::new(move |file| session.load_file(file))>
                    "Choose a file"
                </FileButton>
                <Show when=move || !form.is_empty()>
                    <button type="button" class="quiet" on:click=handle_clear>
                        "Clear"
                    </button>
                </Show>
                <span class="note">"Nothing leaves your browser."</span>
            </div>
            <Show when=can_load_example>
                <ExampleLinks form />
            </Show>
        </div>
    }
}

#[component]
fn ExampleLinks(form: ImportForm) -> impl IntoView {
    let render_link = move |example: &'static Example| {
        view! {
            <button type="button" class="link" on:click=move |_| form.load_example(example)>
                {example.name}
            </button>
        }
    };
    view! {
        <div class="import-examples">
            <span class="note">"Try an example:"</span>
            {EXAMPLES.iter().map(render_link).collect_view()}
        </div>
    }
}

fn describe_long_text(form: ImportForm) -> String {
    let name = form.settings.read().table.file_name.clone().unwrap_or("The text".into());
    let megabytes = format_significant(f64::from(form.text().length()) / 1e6);
    format!("{name} is about {megabytes} MB, so only its beginning is shown. All of it is read.")
}
