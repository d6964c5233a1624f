//! A drop-down list of typed values.

use crate::components::{Select, SelectOption};
use crate::prelude::*;
use serde::Serialize;

/// Each option's `value` attribute is the value's name in the import options, or empty for `None`.
#[component]
pub fn ChoiceSelect<T>(
    /// The accessible name.
    #[prop(into)]
    label: Signal<String>,
    /// Each value with its label.
    #[prop(into)]
    choices: Signal<Vec<(T, &'static str)>>,
    value: Signal<T>,
    on_change: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView
where
    T: Copy + Serialize + Send + Sync + 'static,
{
    let create_option = |(value, label)| SelectOption::new(get_name(value), label);
    let options = move || choices.get().into_iter().map(create_option).collect::<Vec<_>>();
    let handle_change = move |name: String| {
        if let Some((value, _)) = choices.get_untracked().into_iter().find(|&(value, _)| get_name(value) == name) {
            on_change(value);
        }
    };
    view! { <Select label options value=move || get_name(value.get()) on_change=handle_change /> }
}

fn get_name(value: impl Serialize) -> String {
    serde_json::to_value(value).unwrap_or_default().as_str().unwrap_or_default().into()
}
