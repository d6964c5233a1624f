//! The tables with a row for each job: the problem's inputs, and the times that follow from them.

use crate::components::Table;
use crate::prelude::*;
use schedlab_chart::ColorRole;
use schedlab_teaching::solution::{Measure, Solution, TimeCell, format_time};
use std::sync::Arc;

/// The class that gives a job the color that it has in the playground.
pub fn get_color_class(job_index: usize) -> String {
    format!("ink-{}", ColorRole::Series(job_index as u32).palette_index())
}

/// A job's name on the job's color.
#[component]
pub fn JobToken(
    job_index: usize,
    name: String,
    /// The value by which the order ranks the job, such as `3 left`.
    #[prop(optional)]
    rank_label: String,
) -> impl IntoView {
    view! {
        <div class=format!("token {}", get_color_class(job_index))>
            <span class="name">{name}</span>
            <span class="merit">{rank_label}</span>
        </div>
    }
}

#[component]
pub fn JobTable(
    solution: Arc<Solution>,
    /// Adds a column for each `Measure`, and renders its cells.
    #[prop(optional, into)]
    render_time: Option<Callback<TimeCell, AnyView>>,
    /// Adds a last row with these means, one for each `Measure`.
    #[prop(optional)]
    means: Option<[String; 4]>,
) -> impl IntoView {
    let inputs = solution.list_input_columns();
    let mut columns = vec!["Job".to_string()];
    columns.extend(inputs.iter().map(|column| column.label.to_string()));
    if render_time.is_some() {
        columns.extend(Measure::ALL.map(|measure| measure.label().to_string()));
    }

    let rows = solution.jobs.iter().enumerate().map(|(job_index, job)| {
        let input_cells = inputs.iter().map(|column| {
            view! {
                <td>
                    <span class="given">{column.values[job_index].clone()}</span>
                </td>
            }
        });
        let time_cells = render_time
            .map(|render| Measure::ALL.map(|measure| view! { <td>{render.run(TimeCell { job_index, measure })}</td> }));
        view! {
            <tr>
                <th scope="row">
                    <JobToken job_index name=job.name.clone() />
                </th>
                {input_cells.collect_view()}
                {time_cells}
            </tr>
        }
    });
    let rows = rows.collect_view();
    let mean_row = means.map(|means| {
        view! {
            <tr>
                <th scope="row">
                    <span class="mean">"Mean"</span>
                </th>
                {inputs.iter().map(|_| view! { <td /> }).collect_view()}
                {means.map(|mean| view! { <td><span class="mean">{mean}</span></td> })}
            </tr>
        }
    });

    view! {
        <div class=if render_time.is_some() { "times" } else { "givens" }>
            <Table label="Jobs and their times" columns>
                {rows}
                {mean_row}
            </Table>
        </div>
    }
}

/// The solved table of times, with the definition of each.
#[component]
pub fn TimeTable(solution: Arc<Solution>) -> impl IntoView {
    let io_term = if solution.has_io() { "\u{a0}−\u{a0}I/O" } else { "" };
    let definitions = format!(
        "Turnaround = completion\u{a0}−\u{a0}arrival. Waiting = turnaround\u{a0}−\u{a0}burst{io_term}. \
         Response = first\u{a0}start\u{a0}−\u{a0}arrival."
    );
    let means = Measure::ALL.map(|measure| solution.format_mean(measure));
    let render_time = {
        let solution = solution.clone();
        move |cell: TimeCell| format_time(solution.get_time(cell)).into_any()
    };

    view! {
        <JobTable solution render_time means />
        <p class="caption">{definitions}</p>
    }
}
