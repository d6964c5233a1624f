//! Earliest deadline first.

use crate::instant::Instant;
use crate::policy::description::describe_preemptive_rule;
use crate::policy::queue::RankedQueue;
use crate::policy::{Candidate, FormatTime, OrderDescription, OrderInput, OrderSettings, QueuePolicy, ScoredJob};

#[derive(Default)]
pub(crate) struct Edf;

impl QueuePolicy for Edf {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "edf",
        label: "Earliest deadline",
        textbook_title: "Earliest deadline first (EDF)",
        reference: "the one with the earliest deadline. Jobs without one go last.",
        inputs: &[OrderInput::Deadline, OrderInput::TieBreak],
        is_preemptive: true,
        ..OrderDescription::BASE
    };

    type Queue = RankedQueue;

    fn get_score(&self, candidate: &Candidate) -> Option<i64> {
        Some(candidate.deadline.unwrap_or(Instant::NEVER).0)
    }

    fn describe_rule(_: &OrderSettings) -> &'static str {
        "has the earliest deadline"
    }

    fn describe_textbook_rule(settings: &OrderSettings, _: FormatTime) -> String {
        describe_preemptive_rule(Self::describe_rule(settings))
    }

    fn format_score(job: ScoredJob, _: Instant, format_time: FormatTime) -> Option<String> {
        let has_deadline = Instant(job.score) != Instant::NEVER;
        Some(if has_deadline { format!("deadline {}", format_time(job.score)) } else { "no deadline".into() })
    }
}
