//! A JSON document that is cheap to clone and edit, however long its lists are.

use super::node::{ListTree, Node};
use super::path::{get_child, get_child_mut, get_or_insert_child, parse_index, remove_child, split_path};
use super::{normalize_numbers, parse, print};
use crate::Problems;
use serde_json::Value;
use std::fmt;
use std::sync::Arc;

/// The size limit of a link.
const LARGE_DOCUMENT_BYTES: usize = 1_000_000;

/// The JSON of a scenario, as controls, undo, variants and studies edit it.
///
/// [`Document::parse`] stores long `jobs` and `samples` lists as text, which clones and edited copies share. Every
/// operation gives the same result as on a plain [`Value`], except [`Document::abridged`] and
/// [`Document::to_preview`].
///
/// ```
/// use schedlab_engine::Document;
/// use serde_json::json;
///
/// let original = Document::parse(r#"{"sources": [{"name": "a", "jobs": [{"size": 1}]}]}"#)?;
/// let edited = original.clone().with_path("sources[0].jobs[0].size", json!("2m"));
/// assert_eq!(edited.to_string(), r#"{"sources":[{"name":"a","jobs":[{"size":"2m"}]}]}"#);
/// assert_ne!(edited, original);
/// # Ok::<(), schedlab_engine::Problems>(())
/// ```
#[derive(Clone, Default)]
pub struct Document(Arc<Contents>);

#[derive(Clone, Default)]
pub(super) struct Contents {
    /// The document with only the first item of each list in `lists`.
    pub value: Value,
    pub lists: ListTree,
}

impl Document {
    /// Parses `text` with the checks of [`json::parse`](super::parse).
    pub fn parse(text: &str) -> Result<Self, Problems> {
        parse::parse_contents(text).map(Self::from_contents)
    }

    pub(super) fn from_contents(contents: Contents) -> Self {
        Self(Arc::new(contents))
    }

    pub(crate) fn as_node(&self) -> Node<'_> {
        Node { value: &self.0.value, lists: &self.0.lists }
    }

    /// The document with each long list cut to its first item. It is for reading settings, not for writing back.
    pub fn abridged(&self) -> &Value {
        &self.0.value
    }

    /// Whether the document has long lists that [`Document::abridged`] cuts.
    pub fn is_abridged(&self) -> bool {
        !self.0.lists.is_empty()
    }

    /// Whether the long lists exceed 1 MB, which is too much for a link or for a page's main thread.
    pub fn is_large(&self) -> bool {
        self.0.lists.count_bytes() > LARGE_DOCUMENT_BYTES
    }

    /// A document that is fast to validate: this one, or its abridged value if it [is large](Document::is_large).
    pub fn to_preview(&self) -> Self {
        if self.is_large() { self.abridged().clone().into() } else { self.clone() }
    }

    /// The part of the document at `path`.
    pub fn get_path(&self, path: &str) -> Option<Self> {
        let mut node = self.as_node();
        let mut segments = split_path(path);
        while let Some(segment) = segments.next() {
            if let Some(list) = &node.lists.list {
                let item = list.get_item(parse_index(segment)?)?;
                return segments.try_fold(&item, get_child).cloned().map(Self::from);
            }
            node = node.get_child(segment)?;
        }
        Some(Self::from_contents(Contents { value: node.value.clone(), lists: node.lists.clone() }))
    }

    /// The number of items in the list at `path`.
    pub fn get_list_length(&self, path: &str) -> Option<usize> {
        self.get_path(path).filter(|list| list.abridged().is_array()).map(|list| list.as_node().count_items())
    }

    /// See [`ValueExt::set_path`](super::ValueExt::set_path).
    pub fn set_path(&mut self, path: &str, replacement: impl Into<Self>) {
        let Contents { value, lists } = Arc::make_mut(&mut self.0);
        set_at(value, lists, &split_path(path).collect::<Vec<_>>(), replacement.into());
    }

    /// The chainable form of [`Document::set_path`].
    #[must_use]
    pub fn with_path(mut self, path: &str, replacement: impl Into<Self>) -> Self {
        self.set_path(path, replacement);
        self
    }

    /// See [`ValueExt::remove_path`](super::ValueExt::remove_path).
    pub fn remove_path(&mut self, path: &str) -> Option<Self> {
        let segments: Vec<_> = split_path(path).collect();
        let (last_segment, parent_segments) = segments.split_last()?;
        let removed = self.get_path(path)?;
        let Contents { value, lists } = Arc::make_mut(&mut self.0);
        remove_at(value, lists, parent_segments, last_segment);
        Some(removed)
    }

    /// Expands the document into a plain value, which can take 20 times the memory.
    pub fn to_value(&self) -> Value {
        self.as_node().to_value()
    }

    /// See [`json::to_pretty_string`](super::to_pretty_string).
    pub fn to_pretty_string(&self) -> String {
        print::print_pretty(self.as_node())
    }
}

