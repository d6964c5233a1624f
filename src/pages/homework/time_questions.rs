//! An exercise in `times` mode: the learner fills in the table and checks it.

use super::exercise::FeedbackView;
use super::gantt_chart::GanttChart;
use super::job_table::JobTable;
use super::page_parts::CellInput;
use crate::browser::session_state::use_session_state;
use crate::prelude::*;
use schedlab_teaching::exercise::{TimeAnswers, Verdict};
use schedlab_teaching::solution::{Solution, TimeCell};
use std::sync::Arc;
use web_sys::SubmitEvent;

#[component]
pub fn TimeQuestions(
    solution: Arc<Solution>,
    /// Where the answers are stored, if they are.
    storage_key: Option<String>,
) -> impl IntoView {
    let solution = StoredValue::new(solution);
    let answers = use_session_state::<TimeAnswers>(storage_key);
    let feedback = Memo::new(move |_| answers.read().get_feedback(&solution.read_value()));
    let incorrect_cell = Memo::new(move |_| feedback.read().as_ref().and_then(|feedback| feedback.incorrect_cell));
    let is_correct = move || feedback.read().as_ref().is_some_and(|feedback| feedback.verdict == Verdict::Correct);

    let render_input = move |cell: TimeCell| {
        let label = format!("{} of {}", cell.measure.label(), solution.read_value().jobs[cell.job_index].name);
        let value = Memo::new(move |_| answers.read().get_text(cell).to_string());
        let is_invalid = Memo::new(move |_| incorrect_cell.get() == Some(cell));
        let set_text = move |text: String| answers.write().set_text(cell, text);
        view! { <CellInput label value is_invalid on_input=set_text /> }.into_any()
    };
    let submit_answers = move |event: SubmitEvent| {
        event.prevent_default();
        answers.write().submit();
    };

    view! {
        <form on:submit=submit_answers>
            <JobTable solution=solution.get_value() render_time=render_input />
            <div class="question">
                <p class="prompt">"Fill in the times."</p>
                <button class="primary">"Check"</button>
            </div>
        </form>
        <FeedbackView feedback />
        <Show when=is_correct>
            <GanttChart solution=solution.get_value() />
        </Show>
    }
}
