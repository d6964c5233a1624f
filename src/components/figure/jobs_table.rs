//! The `table` view: every job of the selected variant, a page at a time.

use crate::components::{Pager, PagerButtons, Select, SelectOption, Table};
use crate::player::use_player;
use crate::prelude::*;
use schedlab_player::Action;
use schedlab_player::metrics::{JobRow, format_job_row, list_job_columns};

#[component]
pub fn JobsTable() -> impl IntoView {
    let player = use_player();
    let get_run = move || player.results().get(player.selected_variant()).map(|result| result.run.clone());
    let pager = Pager::new(Signal::derive(move || get_run().map_or(0, |run| run.trace.job_count() as usize)));
    let columns = Memo::new(move |_| get_run().map(|run| list_job_columns(&run)).unwrap_or_default());
    let rows = Memo::new(move |_| match get_run() {
        Some(run) => pager.visible_rows().map(|job_id| format_job_row(&run, job_id as u32)).collect(),
        None => Vec::new(),
    });

    // A job that is selected in a chart is brought into view.
    use_effect(move || {
        if let Some(job_id) = player.selected_job_id(player.selected_variant()) {
            pager.show_row(job_id as usize);
        }
    });
    let show_playhead = move |_| {
        if let Some(run) = get_run() {
            pager.show_row(run.trace.count_jobs_fired_by(player.playhead()) as usize);
        }
    };

    let render_row = move |JobRow { job_id, name, cells }| {
        let select_job = move |_| {
            player.dispatch(Action::SelectJob { variant_index: player.selected_variant(), job_id: Some(job_id) });
        };
        view! {
            <tr>
                <th scope="row">
                    <button type="button" class="link" on:click=select_job>{name}</button>
                </th>
                {cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };

    view! {
        <div class="jobs-table">
            <Table label="Jobs" columns>
                {move || rows.get().into_iter().map(render_row).collect_view()}
            </Table>
            <div class="pager">
                <Show when=move || { player.results().len() > 1 }>
                    <VariantSelect />
                </Show>
                <p>{move || format!("Jobs {}", pager.format_range())}</p>
                <button type="button" class="quiet" on:click=show_playhead>"Go to the playhead"</button>
                <PagerButtons pager previous_label="Earlier jobs" next_label="Later jobs" />
            </div>
        </div>
    }
}

#[component]
fn VariantSelect() -> impl IntoView {
    let player = use_player();
    let options = move || {
        let results = player.results();
        results
            .iter()
            .enumerate()
            .map(|(index, result)| SelectOption::new(index.to_string(), &result.label))
            .collect::<Vec<_>>()
    };
    let value = move || player.selected_variant().to_string();
    let select_variant = move |value: String| player.dispatch(Action::SelectVariant(value.parse().unwrap_or(0)));
    view! { <Select label="Variant" options value on_change=select_variant /> }
}
