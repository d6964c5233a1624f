//! The small components that the homework and exercise pages share.

use crate::browser::{fullscreen, location};
use crate::prelude::*;
use leptos::html;

/// The page's heading and summary, with a link to the other page.
#[component]
pub fn Introduction(
    /// The heading, which is also the window's title.
    title: &'static str,
    link_url: &'static str,
    link_label: &'static str,
    /// The summary.
    children: Children,
) -> impl IntoView {
    location::set_page_title(title);

    view! {
        <div class="introduction">
            <div class="row">
                <h1>{title}</h1>
                <a href=link_url>{link_label}</a>
            </div>
            <p class="prose">{children()}</p>
        </div>
    }
}

/// A text input that reports every keystroke.
#[component]
pub fn CellInput(
    /// The accessible name.
    label: String,
    #[prop(optional)] placeholder: &'static str,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] is_invalid: Signal<bool>,
    #[prop(into)] on_input: Callback<String>,
) -> impl IntoView {
    view! {
        <input
            type="text"
            aria-label=label
            placeholder=placeholder
            autocomplete="off"
            spellcheck="false"
            maxlength="200"
            aria-invalid=move || is_invalid.get().to_string()
            prop:value=move || value.get()
            on:input=move |event| on_input.run(event_target_value(&event))
        />
    }
}

/// Opens the browser's print dialog.
#[component]
pub fn PrintButton(children: Children) -> impl IntoView {
    view! {
        <button type="button" on:click=|_| drop(window().print())>
            {children()}
        </button>
    }
}

/// Shows `target` full screen. Renders nothing where the browser does not allow that.
#[component]
pub fn ProjectorButton(target: NodeRef<html::Div>) -> impl IntoView {
    let toggle_fullscreen = move |_| {
        if let Some(element) = target.get() {
            fullscreen::toggle_fullscreen(&element);
        }
    };

    fullscreen::is_fullscreen_enabled().then(|| {
        view! {
            <button type="button" on:click=toggle_fullscreen>
                "Projector mode"
            </button>
        }
    })
}
