//! Static priorities, with preemption.

use super::priority::Priority;
use crate::instant::Instant;
use crate::policy::description::describe_preemptive_rule;
use crate::policy::queue::RankedQueue;
use crate::policy::{Candidate, FormatTime, OrderDescription, OrderInput, OrderSettings, QueuePolicy, ScoredJob};

#[derive(Default)]
pub(crate) struct PriorityPreemptive;

impl QueuePolicy for PriorityPreemptive {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "priority_preemptive",
        label: "Priority, preemptive",
        textbook_title: "Priority, preemptive",
        reference: "as for `priority`",
        inputs: &[OrderInput::Priority, OrderInput::TieBreak],
        is_preemptive: true,
        ..OrderDescription::BASE
    };

    type Queue = RankedQueue;

    fn get_score(&self, candidate: &Candidate) -> Option<i64> {
        Priority.get_score(candidate)
    }

    fn get_key(settings: &OrderSettings, job: ScoredJob) -> i64 {
        Priority::get_key(settings, job)
    }

    fn describe_rule(settings: &OrderSettings) -> &'static str {
        Priority::describe_rule(settings)
    }

    fn describe_textbook_rule(settings: &OrderSettings, _: FormatTime) -> String {
        describe_preemptive_rule(Self::describe_rule(settings))
    }

    fn format_score(job: ScoredJob, now: Instant, format_time: FormatTime) -> Option<String> {
        Priority::format_score(job, now, format_time)
    }
}
