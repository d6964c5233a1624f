//! The table with a row for each scheduling decision: the ready queue, and why one job runs.

use super::job_table::JobToken;
use crate::components::Table;
use crate::prelude::*;
use schedlab_teaching::solution::{Decision, Solution, Tie, format_time};
use std::sync::Arc;

/// The rest of a ready queue is shown as a count.
const MAX_VISIBLE_CANDIDATES: usize = 8;

#[component]
pub fn DecisionTable(
    solution: Arc<Solution>,
    decisions: Vec<Decision>,
    /// Each is noted at the first decision that is not before it.
    #[prop(optional)]
    ties: Vec<Tie>,
) -> impl IntoView {
    let rows = decisions.iter().enumerate().map(|(index, decision)| {
        let previous_time = decisions[..index].last().map(|previous| previous.time);
        let tie_notes = ties
            .iter()
            .filter(|tie| previous_time < Some(tie.time) && tie.time <= decision.time)
            .map(|tie| view! { <p class="tie">{tie.text.clone()}</p> });
        view! {
            <tr>
                <th scope="row">{format_time(decision.time)}</th>
                <td>{render_queue(&solution, decision)}</td>
                <td>
                    <span class="events">{format!("{} ", decision.events)}</span>
                    <span>{decision.reason.clone()}</span>
                    {tie_notes.collect_view()}
                </td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let columns = ["Time", "Ready queue", "What happens"].map(String::from).to_vec();

    view! {
        <div class="steps">
            <Table label="Decisions" columns>
                {rows}
            </Table>
        </div>
    }
}

fn render_queue(solution: &Solution, decision: &Decision) -> impl IntoView + use<> {
    let mut tokens = Vec::new();
    for (position, candidate) in decision.queue.iter().enumerate() {
        let job_index = candidate.job_index;
        let is_chosen = job_index == decision.chosen_job;
        if position < MAX_VISIBLE_CANDIDATES || is_chosen {
            let name = solution.jobs[job_index].name.clone();
            let rank_label = candidate.rank_label.clone().unwrap_or_default();
            tokens.push(view! {
                <div class:chosen=is_chosen>
                    <JobToken job_index name rank_label />
                </div>
            });
        }
    }
    let hidden_count = decision.queue.len() - tokens.len();

    view! {
        <div class="queue">
            {tokens}
            {(hidden_count > 0).then(|| view! { <span class="events">{format!("and {hidden_count} more")}</span> })}
        </div>
    }
}
