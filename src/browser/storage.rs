//! The tab's session storage, which survives a reload. It may be disabled or full, so every use is best effort.

use leptos::prelude::window;
use web_sys::Storage;

pub fn write_session_item(name: &str, value: &str) {
    if let Some(storage) = get_storage() {
        _ = storage.set_item(&get_key(name), value);
    }
}

pub fn read_session_item(name: &str) -> Option<String> {
    get_storage()?.get_item(&get_key(name)).ok()?
}

/// Removes an item and returns it.
pub fn take_session_item(name: &str) -> Option<String> {
    let value = read_session_item(name)?;
    _ = get_storage()?.remove_item(&get_key(name));
    Some(value)
}

fn get_storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

/// The path separates copies of the site that share an origin.
fn get_key(name: &str) -> String {
    format!("schedlab:{}:{name}", window().location().pathname().unwrap_or_default())
}
