//! One-off reads of the user's preferences.

use leptos::prelude::window;

pub fn prefers_reduced_motion() -> bool {
    matches_media_query("(prefers-reduced-motion: reduce)")
}

pub fn prefers_dark_theme() -> bool {
    matches_media_query("(prefers-color-scheme: dark)")
}

fn matches_media_query(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}
