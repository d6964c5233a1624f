//! Text to JSON. Beyond what `serde_json` checks, it limits the size of the input and rejects duplicate fields.

use super::document::Contents;
use super::node::ListTree;
use super::number;
use super::transcode::ListTranscoder;
use crate::text::format_integer;
use crate::{Problems, limits};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

/// In a document over this size, each `jobs` or `samples` list over [`MAX_EXPANDED_LIST_BYTES`] is stored as text.
const MAX_EXPANDED_DOCUMENT_BYTES: usize = 100_000;
const MAX_EXPANDED_LIST_BYTES: usize = 2_000;

/// Parses `text`, which may start with a byte order mark. A syntax error is reported with its line and column, and a
/// duplicate field with its path.
pub fn parse(text: &str) -> Result<Value, Problems> {
    parse_with(text, false).map(|contents| contents.value)
}

/// Parses JSON that the program itself wrote. Invalid text gives null.
pub fn parse_literal(text: &str) -> Value {
    parse(text).unwrap_or_default()
}

pub(super) fn parse_contents(text: &str) -> Result<Contents, Problems> {
    parse_with(text, text.len() > MAX_EXPANDED_DOCUMENT_BYTES)
}

fn parse_with(text: &str, uses_text_lists: bool) -> Result<Contents, Problems> {
    if text.len() > limits::MAX_FILE_BYTES {
        let size = format_integer(text.len() as u64);
        return Err(Problems::at_root(&format!("the file has {size} bytes, which exceeds the limit of 50 MB")));
    }
    let text = text.trim_start_matches('\u{feff}');
    let mut state = ParserState { uses_text_lists, value_count: 0, rejection: None };
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let result = ContentsVisitor { state: &mut state, stores_list_as_text: false }.deserialize(&mut deserializer);
    let result = result.and_then(|contents| deserializer.end().map(|()| contents));
    result.map_err(|error| state.rejection.unwrap_or_else(|| describe_syntax_error(text, &error)))
}

fn describe_syntax_error(text: &str, error: &serde_json::Error) -> Problems {
    // `serde_json` counts columns in bytes.
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = if error.is_eof() { text.len() } else { (line_start + error.column()).saturating_sub(1) };
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;

    let message = error.to_string();
    let cause = match message.split(" at line ").next().unwrap_or_default() {
        _ if error.is_eof() => "unexpected end of input",
        cause @ "invalid escape" => cause,
        _ if after.starts_with(['/', '#']) => "comments are not allowed",
        _ if after.starts_with('`') => "unexpected Markdown code fence",
        "key must be a string" => "expected a field name in double quotes",
        "expected value" | "expected ident" => "expected a value, such as a number or a string in double quotes",
        cause => cause,
    };
    Problems::at_root(&format!("invalid JSON: {cause} at line {line}, column {column}"))
}

pub(super) struct ParserState {
    uses_text_lists: bool,
    /// The number of values in the tree so far, or in the current item of a text list.
    pub value_count: usize,
    /// Why syntactically valid JSON is rejected. Each enclosing value prepends its path segment.
    rejection: Option<Problems>,
}

impl ParserState {
    pub fn reject_duplicate<E: de::Error>(&mut self, name: &str) -> E {
        self.reject(Problems::at(name, "is a duplicate field"))
    }

    fn reject<E: de::Error>(&mut self, problems: Problems) -> E {
        self.rejection = Some(problems);
        E::custom("rejected")
    }

    pub fn prepend_path(&mut self, segment: &str) {
        self.rejection = self.rejection.take().map(|problems| problems.with_prefix(segment));
    }

    pub fn count_values<E: de::Error>(&mut self, count: usize) -> Result<(), E> {
        self.value_count += count;
        if self.value_count <= limits::MAX_JSON_VALUES {
            return Ok(());
        }
        let limit = format_integer(limits::MAX_JSON_VALUES as u64);
        let message = format!("exceeds the limit of {limit} JSON values outside `jobs` and `samples` lists");
        Err(self.reject(Problems::at_root(&message)))
    }
}

struct ContentsVisitor<'a> {
    state: &'a mut ParserState,
    stores_list_as_text: bool,
}

impl<'de> DeserializeSeed<'de> for ContentsVisitor<'_> {
    type Value = Contents;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Contents, D::Error> {
        self.state.count_values(1)?;
        deserializer.deserialize_any(self)
    }
}

fn wrap_value<E>(value: Value) -> Result<Contents, E> {
    Ok(Contents { value, lists: ListTree::default() })
}

impl<'de> Visitor<'de> for ContentsVisitor<'_> {
    type Value = Contents;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Contents, E> {
        wrap_value(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Contents, E> {
        wrap_value(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Contents, E> {
        wrap_value(number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Contents, E> {
        wrap_value(number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Contents, E> {
        wrap_value(number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Contents, E> {
        wrap_value(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Contents, A::Error> {
        let state = self.state;
        if self.stores_list_as_text {
            let (list, value_count) = ListTranscoder::transcode(state, access)?;
            if list.byte_count() > MAX_EXPANDED_LIST_BYTES {
                state.count_values(value_count.first_item)?;
                return Ok(Contents { value: list.abridge(), lists: ListTree { list: Some(list), ..<_>::default() } });
            }
            state.count_values(value_count.total)?;
            return wrap_value(list.iter_items().collect());
        }
        let mut items = Vec::new();
        let mut lists = ListTree::default();
        while let Some(item) = access
            .next_element_seed(ContentsVisitor { state, stores_list_as_text: false })
            .inspect_err(|_| state.prepend_path(&format!("[{}]", items.len())))?
        {
            if !item.lists.is_empty() {
                lists.items.insert(items.len(), item.lists);
            }
            items.push(item.value);
        }
        Ok(Contents { value: Value::Array(items), lists })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Contents, A::Error> {
        let state = self.state;
        let mut fields = Map::new();
        let mut lists = ListTree::default();
        while let Some(name) = access.next_key::<String>()? {
            if fields.contains_key(&name) {
                return Err(state.reject_duplicate(&name));
            }
            let stores_list_as_text = state.uses_text_lists && matches!(name.as_str(), "jobs" | "samples");
            let field = access
                .next_value_seed(ContentsVisitor { state, stores_list_as_text })
                .inspect_err(|_| state.prepend_path(&name))?;
            if !field.lists.is_empty() {
                lists.fields.insert(name.clone(), field.lists);
            }
            fields.insert(name, field.value);
        }
        Ok(Contents { value: Value::Object(fields), lists })
    }
}
