//! Service in random order: a lottery with one ticket for each job and no quantum.

use super::lottery::{LotteryQueue, LotterySampler};
use crate::ids::JobSlot;
use crate::policy::description::describe_non_preemptive_rule;
use crate::policy::{Candidate, FormatTime, OrderDescription, OrderInput, OrderSettings, QueuePolicy, Rank};

#[derive(Default)]
pub(crate) struct Random {
    sampler: LotterySampler,
}

impl QueuePolicy for Random {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "random",
        label: "At random",
        textbook_title: "At random",
        reference: "any ready job, with equal probability",
        inputs: &[OrderInput::Seed],
        ..OrderDescription::BASE
    };

    type Queue = LotteryQueue;

    fn assign_rank(&mut self, _: &OrderSettings, candidate: &Candidate) -> Rank {
        self.sampler.sample_rank(candidate, 1)
    }

    fn forget_job(&mut self, job: JobSlot) {
        self.sampler.forget_job(job);
    }

    fn describe_rule(_: &OrderSettings) -> &'static str {
        "is drawn at random"
    }

    fn describe_textbook_rule(_: &OrderSettings, _: FormatTime) -> String {
        describe_non_preemptive_rule("a fair draw picks")
    }
}
