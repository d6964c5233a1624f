//! Last come, first served.

use crate::policy::description::describe_non_preemptive_rule;
use crate::policy::queue::LifoQueue;
use crate::policy::{FormatTime, OrderDescription, OrderSettings, QueuePolicy};

#[derive(Default)]
pub(crate) struct Lifo;

impl QueuePolicy for Lifo {
    const DESCRIPTION: OrderDescription = OrderDescription {
        name: "lifo",
        label: "Last come, first served",
        textbook_title: "Last come, first served",
        reference: "the last to have joined the ready queue",
        ..OrderDescription::BASE
    };

    type Queue = LifoQueue;

    fn describe_rule(_: &OrderSettings) -> &'static str {
        "joined the queue last"
    }

    fn describe_textbook_rule(_: &OrderSettings, _: FormatTime) -> String {
        describe_non_preemptive_rule("joined the queue last")
    }
}
