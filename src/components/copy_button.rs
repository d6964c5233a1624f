//! A button that copies text to the clipboard.

use crate::browser::clipboard::copy_text;
use crate::browser::task::TaskSlot;
use crate::prelude::*;

/// The outcome of copying `text`.
struct CopyStatus {
    text: String,
    message: String,
}

/// A button, followed by a live region that reports whether the copy succeeded.
#[component]
pub fn CopyButton(
    /// The text to copy. The button does nothing while it is empty.
    #[prop(into)]
    text: Signal<String>,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    let status = RwSignal::new(None::<CopyStatus>);
    let copy_task = TaskSlot::new();

    // "Copied." must not describe a text that has changed since.
    let get_message = move || match &*status.read() {
        Some(status) if status.text == *text.read() => status.message.clone(),
        _ => String::new(),
    };
    let handle_click = move |_| {
        let text = text.get_untracked();
        if text.is_empty() {
            return;
        }
        copy_task.spawn(|_| async move {
            let message = match copy_text(&text).await {
                Ok(()) => "Copied.".to_string(),
                Err(problems) => problems.to_string(),
            };
            status.set(Some(CopyStatus { text, message }));
        });
    };

    view! {
        <button type="button" class=class on:click=handle_click>
            {children()}
        </button>
        <span class="note copied" role="status">{get_message}</span>
    }
}
