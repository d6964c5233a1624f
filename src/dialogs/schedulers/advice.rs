//! A source's finding, followed by the result of each fix.

use crate::components::figure::{Chart, LegendKeys};
use crate::prelude::*;
use schedlab_chart::{Scene, Size, TimeWindow, View, build_legend, draw_time_axis};
use schedlab_import::diagnostics::Advice;
use std::sync::Arc;

const MAX_CHART_HEIGHT: f64 = 90.0;

#[component]
pub fn AdviceView(
    advice: Arc<Advice>,
    /// Adds a chart to each trial, which suits a scenario with only this source.
    #[prop(optional)]
    show_charts: bool,
) -> impl IntoView {
    let render_trial = |index| view! { <TrialView advice=advice.clone() index show_chart=show_charts /> };
    let trials = (0..advice.trials().len()).map(render_trial).collect_view();
    let legend = show_charts.then(|| {
        let runs: Vec<_> = advice.trials().iter().map(|trial| &trial.run).collect();
        let entries = build_legend(&runs);
        view! {
            <div class="legend">
                <LegendKeys entries />
            </div>
        }
    });
    let is_unfixable = advice.has_finding() && advice.get_best_fix().is_none();

    view! {
        <div class="advice">
            {trials}
            {legend}
            <Show when=move || is_unfixable>
                <p class="note">"None of the usual changes to this scheduler’s settings ends that."</p>
            </Show>
        </div>
    }
}

#[component]
fn TrialView(advice: Arc<Advice>, index: usize, show_chart: bool) -> impl IntoView {
    let trial = &advice.trials()[index];
    let heading = match index {
        0 => view! { <span>{format!("{}, as written", advice.get_source_name())}</span> }.into_any(),
        _ => view! {
            <span>"With "</span>
            <code>{trial.fix.label.clone()}</code>
        }
        .into_any(),
    };
    let needs_attention = !trial.diagnostics.is_all_clear();
    let finding = advice.describe_trial(trial);
    let outcomes = trial.diagnostics.describe_outcomes();

    view! {
        <div class="advice-trial" class:troubled=needs_attention>
            <div class="advice-label">{heading}</div>
            <div class="advice-words">
                <span class="advice-finding">{finding}</span>
                <span class="note">{outcomes}</span>
            </div>
            {show_chart.then(|| view! { <TrialChart advice index /> })}
        </div>
    }
}

#[component]
fn TrialChart(advice: Arc<Advice>, index: usize) -> impl IntoView {
    let run = &advice.trials()[index].run;
    let label = View::Gantt.describe_run(run);
    let height = View::Gantt.get_height(run, 2).min(MAX_CHART_HEIGHT);
    let window = get_visible_window(&advice).unwrap_or(TimeWindow::from_run_end(advice.trials()[0].run.end_time()));

    let advice = StoredValue::new(advice);
    let draw_gantt = move |size: Size| {
        let advice = advice.get_value();
        let scene = Scene { window, source_index: advice.source_index(), ..Scene::new(&advice.trials()[index].run) };
        View::Gantt.draw(scene, size)
    };
    let draw_axis = move |size: Size| draw_time_axis(&advice.get_value().trials()[index].run, window, size);

    view! {
        <div class="chart" style:--height=height.to_string()>
            <Chart label draw=draw_gantt />
        </div>
        <div class="axis">
            <Chart label="Time" draw=draw_axis />
        </div>
    }
}

/// `None` if the whole run is shown.
pub fn get_visible_window(advice: &Advice) -> Option<TimeWindow> {
    advice.get_visible_range().map(|range| TimeWindow { start: range.start, end: range.end })
}
