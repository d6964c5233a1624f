//! Writes to the clipboard. `use_clipboard` does not report a refusal, which the user must see.

use super::promise::await_promise;
use leptos::prelude::window;
use schedlab_engine::Problems;

const REFUSAL_MESSAGE: &str = "The browser would not copy it. Select the text and copy it yourself.";

pub async fn copy_text(text: &str) -> Result<(), Problems> {
    // `navigator.clipboard` is undefined outside a secure context.
    let clipboard = window().navigator().clipboard();
    if clipboard.is_undefined() || await_promise(clipboard.write_text(text)).await.is_err() {
        return Err(Problems::at_root(REFUSAL_MESSAGE));
    }
    Ok(())
}
