//! JSON as text, in three layouts: compact, inline and pretty.

use super::{Node, number};
use serde_json::Value;
use std::fmt::{self, Write};

/// The maximum width of a list or an object that stays on one line, with its indentation but without its key.
const MAX_INLINE_WIDTH: usize = 76;
const INDENT_WIDTH: usize = 2;

/// Formats `value` on one line, with spaces: `{ "size": [1, 2] }`.
pub fn to_inline_string(value: &Value) -> String {
    let mut output = String::new();
    write_spaced(&mut output, value.into(), None);
    output
}

/// Formats `value` for a file. A nested list or object that fits on a line stays on one.
pub fn to_pretty_string(value: &Value) -> String {
    print_pretty(value.into())
}

pub(super) fn print_pretty(node: Node) -> String {
    let mut output = String::new();
    write_spaced(&mut output, node, Some(0));
    output + "\n"
}

/// Writes on one line if `indent` is `None` or if the node fits, and otherwise one member on each line.
fn write_spaced(output: &mut String, node: Node, indent: Option<usize>) {
    let (open, close) = match node.value {
        Value::Array(_) => ('[', ']'),
        Value::Object(_) => ('{', '}'),
        Value::Number(scalar) => return *output += &scalar.as_f64().map_or(Value::Null, number).to_string(),
        scalar => return *output += &scalar.to_string(),
    };
    let indent = indent.filter(|&indent| indent == 0 || !fits_inline(node, indent));
    let write_separator = |output: &mut String, extra_indent: usize, is_edge: bool| match indent {
        Some(indent) => output.extend(std::iter::once('\n').chain(std::iter::repeat_n(' ', indent + extra_indent))),
        None if is_edge && node.iter_fields().next().is_none() => {}
        None => output.push(' '),
    };
    let mut is_first = true;
    let mut write_member = |output: &mut String, name: Option<&str>, member: Node| {
        if !is_first {
            output.push(',');
        }
        write_separator(output, INDENT_WIDTH, is_first);
        if let Some(name) = name {
            *output += &format!("{}: ", Value::from(name));
        }
        write_spaced(output, member, indent.map(|indent| indent + INDENT_WIDTH));
        is_first = false;
    };
    output.push(open);
    node.for_each_item(|item| write_member(output, None, item));
    node.iter_fields().for_each(|(name, field)| write_member(output, Some(name), field));
    write_separator(output, 0, true);
    output.push(close);
}

fn fits_inline(node: Node, indent: usize) -> bool {
    if node.lists.count_bytes() > MAX_INLINE_WIDTH {
        return false;
    }
    let mut line = String::new();
    write_spaced(&mut line, node, None);
    indent + line.len() <= MAX_INLINE_WIDTH
}

/// Writes what `Value::to_string` would, copying text lists without parsing them.
pub(super) fn write_compact(output: &mut fmt::Formatter, node: Node) -> fmt::Result {
    if node.lists.is_empty() {
        return write!(output, "{}", node.value);
    }
    let get_separator = |index| if index == 0 { "" } else { "," };
    if node.value.is_object() {
        output.write_char('{')?;
        for (index, (name, field)) in node.iter_fields().enumerate() {
            write!(output, "{}{}:", get_separator(index), Value::from(name))?;
            write_compact(output, field)?;
        }
        return output.write_char('}');
    }
    output.write_char('[')?;
    if let Some(list) = &node.lists.list {
        for (index, item_text) in list.iter_item_texts().enumerate() {
            output.write_str(get_separator(index))?;
            output.write_str(item_text)?;
        }
    } else {
        for (index, item) in (0..).map_while(|index| node.get_item(index)).enumerate() {
            output.write_str(get_separator(index))?;
            write_compact(output, item)?;
        }
    }
    output.write_char(']')
}
