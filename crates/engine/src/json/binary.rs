//! A binary form of a [`Document`], for passing it between wasm programs of one build. Decoding copies the long lists
//! without parsing them, so a worker can do the parsing for a page.

use super::document::Contents;
use super::node::ListTree;
use super::text_list::TextList;
use super::{Document, parse};
use crate::vec_map::VecMap;
use serde::{Deserialize, Serialize};

/// The shape of a [`ListTree`], with the size of each list in place of its text.
#[derive(Deserialize, Serialize)]
struct Layout {
    list: Option<ListSize>,
    fields: VecMap<String, Layout>,
    items: VecMap<usize, Layout>,
}

#[derive(Deserialize, Serialize)]
struct ListSize {
    byte_count: usize,
    item_count: usize,
}

impl Document {
    /// A line with the abridged value, a line with the layout of the long lists, and then their texts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut texts = Vec::new();
        let layout = Layout::from_tree(self.as_node().lists, &mut texts);
        let header = format!("{}\n{}\n", self.abridged(), serde_json::json!(layout));
        texts.insert(0, &header);
        texts.concat().into_bytes()
    }

    /// Decodes the result of [`Document::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (value, remainder) = std::str::from_utf8(bytes).ok()?.split_once('\n')?;
        let (layout, mut texts) = remainder.split_once('\n')?;
        let lists = serde_json::from_str::<Layout>(layout).ok()?.into_tree(&mut texts)?;
        Some(Self::from_contents(Contents { value: parse(value).ok()?, lists }))
    }
}

impl Layout {
    /// Appends each list's text to `texts`.
    fn from_tree<'a>(tree: &'a ListTree, texts: &mut Vec<&'a str>) -> Self {
        texts.extend(tree.list.as_ref().map(TextList::as_str));
        Self {
            list: tree.list.as_ref().map(|list| ListSize { byte_count: list.byte_count(), item_count: list.len() }),
            fields: tree.fields.iter().map(|(name, field)| (name.clone(), Self::from_tree(field, texts))).collect(),
            items: tree.items.iter().map(|(&index, item)| (index, Self::from_tree(item, texts))).collect(),
        }
    }

    /// Takes each list's text from the start of `texts`.
    fn into_tree(self, texts: &mut &str) -> Option<ListTree> {
        let mut tree = ListTree::default();
        if let Some(ListSize { byte_count, item_count }) = self.list {
            let (text, remainder) = texts.split_at_checked(byte_count)?;
            tree.list = Some(TextList::new(text, item_count));
            *texts = remainder;
        }
        for (name, field) in self.fields {
            tree.fields.insert(name, field.into_tree(texts)?);
        }
        for (index, item) in self.items {
            tree.items.insert(index, item.into_tree(texts)?);
        }
        Some(tree)
    }
}

#[cfg(test)]
mod tests {
    use super::Document;
    use serde_json::json;

    #[test]
    fn a_document_with_long_lists_round_trips_and_truncated_bytes_are_rejected() {
        let jobs: Vec<_> = (0..5_000).map(|index| json!({ "name": "é\n", "size": index })).collect();
        let text = json!({ "sources": [{ "jobs": jobs }, { "name": "a" }, { "jobs": jobs[1..] }] }).to_string();
        let bytes = Document::parse(&text).unwrap().to_bytes();
        let decoded = Document::from_bytes(&bytes).unwrap();
        assert!(decoded.is_abridged());
        assert_eq!(decoded.get_list_length("sources[2].jobs"), Some(4_999));
        assert_eq!(decoded.to_string(), text);
        assert_eq!(Document::from_bytes(&bytes[..bytes.len() - 1]), None);
    }
}
