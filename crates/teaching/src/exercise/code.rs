//! An exercise's code, such as `round_robin-5-42-times`. Published links hold it, so it is a stored format.

use schedlab_engine::scenario::Order;
use schedlab_engine::text::quote;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exercise {
    pub order: Order,
    pub job_count: u32,
    pub seed: u32,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The learner says which job runs at each decision.
    Decisions,
    /// The learner fills in the table of times.
    Times,
}

/// One hyphen-separated part of a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodePart {
    Order,
    JobCount,
    Seed,
    Mode,
}

const CODE_PARTS: [CodePart; 4] = [CodePart::Order, CodePart::JobCount, CodePart::Seed, CodePart::Mode];

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Decisions => "decisions",
            Self::Times => "times",
        }
    }
}

impl Exercise {
    pub const JOB_COUNTS: RangeInclusive<u32> = 3..=8;
    /// The orders that a code may name.
    pub const ORDERS: [Order; 11] = {
        use Order::*;
        [Fifo, Sjf, Srtf, RoundRobin, Priority, PriorityPreemptive, Mlfq, Hrrn, Edf, Ljf, Lifo]
    };

    pub fn format_part(self, part: CodePart) -> String {
        match part {
            CodePart::Order => self.order.name().into(),
            CodePart::JobCount => self.job_count.to_string(),
            CodePart::Seed => self.seed.to_string(),
            CodePart::Mode => self.mode.name().into(),
        }
    }

    /// Returns the exercise with `part` parsed from `text`.
    pub fn with_part(mut self, part: CodePart, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let create_error = |expected: &str| format!("{} is not {expected}", quote(text));
        match part {
            CodePart::Order => {
                let order = Self::ORDERS.into_iter().find(|order| order.name().eq_ignore_ascii_case(text));
                let names = Self::ORDERS.map(Order::name).join(", ");
                self.order = order.ok_or_else(|| create_error(&format!("an exercise's order; use one of {names}")))?;
            }
            CodePart::JobCount => {
                let job_count = text.parse().ok().filter(|count| Self::JOB_COUNTS.contains(count));
                self.job_count = job_count.ok_or_else(|| create_error("a number of jobs from 3 to 8"))?;
            }
            CodePart::Seed => self.seed = text.parse().map_err(|_| create_error("a seed from 0 to 4294967295"))?,
            CodePart::Mode => {
                let mode =
                    [Mode::Decisions, Mode::Times].into_iter().find(|mode| mode.name().eq_ignore_ascii_case(text));
                self.mode = mode.ok_or_else(|| create_error("a mode; use decisions or times"))?;
            }
        }
        Ok(self)
    }
}

impl Default for Exercise {
    fn default() -> Self {
        Self { order: Order::Srtf, job_count: 4, seed: 1, mode: Mode::Decisions }
    }
}

/// Writes the code, which needs no escaping in a URL.
impl fmt::Display for Exercise {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&CODE_PARTS.map(|part| self.format_part(part)).join("-"))
    }
}

/// Parses a code. Spaces and commas also separate parts, and trailing parts other than the order may be omitted.
impl FromStr for Exercise {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        let mut words = code.split(['-', ' ', ',']).filter(|word| !word.is_empty());
        let mut exercise = Self::default().with_part(CodePart::Order, words.next().unwrap_or(""))?;
        for (&part, word) in CODE_PARTS[1..].iter().zip(&mut words) {
            exercise = exercise.with_part(part, word)?;
        }
        match words.next() {
            Some(word) => Err(format!("{} is not expected after the mode", quote(word))),
            None => Ok(exercise),
        }
    }
}
