//! The position of a problem in a scenario's JSON text.

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::ops::Range;

/// The bytes to highlight for a problem at `path`: the line of a syntax error, or else the first line of the value at
/// `path` or of its nearest ancestor.
pub fn find_problem_range(text: &str, path: &str) -> Range<usize> {
    let part = match serde_json::from_str::<&RawValue>(text) {
        Ok(root) => find_nearest_value(root, path).get().lines().next(),
        Err(error) => text.split('\n').take(error.line()).map(str::trim).filter(|line| !line.is_empty()).last(),
    };
    part.map_or(0..0, |part| {
        // `part` is a slice of `text`.
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    })
}

/// The number, from 1, of the line that contains the byte at `offset`.
pub fn get_line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn find_nearest_value<'a>(root: &'a RawValue, path: &str) -> &'a RawValue {
    let mut value = root;
    for key in path.split(['.', '[', ']']).filter(|key| !key.is_empty()) {
        match serde_json::Deserializer::from_str(value.get()).deserialize_any(ChildVisitor { key }) {
            Ok(Some(child)) => value = child,
            _ => break,
        }
    }
    value
}

/// Finds the text of one field or item. It reads to the end of the container, as the deserializer requires.
struct ChildVisitor<'a> {
    /// A field's name or an item's index.
    key: &'a str,
}

impl<'de> Visitor<'de> for ChildVisitor<'_> {
    type Value = Option<&'de RawValue>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut child = None;
        while let Some((name, value)) = fields.next_entry::<&RawValue, &RawValue>()? {
            if name.get().trim_matches('"') == self.key {
                child = Some(value);
            }
        }
        Ok(child)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let child_index = self.key.parse().ok();
        let mut child = None;
        let mut index = 0_usize;
        while let Some(item) = items.next_element()? {
            if child_index == Some(index) {
                child = Some(item);
            }
            index += 1;
        }
        Ok(child)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "{\n  \"sources\": [\n    {\"name\": \"é\"},\n    {\"size\": -4}\n  ]\n}";

    #[test]
    fn finds_a_value_or_its_nearest_ancestor() {
        let range = find_problem_range(TEXT, "sources[1].size");
        assert_eq!(get_line_number(TEXT, range.start), 4);
        assert_eq!(&TEXT[range], "-4");
        assert_eq!(&TEXT[find_problem_range(TEXT, "sources[0].size")], "{\"name\": \"é\"}");
    }

    #[test]
    fn finds_the_line_of_a_syntax_error() {
        let invalid_text = TEXT.replace("-4", "four");
        assert_eq!(&invalid_text[find_problem_range(&invalid_text, "")], "{\"size\": four}");
        assert_eq!(find_problem_range("", ""), 0..0);
    }
}
