//! Finds what goes wrong with a scheduled source's runs, and which of its scheduler's settings fix it.
//!
//! The caller supplies the function that runs a scenario, so that this module needs no time zone database, and a page
//! can move long runs to a worker.

mod advice;
mod analysis;
mod findings;
mod fixes;

pub use advice::{Advice, Trial, describe_comparison};
pub use analysis::ScheduleAnalysis;
pub(crate) use findings::format_caveat_prefix;
pub use findings::{FindingKind, ScheduleDiagnostics};
pub use fixes::Fix;
