//! Static priorities, without preemption.

use crate::instant::Instant;
use crate::policy::description::describe_non_preemptive_rule;
use crate::policy::queue::RankedQueue;
use crate::policy::{Candidate, FormatTime, OrderDescription, OrderInput, OrderSettings, QueuePolicy, ScoredJob};
use crate::schema::choice;

choice! {
    PriorityOrder {
        LowFirst = ("low_first", "Lower number first"),
        HighFirst = ("high_first", "Higher number first"),
    }
}

#[derive(Default)]
pub(crate) struct Priority;

impl QueuePolicy for Priority {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "priority",
        label: "Priority",
        textbook_title: "Priority, non-preemptive",
        reference: "the one with the lowest `priority`, or the highest with `priority_order: \"high_first\"`",
        inputs: &[OrderInput::Priority, OrderInput::TieBreak],
        ..OrderDescription::BASE
    };

    type Queue = RankedQueue;

    fn get_score(&self, candidate: &Candidate) -> Option<i64> {
        Some(candidate.priority)
    }

    fn get_key(settings: &OrderSettings, job: ScoredJob) -> i64 {
        match settings.priority_order {
            PriorityOrder::LowFirst => job.score,
            PriorityOrder::HighFirst => -job.score,
        }
    }

    fn describe_rule(settings: &OrderSettings) -> &'static str {
        match settings.priority_order {
            PriorityOrder::LowFirst => "has the lowest priority number",
            PriorityOrder::HighFirst => "has the highest priority number",
        }
    }

    fn describe_textbook_rule(settings: &OrderSettings, _: FormatTime) -> String {
        describe_non_preemptive_rule(Self::describe_rule(settings))
    }

    fn format_score(job: ScoredJob, _: Instant, _: FormatTime) -> Option<String> {
        Some(format!("priority {}", job.score))
    }
}
