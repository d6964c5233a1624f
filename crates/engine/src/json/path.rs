//! Access to a [`Value`] by a path such as `sources[0].size` or `sources.0.size`.

use super::normalize_numbers;
use serde_json::{Map, Value};
use std::sync::LazyLock;

/// Reads and edits a [`Value`] by path. The empty path is the value itself.
pub trait ValueExt: Sized {
    fn get_path(&self, path: &str) -> Option<&Value>;

    /// Sets the value at `path`, creating its parents. An index past the end of a list appends an item.
    fn set_path(&mut self, path: &str, value: impl Into<Value>);

    /// Removes the field or item at `path`, preserving the order of the others.
    fn remove_path(&mut self, path: &str) -> Option<Value>;

    /// The items of a list. Empty for any other value.
    fn items(&self) -> &[Value];

    /// The fields of an object. Empty for any other value.
    fn fields(&self) -> &Map<String, Value>;

    fn get_str(&self, path: &str) -> Option<&str> {
        self.get_path(path)?.as_str()
    }

    fn get_f64(&self, path: &str) -> Option<f64> {
        self.get_path(path)?.as_f64()
    }

    /// The chainable form of [`ValueExt::set_path`].
    #[must_use]
    fn with_path(mut self, path: &str, value: impl Into<Value>) -> Self {
        self.set_path(path, value);
        self
    }
}

impl ValueExt for Value {
    fn get_path(&self, path: &str) -> Option<&Value> {
        split_path(path).try_fold(self, get_child)
    }

    fn set_path(&mut self, path: &str, value: impl Into<Value>) {
        let target = split_path(path).fold(self, get_or_insert_child);
        *target = value.into();
        normalize_numbers(target);
    }

    fn remove_path(&mut self, path: &str) -> Option<Value> {
        let mut segments = split_path(path);
        let last_segment = segments.next_back()?;
        remove_child(segments.try_fold(self, get_child_mut)?, last_segment)
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn fields(&self) -> &Map<String, Value> {
        static EMPTY: LazyLock<Map<String, Value>> = LazyLock::new(Map::new);
        self.as_object().unwrap_or(&EMPTY)
    }
}

/// The field names and list indexes of a path.
pub(super) fn split_path(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|segment| !segment.is_empty())
}

pub(super) fn parse_index(segment: &str) -> Option<usize> {
    segment.parse().ok()
}

pub(super) fn get_child<'a>(parent: &'a Value, segment: &str) -> Option<&'a Value> {
    match parent {
        Value::Array(items) => items.get(parse_index(segment)?),
        _ => parent.get(segment),
    }
}

pub(super) fn get_child_mut<'a>(parent: &'a mut Value, segment: &str) -> Option<&'a mut Value> {
    match parent {
        Value::Array(items) => items.get_mut(parse_index(segment)?),
        _ => parent.get_mut(segment),
    }
}

/// Replaces `parent` with an empty container if it cannot have `segment` as a child.
pub(super) fn get_or_insert_child<'a>(parent: &'a mut Value, segment: &str) -> &'a mut Value {
    match (parent, parse_index(segment)) {
        (Value::Array(items), Some(index)) => {
            let index = index.min(items.len());
            if index == items.len() {
                items.push(Value::Null);
            }
            &mut items[index]
        }
        (Value::Object(fields), _) => {
            if !fields.contains_key(segment) {
                fields.shift_insert(choose_field_index(fields, segment), segment.into(), Value::Null);
            }
            &mut fields[segment]
        }
        (parent, index) => {
            *parent = if index.is_some() { Value::Array(Vec::new()) } else { Value::Object(Map::new()) };
            get_or_insert_child(parent, segment)
        }
    }
}

/// A scenario is most readable with `version` first and the long `sources` list last.
fn choose_field_index(fields: &Map<String, Value>, name: &str) -> usize {
    if name == "version" { 0 } else { fields.keys().position(|key| key == "sources").unwrap_or(fields.len()) }
}

pub(super) fn remove_child(parent: &mut Value, segment: &str) -> Option<Value> {
    match parent {
        Value::Array(items) => parse_index(segment).filter(|&index| index < items.len()).map(|i| items.remove(i)),
        Value::Object(fields) => fields.shift_remove(segment),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn edits_preserve_field_order() {
        let original = json!({"z": 1, "y": 2, "x": 3, "sources": [{"size": "7h"}, {"size": 2.5}]});
        let mut edited =
            original.clone().with_path("sources[0].retry.attempts", 3.0).with_path("a", true).with_path("version", 1);
        assert_eq!(edited.remove_path("sources[1]"), Some(json!({"size": 2.5})));
        assert_eq!(edited.remove_path("z"), Some(json!(1)));
        assert_eq!(edited.remove_path("missing.field"), None);
        let expected = r#"{"version":1,"y":2,"x":3,"a":true,"sources":[{"size":"7h","retry":{"attempts":3}}]}"#;
        assert_eq!(edited.to_string(), expected);
        assert_eq!(original.get_f64("sources.1.size"), Some(2.5));
    }
}
