//! Converts the YAML parser's errors to messages in the user's terms.

use crate::text::format_line;
use schedlab_engine::Problem;
use schedlab_engine::text::format_integer;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{Budget, Error, MessageFormatter, UserMessageFormatter};

const TOO_MANY_ALIASES: &str = "it has too many anchors and aliases, or they expand to too much data";

pub fn convert_error(error: &Error, text: &str) -> Problem {
    let mut message = format!("The YAML cannot be read: {}.", describe_cause(error.original_error()));
    let Some(location) = error.location() else { return Problem::new("", message) };
    let line_number = location.line() as usize;
    // An unquoted value that starts with `*` is an alias.
    if text.lines().nth(line_number.saturating_sub(1)).is_some_and(|line| line.contains(": *")) {
        message.push_str(" Quote a schedule that starts with *.");
    }
    Problem::new(format_line(line_number), message)
}

/// The parser's own messages for exceeded limits name its internal counters, so they are replaced.
fn describe_cause(error: &Error) -> String {
    match error {
        Error::Budget { breach, .. } => describe_exceeded_limit(breach),
        Error::AliasReplayCounterOverflow { .. }
        | Error::AliasReplayLimitExceeded { .. }
        | Error::AliasExpansionLimitExceeded { .. }
        | Error::AliasReplayStackDepthExceeded { .. } => TOO_MANY_ALIASES.into(),
        _ => {
            let message = UserMessageFormatter.format_message(error);
            message.lines().next().unwrap_or_default().trim_end_matches('.').to_owned()
        }
    }
}

fn describe_exceeded_limit(breach: &BudgetBreach) -> String {
    let budget = Budget::default();
    let describe =
        |limit: usize, unit: &str| format!("it exceeds the limit of {} {unit}", format_integer(limit as u64));
    match breach {
        BudgetBreach::Documents { .. } => describe(budget.max_documents, "documents"),
        BudgetBreach::Depth { .. } => describe(budget.max_depth, "levels of nesting"),
        BudgetBreach::Nodes { .. } | BudgetBreach::Events { .. } => describe(budget.max_nodes, "nodes"),
        BudgetBreach::MergeKeys { .. } => describe(budget.max_merge_keys, "merge keys"),
        BudgetBreach::Aliases { .. }
        | BudgetBreach::Anchors { .. }
        | BudgetBreach::AliasAnchorRatio { .. }
        | BudgetBreach::RecordedAnchorEvents { .. }
        | BudgetBreach::RecordedAnchorBytes { .. }
        | BudgetBreach::ScalarBytes { .. } => TOO_MANY_ALIASES.into(),
        _ => "it is too large or too complex".into(),
    }
}
