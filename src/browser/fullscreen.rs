//! The Fullscreen API, for projector mode.

use leptos::prelude::document;
use web_sys::Element;

/// False in an iframe without the `fullscreen` permission, and on some phones.
pub fn is_fullscreen_enabled() -> bool {
    document().fullscreen_enabled()
}

pub fn toggle_fullscreen(element: &Element) {
    if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    } else {
        // A refusal leaves the page as it is.
        _ = element.request_fullscreen();
    }
}
