//! Shortest job first, with optional aging.

use crate::instant::Instant;
use crate::policy::description::describe_non_preemptive_rule;
use crate::policy::queue::RankedQueue;
use crate::policy::{Candidate, FormatTime, OrderDescription, OrderInput, OrderSettings, QueuePolicy, ScoredJob};

#[derive(Default)]
pub(crate) struct Sjf;

impl QueuePolicy for Sjf {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "sjf",
        label: "Shortest first",
        textbook_title: "Shortest job first (SJF)",
        reference: "the smallest. With `aging`, jobs are ranked by size − aging × time since due.",
        inputs: &[OrderInput::Aging, OrderInput::TieBreak],
        score_verb: "",
        ..OrderDescription::BASE
    };

    type Queue = RankedQueue;

    fn get_score(&self, candidate: &Candidate) -> Option<i64> {
        Some(candidate.burst_size)
    }

    fn get_key(settings: &OrderSettings, job: ScoredJob) -> i64 {
        if settings.aging == 0.0 {
            return job.score;
        }
        // All jobs age at the same rate, so size + aging × due gives a rank that never changes.
        let aged_size = job.score as f64 + libm::round(settings.aging * job.due.0 as f64);
        // Non-negative floats sort as their bits do.
        aged_size.to_bits() as i64
    }

    fn describe_rule(settings: &OrderSettings) -> &'static str {
        if settings.aging > 0.0 { "is the shortest once its age is taken off" } else { "is the shortest" }
    }

    fn describe_textbook_rule(_: &OrderSettings, _: FormatTime) -> String {
        describe_non_preemptive_rule("has the shortest burst")
    }

    fn format_score(job: ScoredJob, _: Instant, format_time: FormatTime) -> Option<String> {
        Some(format!("needs {}", format_time(job.score)))
    }
}
