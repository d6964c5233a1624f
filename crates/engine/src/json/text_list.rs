//! A long list stored as text, which takes about a twentieth of the memory of its [`Value`] tree.

use super::parse::parse_literal;
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct TextList {
    /// Each item as validated, compact JSON followed by a newline.
    text: Arc<str>,
    length: usize,
}

impl TextList {
    pub fn new(text: &str, length: usize) -> Self {
        Self { text: text.into(), length }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn byte_count(&self) -> usize {
        self.text.len()
    }

    pub fn iter_item_texts(&self) -> impl Iterator<Item = &str> {
        self.text.lines()
    }

    pub fn iter_items(&self) -> impl Iterator<Item = Value> {
        self.iter_item_texts().map(parse_literal)
    }

    pub fn get_item(&self, index: usize) -> Option<Value> {
        self.iter_item_texts().nth(index).map(parse_literal)
    }

    /// The list with only its first item.
    pub fn abridge(&self) -> Value {
        self.iter_items().take(1).collect()
    }

    /// Replaces the item at `index`, or removes it if `item` is `None`. An index past the end appends.
    pub fn splice(&mut self, index: usize, item: Option<&Value>) {
        let mut line_lengths = self.text.split_inclusive('\n').map(str::len);
        let start: usize = line_lengths.by_ref().take(index).sum();
        let end = start + line_lengths.next().unwrap_or(0);
        let line = item.map_or_else(String::new, |item| format!("{item}\n"));
        self.length = self.length + usize::from(item.is_some()) - usize::from(end > start);
        self.text = [&self.text[..start], &line, &self.text[end..]].concat().into();
    }
}

impl PartialEq for TextList {
    fn eq(&self, other: &Self) -> bool {
        // Equal objects can list their fields in different orders.
        let is_same_item = |(left, right)| left == right || parse_literal(left) == parse_literal(right);
        Arc::ptr_eq(&self.text, &other.text)
            || self.length == other.length && self.iter_item_texts().zip(other.iter_item_texts()).all(is_same_item)
    }
}
