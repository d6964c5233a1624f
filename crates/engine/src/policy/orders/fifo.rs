//! First come, first served.

use crate::policy::description::describe_non_preemptive_rule;
use crate::policy::queue::FifoQueue;
use crate::policy::{FormatTime, OrderDescription, OrderSettings, QueuePolicy};

#[derive(Default)]
pub(crate) struct Fifo;

impl QueuePolicy for Fifo {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "fifo",
        label: "First come, first served",
        textbook_title: "First come, first served (FCFS)",
        reference: "the first to have joined the ready queue",
        can_overtake: false,
        ..OrderDescription::BASE
    };

    type Queue = FifoQueue;

    fn describe_rule(_: &OrderSettings) -> &'static str {
        "is first in the queue"
    }

    fn describe_textbook_rule(_: &OrderSettings, _: FormatTime) -> String {
        describe_non_preemptive_rule("has waited in the queue longest")
    }
}
