//! An exercise as the learner sees it, on its page or inside `<sched-lab>`.

use super::decision_questions::DecisionQuestions;
use super::job_table::JobTable;
use super::time_questions::TimeQuestions;
use super::worksheet::{AnswerKey, Worksheet};
use crate::browser::random::generate_seed;
use crate::components::{ProblemList, ignore_double_click};
use crate::prelude::*;
use schedlab_engine::Problems;
use schedlab_teaching::exercise::{Exercise, Feedback, Mode, Verdict};
use std::sync::Arc;

/// `<sched-lab exercise="…">`. It does not use the host page's URL or storage.
#[component]
pub fn EmbeddedExercise(
    /// The attribute's value.
    #[prop(into)]
    code: Signal<String>,
) -> impl IntoView {
    let parsed = Memo::new(move |_| code.read().parse::<Exercise>());

    move || match parsed.get() {
        Ok(initial_exercise) => {
            let exercise = RwSignal::new(initial_exercise);
            view! { <ExerciseView exercise on_next=move |next: Exercise| exercise.set(next) /> }.into_any()
        }
        Err(message) => view! { <ProblemList problems=Problems::at("exercise", &message) /> }.into_any(),
    }
}

#[component]
pub fn ExerciseView(
    #[prop(into)] exercise: Signal<Exercise>,
    /// Receives the same exercise with a new seed when the learner asks for another.
    #[prop(into)]
    on_next: Callback<Exercise>,
    /// Whether the answers are kept in the tab's session storage.
    #[prop(optional)]
    stores_answers: bool,
) -> impl IntoView {
    let request_next = move || on_next.run(Exercise { seed: generate_seed(), ..exercise.get() });

    view! {
        <div class="course exercise">
            // Keyed, so that no element keeps its state, such as an open solution, for the next exercise.
            <For each=move || [exercise.get()] key=Exercise::to_string let:exercise>
                <ProblemView exercise stores_answers />
            </For>
            <div class="course-actions">
                <button type="button" on:click=ignore_double_click(request_next)>
                    "Another one"
                </button>
            </div>
        </div>
    }
}

#[component]
fn ProblemView(exercise: Exercise, stores_answers: bool) -> impl IntoView {
    let problem = Arc::new(exercise.generate_problem());
    let solution = problem.solution.clone();
    let storage_key = stores_answers.then(|| format!("exercise/{exercise}"));
    let questions = match exercise.mode {
        Mode::Decisions => view! { <DecisionQuestions problem=problem.clone() storage_key /> }.into_any(),
        Mode::Times => view! { <TimeQuestions solution=solution.clone() storage_key /> }.into_any(),
    };
    let inputs = (exercise.mode == Mode::Decisions).then(|| view! { <JobTable solution=solution.clone() /> });

    view! {
        <div class="statement">
            <div>
                <h2>{solution.get_title()}</h2>
                <p class="prose">{solution.describe_rules()}</p>
            </div>
            {inputs}
        </div>
        <div class="on-screen">
            {questions}
            <details>
                <summary>"Worked solution"</summary>
                <AnswerKey solution />
            </details>
        </div>
        <Worksheet exercise problem />
    }
}

/// A live region with the feedback on the learner's current answers.
#[component]
pub fn FeedbackView(#[prop(into)] feedback: Signal<Option<Feedback>>) -> impl IntoView {
    let render_feedback = move || {
        let Feedback { verdict, text, .. } = feedback.get()?;
        let (class, label) = match verdict {
            Verdict::Correct => ("feedback right", Some("Right. ")),
            Verdict::Incorrect => ("feedback wrong", Some("Not yet. ")),
            Verdict::Incomplete => ("feedback", None),
        };
        Some(view! {
            <div class=class>
                {label.map(|label| view! { <span class="verdict">{label}</span> })}
                <span>{text}</span>
            </div>
        })
    };

    view! {
        <div class="course-status" role="status">
            {render_feedback}
        </div>
    }
}
