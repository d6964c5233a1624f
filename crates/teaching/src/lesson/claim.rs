//! Claims about runs, such as `{sjf:wait.mean} < 0.5 * {wait.mean}`.

use super::placeholder::to_quantity;
use super::{Placeholder, RunSet, Scope};
use schedlab_engine::json;
use serde_json::Value;
use std::cmp::Ordering;

/// Half a microsecond, as the engine's times are whole microseconds.
const EQUALITY_TOLERANCE: f64 = 5e-7;
const SYNTAX_ERROR: &str =
    "must be a comparison such as \"{wait.p50} < 3s\" or \"{wait.mean} > 2 * {start:wait.mean}\"";

/// An operator precedes those that are its prefixes.
const OPERATORS: [(&str, Operator); 7] = [
    ("<=", Operator::LessOrEqual),
    (">=", Operator::GreaterOrEqual),
    ("!=", Operator::NotEqual),
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
];

/// A conjunction of comparisons.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub(super) comparisons: Vec<Comparison>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Comparison {
    source_text: String,
    left: Placeholder,
    operator: Operator,
    right: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
}

#[derive(Clone, Debug, PartialEq)]
enum Operand {
    Literal(Value),
    Scaled { factor: f64, placeholder: Placeholder },
}

impl Claim {
    /// False if `runs` lacks a run that the claim names.
    pub fn is_true(&self, runs: &RunSet) -> bool {
        self.comparisons.iter().all(|comparison| comparison.is_true(runs))
    }

    pub fn is_empty(&self) -> bool {
        self.comparisons.is_empty()
    }
}

impl Comparison {
    pub fn parse(text: &str, scope: &Scope) -> Result<Self, String> {
        let (left, rest) = text.trim().strip_prefix('{').and_then(|text| text.split_once('}')).ok_or(SYNTAX_ERROR)?;
        let (operator, right) = (OPERATORS.iter())
            .find_map(|&(symbol, operator)| Some((operator, rest.trim().strip_prefix(symbol)?.trim())))
            .ok_or(SYNTAX_ERROR)?;
        let right = Operand::parse(right, scope)?;
        if let Operand::Literal(value) = &right
            && !operator.is_equality()
            && to_quantity(value).is_none()
        {
            return Err(format!("{value} is not a number or a duration"));
        }
        Ok(Self { source_text: text.into(), left: Placeholder::parse(left, scope)?, operator, right })
    }

    pub fn is_true(&self, runs: &RunSet) -> bool {
        let (factor, right) = match &self.right {
            Operand::Literal(value) => (1.0, Some(value.clone())),
            Operand::Scaled { factor, placeholder } => (*factor, placeholder.get_value(runs)),
        };
        let (Some(left), Some(right)) = (self.left.get_value(runs), right) else { return false };
        let ordering = match (to_quantity(&left), to_quantity(&right).map(|right| factor * right)) {
            (Some(left), Some(right)) if (left - right).abs() < EQUALITY_TOLERANCE => Some(Ordering::Equal),
            (Some(left), Some(right)) => left.partial_cmp(&right),
            _ => (self.operator.is_equality() && spell_null(left) == spell_null(right)).then_some(Ordering::Equal),
        };
        self.operator.accepts(ordering)
    }

    /// The comparison as written, with the actual value of its left side.
    pub fn describe(&self, runs: &RunSet) -> String {
        format!("{} (it is {})", self.source_text, self.left.format_value(runs))
    }
}

impl Operator {
    fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    /// `ordering` is `None` for values that differ and have no order.
    fn accepts(self, ordering: Option<Ordering>) -> bool {
        let Some(ordering) = ordering else { return self == Self::NotEqual };
        match self {
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::GreaterOrEqual => ordering.is_ge(),
            Self::Greater => ordering.is_gt(),
        }
    }
}

impl Operand {
    fn parse(text: &str, scope: &Scope) -> Result<Self, String> {
        if text.is_empty() {
            return Err(SYNTAX_ERROR.into());
        }
        let parse_number = |text: &str| json::parse_literal(text).as_f64();
        if let Some((prefix, rest)) = text.split_once('{') {
            let factor = match prefix {
                "" => 1.0,
                _ => prefix.trim().strip_suffix('*').and_then(parse_number).ok_or(SYNTAX_ERROR)?,
            };
            let placeholder = Placeholder::parse(rest.strip_suffix('}').ok_or(SYNTAX_ERROR)?, scope)?;
            return Ok(Self::Scaled { factor, placeholder });
        }
        Ok(Self::Literal(match text.strip_suffix('%').and_then(parse_number) {
            Some(percentage) => json::number(percentage / 100.0),
            None => json::parse(text).unwrap_or_else(|_| text.into()),
        }))
    }
}

/// A claim writes a missing value as `none`.
fn spell_null(value: Value) -> Value {
    if value.is_null() { "none".into() } else { value }
}
