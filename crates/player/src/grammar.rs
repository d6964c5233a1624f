//! The syntax of list options such as `controls="workers=1,2 jitter, overlap"`.
//!
//! The loader of `<sched-lab>` counts items before any wasm has loaded. Its patterns are generated from these
//! constants by `tests/suite/loader.rs`.

use schedlab_engine::json::ValueExt;
use serde_json::Value;

/// Separates items, as white space does, and separates the values of one item.
pub const SEPARATOR: char = ',';
/// Follows an item's name, and starts a list of values that extends to the next white space.
pub const VALUES_PREFIX: char = '=';
/// An item that is ignored, so that an attribute can state an empty list.
pub const EMPTY_LIST: &str = "none";

/// Splits the text of a list option into items.
pub fn split_items(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    for word in text.split_ascii_whitespace() {
        let name_end = word.find(VALUES_PREFIX).unwrap_or(word.len());
        let separator_count = word[..name_end].matches(SEPARATOR).count();
        items.extend(word.splitn(separator_count + 1, SEPARATOR));
    }
    items.retain(|item| !item.is_empty() && *item != EMPTY_LIST);
    items
}

/// The items of a list option that is a string or an array of strings.
pub(crate) fn read_items(json: &Value) -> Vec<&str> {
    json.items().iter().chain([json]).filter_map(Value::as_str).flat_map(split_items).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_separates_items_except_in_a_list_of_values() {
        assert_eq!(split_items(" a, b,c=1,2\td "), ["a", "b", "c=1,2", "d"]);
        assert_eq!(split_items("none"), [""; 0]);
    }
}
