//! A button that opens the file picker.

use crate::browser::files::take_selected_file;
use crate::prelude::*;
use leptos::ev::Event;
use web_sys::File;

#[component]
pub fn FileButton(
    /// The input's `accept` attribute.
    accept: &'static str,
    #[prop(into)] on_file: UnsyncCallback<File>,
    children: Children,
) -> impl IntoView {
    let handle_change = move |event: Event| {
        if let Some(file) = take_selected_file(&event) {
            on_file.run(file);
        }
    };
    view! {
        <label class="button">
            {children()}
            <input type="file" class="unseen" accept=accept on:change=handle_change />
        </label>
    }
}
