//! The progress, the headline and the findings of a study.

use super::plot::Plot;
use super::plot_layout::PlotLayout;
use super::point_button::PointButton;
use super::runner::{Status, StudyRunner};
use super::table::PointTable;
use crate::components::ProblemList;
use crate::prelude::*;
use schedlab_engine::study::Findings;
use schedlab_engine::{Problem, Problems};
use std::ops::Range;
use std::sync::Arc;

/// A search with many points first shows this many rows around its answer.
const EXCERPT_ROW_COUNT: usize = 8;

#[component]
pub fn StudyResults(runner: StudyRunner) -> impl IntoView {
    let state = move || match runner.status() {
        Status::Running => "busy",
        Status::Finished => "ready",
        Status::Failed(_) => "refused",
        Status::Cancelled => "cancelled",
    };
    let problems = move || {
        let Status::Failed(Problems(problems)) = runner.status() else { return Problems::default() };
        let strip_prefix = |Problem { path, message }| Problem::new(path.trim_start_matches("options."), message);
        Problems(problems.into_iter().map(strip_prefix).collect())
    };
    let headline = move || runner.findings().map(|findings| findings.format_headline());
    let render_findings = move || runner.findings().map(|findings| view! { <FindingsView findings /> });

    view! {
        <div class="study-answer" data-state=state>
            <ProblemList problems />
            <ProgressBar runner />
            <p class="study-headline" role="status">{headline}</p>
            <div class="study-picture">{render_findings}</div>
        </div>
    }
}

#[component]
fn ProgressBar(runner: StudyRunner) -> impl IntoView {
    let is_running = move || runner.status() == Status::Running;
    let done_count = move || runner.progress().done_count;
    let total_count = move || runner.progress().total_count;
    let toggle_running = move |_| if untrack(is_running) { runner.cancel() } else { runner.start() };

    view! {
        <div class="study-progress">
            <progress aria-label="Progress" value=done_count max=move || total_count().max(1) />
            <p class="note">{move || format!("{} of {} values", done_count(), total_count())}</p>
            <button type="button" on:click=toggle_running>
                {move || if is_running() { "Cancel" } else { "Run again" }}
            </button>
        </div>
    }
}

/// A plot for a sweep of numbers, and otherwise a table.
#[component]
fn FindingsView(findings: Arc<Findings>) -> impl IntoView {
    let point_count = findings.points.len();
    let render_table = |rows| view! { <PointTable findings=findings.clone() rows /> };
    let (figure, details_summary) = match (PlotLayout::new(&findings), find_excerpt(&findings)) {
        (Some(layout), _) => {
            (view! { <Plot findings=findings.clone() layout /> }.into_any(), Some("The numbers".into()))
        }
        (None, Some(rows)) => (render_table(rows).into_any(), Some(format!("All {point_count} values tried"))),
        (None, None) => (render_table(0..point_count).into_any(), None),
    };
    let details = details_summary.map(|summary| {
        view! {
            <details>
                <summary>{summary}</summary>
                {render_table(0..point_count)}
            </details>
        }
    });
    let apply_button = findings.answer.clone().map(|point| {
        let axis = findings.spec.axis.clone();
        let label = format!("Set {} to {}", axis.format_title(), point.label);
        view! { <PointButton axis point label class="primary" /> }
    });
    let method = findings.describe_method();

    view! {
        {apply_button}
        {figure}
        <p class="study-note">{method}</p>
        {details}
    }
}

/// The rows around the answer or the closest miss. `None` if the whole table is short, or its rows have no order.
fn find_excerpt(findings: &Findings) -> Option<Range<usize>> {
    let points = &findings.points;
    if findings.spec.axis.get_scale().is_none() || points.len() <= EXCERPT_ROW_COUNT + 2 {
        return None;
    }
    let center = findings.answer.as_ref().or_else(|| findings.find_closest_miss());
    let center_index = points.iter().position(|point| Some(point) == center).unwrap_or(0);
    let start = center_index.saturating_sub(EXCERPT_ROW_COUNT / 2).min(points.len() - EXCERPT_ROW_COUNT);
    Some(start..start + EXCERPT_ROW_COUNT)
}
