//! Text below the figure: what queueing theory predicts, and the run's notes.

use crate::player::use_player;
use crate::prelude::*;
use schedlab_engine::Run;
use schedlab_engine::study::predict_metrics;
use schedlab_player::metrics::describe_prediction;

/// Further notes are shown on request.
const MAX_INITIAL_NOTES: usize = 5;

#[component]
pub fn Remarks() -> impl IntoView {
    let player = use_player();
    let (is_expanded, set_is_expanded) = signal(false);
    let get_predictions = move || match &player.results()[..] {
        [result] => describe_predictions(&result.run),
        _ => Vec::new(),
    };
    let notes = Memo::new(move |_| {
        let results = player.results();
        results.get(player.selected_variant()).map(|result| result.run.scenario.get_notes()).unwrap_or_default()
    });
    let get_visible_notes = move || {
        let limit = if is_expanded.get() { usize::MAX } else { MAX_INITIAL_NOTES };
        notes.read().iter().take(limit).cloned().collect()
    };
    let get_toggle_label = move || {
        if is_expanded.get() {
            "Show fewer notes".to_string()
        } else {
            format!("Show all {} notes", notes.read().len())
        }
    };

    view! {
        {move || render_remarks(get_predictions())}
        {move || render_remarks(get_visible_notes())}
        <Show when=move || { notes.read().len() > MAX_INITIAL_NOTES }>
            <button type="button" class="link remark" on:click=move |_| set_is_expanded.set(!is_expanded.get())>
                {get_toggle_label}
            </button>
        </Show>
    }
}

fn render_remarks(remarks: Vec<String>) -> impl IntoView {
    remarks.into_iter().map(|remark| view! { <span class="note remark">{remark}</span> }).collect_view()
}

fn describe_predictions(run: &Run) -> Vec<String> {
    predict_metrics(&run.scenario).iter().filter_map(|prediction| describe_prediction(run, prediction)).collect()
}
