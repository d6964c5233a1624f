//! Shortest remaining time first.

use crate::instant::Instant;
use crate::policy::description::describe_preemptive_rule;
use crate::policy::queue::RankedQueue;
use crate::policy::{Candidate, FormatTime, OrderDescription, OrderInput, OrderSettings, QueuePolicy, ScoredJob};

#[derive(Default)]
pub(crate) struct Srtf;

impl QueuePolicy for Srtf {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "srtf",
        label: "Shortest remaining time",
        textbook_title: "Shortest remaining time (SRTF)",
        reference: "the one with the least time left in its attempt, overhead included",
        inputs: &[OrderInput::TieBreak],
        is_preemptive: true,
        ..OrderDescription::BASE
    };
    const SCORE_COUNTS_DOWN: bool = true;

    type Queue = RankedQueue;

    fn get_score(&self, candidate: &Candidate) -> Option<i64> {
        Some(candidate.remaining_time)
    }

    fn describe_rule(_: &OrderSettings) -> &'static str {
        "has the least time left"
    }

    fn describe_textbook_rule(settings: &OrderSettings, _: FormatTime) -> String {
        describe_preemptive_rule(Self::describe_rule(settings))
    }

    fn format_score(job: ScoredJob, _: Instant, format_time: FormatTime) -> Option<String> {
        Some(format!("{} left", format_time(job.score)))
    }
}
