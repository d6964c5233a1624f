//! Numbers as spreadsheets, databases and people write them.

use serde::{Deserialize, Serialize};

const GROUP_SEPARATORS: [char; 7] = ['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}'];
const MINUS_SIGNS: [char; 2] = ['-', '−'];

/// The character between a number's integer part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    fn as_char(self) -> char {
        match self {
            DecimalMark::Point => '.',
            DecimalMark::Comma => ',',
        }
    }
}

/// Parses `1234.5`, `1.2e3`, or a number with grouped thousands such as `1,234.5` or `1 234,5`.
pub fn parse_number(cell: &str, decimal_mark: DecimalMark) -> Option<f64> {
    if (decimal_mark == DecimalMark::Point || !cell.contains('.'))
        && let Some(value) = parse_finite_float(cell)
    {
        return Some(value);
    }
    let is_number_char =
        |c: char| matches!(c, '0'..='9' | '+' | 'e' | 'E') || MINUS_SIGNS.contains(&c) || GROUP_SEPARATORS.contains(&c);
    if !cell.chars().all(is_number_char) {
        return None;
    }
    let (sign, magnitude) = cell.strip_prefix(MINUS_SIGNS).map_or(("", cell), |magnitude| ("-", magnitude));
    let (integer_part, fraction) = magnitude.split_once(decimal_mark.as_char()).unwrap_or((magnitude, ""));
    let groups: Vec<&str> = integer_part.split(GROUP_SEPARATORS).collect();
    if !is_valid_grouping(&groups) {
        return None;
    }
    parse_finite_float(&format!("{sign}{}.{fraction}", groups.concat()))
}

/// For inspecting a cell before the table's decimal mark is known.
pub fn parse_number_with_any_mark(cell: &str) -> Option<f64> {
    parse_number(cell, DecimalMark::Point).or_else(|| parse_number(cell, DecimalMark::Comma))
}

pub fn parse_integer(cell: &str, decimal_mark: DecimalMark) -> Option<i32> {
    let value = parse_number(cell, decimal_mark)?;
    let integer = value as i32;
    (f64::from(integer) == value).then_some(integer)
}

/// Splits `1.5 ms` into `1.5` and `ms`.
pub fn split_unit(cell: &str) -> (&str, &str) {
    let (number, unit) = cell.split_at(cell.trim_end_matches(char::is_alphabetic).len());
    (number.trim_end(), unit)
}

/// The items of `5, 3, 2`, `[5 3 2]` or `5/3/2`.
pub fn split_list(cell: &str, decimal_mark: DecimalMark) -> impl Iterator<Item = &str> {
    let comma_separates = decimal_mark == DecimalMark::Point;
    let is_separator = move |c: char| c.is_whitespace() || ";/|[]{}()→".contains(c) || c == ',' && comma_separates;
    cell.split(is_separator).map(|item| item.trim_end_matches(',')).filter(|item| !item.is_empty())
}

fn parse_finite_float(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Whether the digit groups of an integer part are a single group, or thousands.
fn is_valid_grouping(groups: &[&str]) -> bool {
    match groups {
        [] | [_] => true,
        [first, rest @ ..] => {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3)
        }
    }
}
