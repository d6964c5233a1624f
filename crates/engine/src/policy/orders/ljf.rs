//! Longest job first.

use crate::instant::Instant;
use crate::policy::description::describe_non_preemptive_rule;
use crate::policy::queue::RankedQueue;
use crate::policy::{Candidate, FormatTime, OrderDescription, OrderInput, OrderSettings, QueuePolicy, ScoredJob};

#[derive(Default)]
pub(crate) struct Ljf;

impl QueuePolicy for Ljf {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "ljf",
        label: "Longest first",
        textbook_title: "Longest job first",
        reference: "the largest",
        inputs: &[OrderInput::TieBreak],
        score_verb: "",
        ..OrderDescription::BASE
    };

    type Queue = RankedQueue;

    fn get_score(&self, candidate: &Candidate) -> Option<i64> {
        Some(candidate.burst_size)
    }

    fn get_key(_: &OrderSettings, job: ScoredJob) -> i64 {
        -job.score
    }

    fn describe_rule(_: &OrderSettings) -> &'static str {
        "is the longest"
    }

    fn describe_textbook_rule(_: &OrderSettings, _: FormatTime) -> String {
        describe_non_preemptive_rule("has the longest burst")
    }

    fn format_score(job: ScoredJob, _: Instant, format_time: FormatTime) -> Option<String> {
        Some(format!("needs {}", format_time(job.score)))
    }
}
