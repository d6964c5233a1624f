//! A form control with a visible label above it.

use crate::prelude::*;

#[component]
pub fn Labeled(#[prop(into)] label: Signal<String>, children: Children) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            {children()}
        </label>
    }
}
