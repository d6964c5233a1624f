//! A controlled `<select>`.

use crate::prelude::*;
use leptos::ev::Event;
use leptos::html;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SelectOption {
    pub value: String,
    pub label: String,
}

impl SelectOption {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into() }
    }

    /// Converts `(value, label)` pairs.
    pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Self> {
        pairs.into_iter().map(|(value, label)| Self::new(value, label)).collect()
    }
}

/// A drop-down list that always shows `value`, even after a change that `on_change` did not apply.
#[component]
pub fn Select(
    /// The accessible name.
    #[prop(into)]
    label: Signal<String>,
    #[prop(into)] options: Signal<Vec<SelectOption>>,
    /// The selected option's value. Without it, the list is a menu that returns to its option with an empty value.
    #[prop(optional, into)]
    value: Signal<String>,
    #[prop(into)] on_change: Callback<String>,
) -> impl IntoView {
    let select_ref = NodeRef::<html::Select>::new();
    let options = Memo::new(move |_| options.get());
    // Notified when the element's selection may differ from `value`.
    let selection_changed = Trigger::new();

    use_effect(move || {
        selection_changed.track();
        if let Some(select) = select_ref.get() {
            select.set_value(&value.read());
        }
    });
    let render_options = move || {
        selection_changed.notify();
        let render_option = |SelectOption { value, label }| view! { <option value=value>{label}</option> };
        options.get().into_iter().map(render_option).collect_view()
    };
    let handle_change = move |event: Event| {
        on_change.run(event_target_value(&event));
        selection_changed.notify();
    };

    view! {
        <select node_ref=select_ref aria-label=label on:change=handle_change>
            {render_options}
        </select>
    }
}
