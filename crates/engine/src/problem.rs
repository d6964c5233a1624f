//! Validation errors, each with the path of the field that caused it.

use crate::limits::MAX_PROBLEMS;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// Such as `sources[0].size`. It is empty for the document as a whole.
    pub path: String,
    pub message: String,
}

impl Problem {
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.path.is_empty() { f.write_str(&self.message) } else { write!(f, "{}: {}", self.path, self.message) }
    }
}

/// One or more [`Problem`]s: the error type of everything that reads or runs a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn at(path: &str, message: &str) -> Self {
        Problem::new(path, message).into()
    }

    /// A problem with the value being read. Its containers prepend their paths.
    pub fn at_root(message: &str) -> Self {
        Self::at("", message)
    }

    /// Adds a problem, unless the list [is full](Problems::is_full).
    pub fn add(&mut self, path: &str, message: &str) {
        if !self.is_full() {
            self.0.push(Problem::new(path, message));
        }
    }

    /// Adds the problems of the field or `[index]` named by `prefix`.
    pub fn add_nested(&mut self, prefix: &str, nested: Problems) {
        for Problem { path, message } in nested.0 {
            let separator = if path.is_empty() || path.starts_with('[') { "" } else { "." };
            self.add(&[prefix, separator, &path].concat(), &message);
        }
    }

    /// Prepends a field name or an `[index]` to every path.
    pub fn with_prefix(self, prefix: &str) -> Self {
        let mut prefixed = Self::default();
        prefixed.add_nested(prefix, self);
        prefixed
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_PROBLEMS
    }

    pub fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}
