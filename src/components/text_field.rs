//! A single-line text input.

use crate::prelude::*;
use leptos::ev::Event;

#[component]
pub fn TextField(
    /// The accessible name.
    #[prop(into)]
    label: Signal<String>,
    /// Replaces the input's text whenever it notifies.
    #[prop(into)]
    value: Signal<String>,
    /// Called when the user presses Enter or leaves an edited input.
    #[prop(into)]
    on_change: Callback<String>,
    /// Called on every edit.
    #[prop(optional, into)]
    on_input: Option<Callback<String>>,
) -> impl IntoView {
    // Removing a focused input fires `change`, by which time the callbacks may be disposed.
    let handle_change = move |event: Event| _ = on_change.try_run(event_target_value(&event));
    let handle_input = move |event: Event| {
        if let Some(on_input) = on_input {
            on_input.run(event_target_value(&event));
        }
    };
    view! {
        <input
            type="text"
            aria-label=label
            spellcheck="false"
            autocomplete="off"
            prop:value=value
            on:input=handle_input
            on:change=handle_change
        />
    }
}
