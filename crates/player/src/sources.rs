//! The identity of a source across edits. A document identifies a source only by its index and name, and both change.

use schedlab_engine::Document;
use schedlab_engine::json::ValueExt;
use std::collections::HashMap;

/// Identifies a source through renaming, undo, and the addition or removal of other sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceId(u64);

/// A source of the current document.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceEntry {
    pub id: SourceId,
    pub index: usize,
    pub name: String,
}

/// The name of each source, in order. A source without a valid name has an empty one.
pub fn get_source_names(document: &Document) -> Vec<&str> {
    let sources = document.abridged().get("sources").map(ValueExt::items).unwrap_or_default();
    sources.iter().map(|source| source.get_str("name").unwrap_or_default()).collect()
}

/// Issues ids, each once.
#[derive(Debug, Default)]
pub(crate) struct SourceIdAllocator {
    issued_count: u64,
}

impl SourceIdAllocator {
    pub fn allocate_id(&mut self) -> SourceId {
        self.issued_count += 1;
        SourceId(self.issued_count)
    }

    /// Lists the sources of `document`, which is an edited version of a document with the `previous` sources.
    ///
    /// A source keeps the id of the first of these that applies: the previous source with the same index and name, a
    /// previous source with the same name (it moved), or the previous source with the same index (it was renamed).
    pub fn match_sources(&mut self, previous: &[SourceEntry], document: &Document) -> Vec<SourceEntry> {
        let names = get_source_names(document);
        let mut unmatched: Vec<Option<SourceId>> = previous.iter().map(|entry| Some(entry.id)).collect();
        let mut ids = vec![None; names.len()];

        let mut moved_indexes = HashMap::new();
        for (index, entry) in previous.iter().enumerate() {
            if names.get(index) == Some(&entry.name.as_str()) {
                ids[index] = unmatched[index].take();
            } else {
                moved_indexes.entry(entry.name.as_str()).or_insert(index);
            }
        }
        for (id, name) in ids.iter_mut().zip(&names).filter(|(id, _)| id.is_none()) {
            *id = moved_indexes.get(name).and_then(|&index| unmatched[index].take());
        }

        let create_entry = |(index, name): (usize, &str)| {
            let renamed_id = unmatched.get(index).copied().flatten();
            let id = ids[index].or(renamed_id).unwrap_or_else(|| self.allocate_id());
            SourceEntry { id, index, name: name.into() }
        };
        names.into_iter().enumerate().map(create_entry).collect()
    }
}

pub(crate) fn find_source(sources: &[SourceEntry], id: SourceId) -> Option<&SourceEntry> {
    sources.iter().find(|entry| entry.id == id)
}

/// A setting's path that names its source by index, such as `sources[1].size`.
pub(crate) struct SourcePath<'a> {
    pub source_index: usize,
    /// What follows the index, such as `.size`.
    pub suffix: &'a str,
}

impl<'a> SourcePath<'a> {
    pub fn parse(path: &'a str) -> Option<Self> {
        let (index, suffix) = path.strip_prefix("sources[")?.split_once(']')?;
        Some(Self { source_index: index.parse().ok()?, suffix })
    }
}

/// Rewrites a setting's name so that it refers to the same source after an edit. `None` if that source was removed.
pub(crate) fn reindex_setting(name: &str, previous: &[SourceEntry], current: &[SourceEntry]) -> Option<String> {
    if let Some(path) = SourcePath::parse(name)
        && let Some(entry) = previous.get(path.source_index)
    {
        let source_index = find_source(current, entry.id)?.index;
        return Some(format!("sources[{source_index}]{}", path.suffix));
    }
    Some(name.into())
}
