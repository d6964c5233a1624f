//! An exercise in `decisions` mode: the chart grows by one decision for each correct answer.

use super::exercise::FeedbackView;
use super::gantt_chart::GanttChart;
use super::job_table::get_color_class;
use crate::browser::session_state::use_session_state;
use crate::components::ignore_double_click;
use crate::prelude::*;
use schedlab_engine::time::NEVER;
use schedlab_teaching::exercise::{DecisionAnswers, ExerciseProblem};
use std::sync::Arc;

#[component]
pub fn DecisionQuestions(
    problem: Arc<ExerciseProblem>,
    /// Where the answers are stored, if they are.
    storage_key: Option<String>,
) -> impl IntoView {
    let solution = problem.solution.clone();
    let problem = StoredValue::new(problem);
    let answers = use_session_state::<DecisionAnswers>(storage_key);
    let question_time =
        Memo::new(move |_| answers.read().get_question(&problem.read_value()).map(|question| question.time));
    let prompt = Memo::new(move |_| answers.read().format_prompt(&problem.read_value()));
    let feedback = Memo::new(move |_| answers.read().get_feedback(&problem.read_value()));

    let job_buttons = solution.jobs.iter().enumerate().map(|(job_index, job)| {
        let choose_job = move || answers.write().choose_job(&problem.read_value(), job_index);
        view! {
            <div class=get_color_class(job_index)>
                <button type="button" on:click=ignore_double_click(choose_job)>
                    {job.name.clone()}
                </button>
            </div>
        }
    });
    let job_buttons = job_buttons.collect_view();

    view! {
        {move || view! { <GanttChart solution=solution.clone() until=question_time.get().unwrap_or(NEVER) /> }}
        <div class="question">
            <div class="course-status" role="status">
                <p class="prompt">{prompt}</p>
            </div>
            <div
                class="answers"
                role="group"
                aria-label="Jobs"
                aria-disabled=move || question_time.get().is_none().to_string()
            >
                {job_buttons}
            </div>
        </div>
        <FeedbackView feedback />
    }
}
