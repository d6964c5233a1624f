//! Validates a list and rewrites it as a [`TextList`] without building values, which keeps a 50 MB file fast to open.

use super::number;
use super::parse::ParserState;
use super::text_list::TextList;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

/// How many values a list would add to the tree, if abridged and if expanded.
#[derive(Default)]
pub(super) struct ValueCount {
    pub first_item: usize,
    pub total: usize,
}

pub(super) struct ListTranscoder<'a> {
    state: &'a mut ParserState,
    output: Vec<u8>,
}

/// A field name that borrows from the input unless it has an escape.
#[derive(Deserialize)]
struct FieldName<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> ListTranscoder<'a> {
    pub fn transcode<'de, A: SeqAccess<'de>>(
        state: &'a mut ParserState,
        mut access: A,
    ) -> Result<(TextList, ValueCount), A::Error> {
        // Items are expanded one at a time, so the limit on values applies to each.
        let outer_value_count = std::mem::take(&mut state.value_count);
        let mut transcoder = Self { state, output: Vec::new() };
        let mut value_count = ValueCount::default();
        let mut length = 0;
        while transcoder.write_item(&mut access, length)? {
            transcoder.output.push(b'\n');
            value_count.total += std::mem::take(&mut transcoder.state.value_count);
            if length == 0 {
                value_count.first_item = value_count.total;
            }
            length += 1;
        }
        transcoder.state.value_count = outer_value_count;
        let text = str::from_utf8(&transcoder.output).map_err(de::Error::custom)?;
        Ok((TextList::new(text, length), value_count))
    }

    /// Returns false at the end of the list.
    fn write_item<'de, A: SeqAccess<'de>>(&mut self, access: &mut A, index: usize) -> Result<bool, A::Error> {
        let result = access.next_element_seed(&mut *self);
        result.map(|item| item.is_some()).inspect_err(|_| self.state.prepend_path(&format!("[{index}]")))
    }

    fn write_scalar<E: de::Error>(&mut self, scalar: impl Serialize) -> Result<(), E> {
        serde_json::to_writer(&mut self.output, &scalar).map_err(E::custom)
    }

    /// Replaces the comma after the last member, if any, with `bracket`.
    fn close_container(&mut self, bracket: u8) {
        self.output.pop_if(|byte| *byte == b',');
        self.output.push(bracket);
    }
}

impl<'de> DeserializeSeed<'de> for &mut ListTranscoder<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.state.count_values(1)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut ListTranscoder<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.write_scalar(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.write_scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.write_scalar(number(value).as_number())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.write_scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        self.output.push(b'[');
        let mut index = 0;
        while self.write_item(&mut access, index)? {
            self.output.push(b',');
            index += 1;
        }
        self.close_container(b']');
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        self.output.push(b'{');
        let mut names = HashSet::new();
        while let Some(FieldName(name)) = access.next_key()? {
            if !names.insert(name.clone()) {
                return Err(self.state.reject_duplicate(&name));
            }
            self.write_scalar(&*name)?;
            self.output.push(b':');
            access.next_value_seed(&mut *self).inspect_err(|_| self.state.prepend_path(&name))?;
            self.output.push(b',');
        }
        self.close_container(b'}');
        Ok(())
    }
}
