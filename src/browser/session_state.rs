//! A signal whose value is kept in the tab's session storage.

use super::storage::{read_session_item, write_session_item};
use crate::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Starts with the value stored under `name`, or else the default, and stores every change.
/// Without a `name`, it is a plain signal.
pub fn use_session_state<T>(name: Option<String>) -> RwSignal<T>
where
    T: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let Some(name) = name else { return RwSignal::default() };
    let stored_value = read_session_item(&name).and_then(|text| serde_json::from_str(&text).ok());
    let state = RwSignal::<T>::new(stored_value.unwrap_or_default());
    use_effect(move || {
        if let Ok(text) = serde_json::to_string(&*state.read()) {
            write_session_item(&name, &text);
        }
    });
    state
}