fn set_at(value: &mut Value, lists: &mut ListTree, segments: &[&str], replacement: Document) {
    let Some((&segment, rest)) = segments.split_first() else {
        Contents { value: *value, lists: *lists } = Arc::unwrap_or_clone(replacement.0);
        return;
    };
    let index = parse_index(segment);
    if let (Some(list), Some(index)) = (&mut lists.list, index) {
        let mut item = list.get_item(index).unwrap_or_default();
        *rest.iter().copied().fold(&mut item, get_or_insert_child) = replacement.to_value();
        list.splice(index, Some(&item));
        *value = list.abridge();
        return;
    }
    if value.is_array() && index.is_none() {
        // An object replaces this list.
        *lists = ListTree::default();
    }
    let item_index = index.filter(|_| !value.is_object()).map(|i| i.min(value.as_array().map_or(0, Vec::len)));
    let child = get_or_insert_child(value, segment);
    edit_branch(lists, segment, item_index, |branch| set_at(child, branch, rest, replacement));
}

/// Removes the child `name` of the value at `segments`. The child exists.
fn remove_at(value: &mut Value, lists: &mut ListTree, segments: &[&str], name: &str) {
    let segment = segments.first().copied().unwrap_or(name);
    let item_index = parse_index(segment).filter(|_| value.is_array());
    if let (Some(list), Some(index)) = (&mut lists.list, item_index) {
        let mut item = list.get_item(index).filter(|_| !segments.is_empty());
        if let Some(item) = &mut item {
            remove_at(item, &mut ListTree::default(), &segments[1..], name);
        }
        list.splice(index, item.as_ref());
        *value = list.abridge();
    } else if segments.is_empty() {
        remove_child(value, name);
        edit_branch(lists, name, item_index, |branch| *branch = ListTree::default());
        if let Some(removed_index) = item_index {
            let branches = std::mem::take(&mut lists.items).into_iter();
            lists.items =
                branches.map(|(index, branch)| (index - usize::from(index > removed_index), branch)).collect();
        }
    } else if let Some(child) = get_child_mut(value, segment) {
        edit_branch(lists, segment, item_index, |branch| remove_at(child, branch, &segments[1..], name));
    }
}

/// Edits the branch of the item at `item_index`, or else of the field `name`. An empty branch is pruned.
fn edit_branch(lists: &mut ListTree, name: &str, item_index: Option<usize>, edit: impl FnOnce(&mut ListTree)) {
    let existing = match item_index {
        Some(index) => lists.items.remove(&index),
        None => lists.fields.remove(name),
    };
    let mut branch = existing.unwrap_or_default();
    edit(&mut branch);
    if !branch.is_empty() {
        match item_index {
            Some(index) => lists.items.insert(index, branch),
            None => lists.fields.insert(name.into(), branch),
        };
    }
}

impl From<Value> for Document {
    fn from(mut value: Value) -> Self {
        normalize_numbers(&mut value);
        Self::from_contents(Contents { value, lists: ListTree::default() })
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.as_node().equals(other.as_node())
    }
}

/// Compact JSON.
impl fmt::Display for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        print::write_compact(formatter, self.as_node())
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Document({}{})", self.abridged(), if self.is_abridged() { ", abridged" } else { "" })
    }
}
