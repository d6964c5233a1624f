//! Converts between JSON text and the compressed URL fragment of a link. `www/js/link.js` defines the format.

use super::promise::await_string;
use super::services::get_services;
use schedlab_engine::Problems;

/// Returns the fragment, with its `#`.
pub async fn encode_link(state_json: &str) -> Result<String, Problems> {
    await_string(get_services().encode_link(state_json)).await
}

/// Returns JSON text that holds an object. The `#` of `fragment` is optional.
pub async fn decode_link(fragment: &str) -> Result<String, Problems> {
    await_string(get_services().decode_link(fragment)).await
}
