//! Reads YAML scalars as text, since people write `30` and `"30"`, or `true` and `"true"`, interchangeably.

use schedlab_engine::{Time, time};
use serde_json::Value;

/// Returns `None` for null and for a blank string.
pub fn get_text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}

/// Accepts the booleans of YAML 1.1.
pub fn parse_boolean(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Parses a plain number above 0 as a count of `unit`.
pub fn parse_positive_duration(text: &str, unit: Time) -> Option<Time> {
    let count = text.parse::<f64>().ok().filter(|count| count.is_finite())?;
    time::try_from_seconds(count * time::to_seconds(unit)).ok().filter(|&duration| duration > 0)
}

/// The keys of a mapping. Any other value has none.
pub fn iter_keys(value: &Value) -> impl Iterator<Item = &str> {
    value.as_object().into_iter().flat_map(|mapping| mapping.keys().map(String::as_str))
}
