//! The exercises page: controls that set an exercise, and the exercise itself.

use super::exercise::ExerciseView;
use super::page_parts::{Introduction, PrintButton, ProjectorButton};
use crate::browser::{location, services, storage};
use crate::components::{CopyButton, Labeled, ProblemList, Select, SelectOption, TextField};
use crate::prelude::*;
use leptos::html;
use schedlab_engine::Problems;
use schedlab_teaching::exercise::{CodePart, Exercise, Mode};

const STORAGE_KEY: &str = "exercise";

#[component]
pub fn ExercisePage(
    /// The exercise's code. If empty, the page shows the tab's last exercise, or else the default.
    code: Signal<String>,
) -> impl IntoView {
    let root = NodeRef::<html::Div>::new();
    let stored_exercise = storage::read_session_item(STORAGE_KEY).and_then(|code| code.parse().ok());
    let exercise = RwSignal::<Exercise>::new(stored_exercise.unwrap_or_default());
    let problems = RwSignal::new(Problems::default());
    let show_exercise = move |result: Result<Exercise, String>| match result {
        Ok(next_exercise) => {
            exercise.set(next_exercise);
            problems.set(Problems::default());
        }
        Err(message) => problems.set(Problems::at_root(&message)),
    };
    let open_code = move |code: &str| {
        show_exercise(if code.is_empty() { Ok(exercise.get_untracked()) } else { code.parse() });
    };
    open_code(&code.read_untracked());
    Effect::watch(move || code.get(), move |code, _, _| open_code(code), false);
    use_effect(move || {
        storage::write_session_item(STORAGE_KEY, &exercise.get().to_string());
        location::replace_fragment(&format_fragment(exercise.get()));
    });

    let get_part = move |part| Signal::derive(move || exercise.get().format_part(part));
    let set_part = move |part| move |text: String| show_exercise(exercise.get().with_part(part, &text));
    let render_select = move |label: &'static str, part, options: Vec<SelectOption>| {
        view! {
            <Labeled label>
                <Select label options value=get_part(part) on_change=set_part(part) />
            </Labeled>
        }
    };
    let order_options =
        SelectOption::from_pairs(Exercise::ORDERS.map(|order| (order.name(), order.description().textbook_title)));
    let job_count_options: Vec<_> =
        Exercise::JOB_COUNTS.map(|count| SelectOption::new(count.to_string(), count.to_string())).collect();
    let mode_options = SelectOption::from_pairs([
        (Mode::Decisions.name(), "says which job runs"),
        (Mode::Times.name(), "fills in the times"),
    ]);
    let url = Signal::derive(move || services::get_base_url() + &format_fragment(exercise.get()));
    let embed_code = Signal::derive(move || format_embed_code(exercise.get()));

    view! {
        <div class="course" node_ref=root>
            <Introduction title="Exercises" link_url="#/homework" link_label="Work out your own problem">
                "Set a problem and hand out its link: the whole class gets the same one."
            </Introduction>
            <div class="setter">
                {render_select("Order", CodePart::Order, order_options)}
                {render_select("Jobs", CodePart::JobCount, job_count_options)}
                <Labeled label="Seed">
                    <TextField label="Seed" value=get_part(CodePart::Seed) on_change=set_part(CodePart::Seed) />
                </Labeled>
                {render_select("The learner", CodePart::Mode, mode_options)}
            </div>
            <div class="course-actions">
                <CopyButton text=url>"Copy link"</CopyButton>
                <CopyButton text=embed_code>"Copy embed code"</CopyButton>
                <PrintButton>"Print with key"</PrintButton>
                <ProjectorButton target=root />
            </div>
            <ProblemList problems />
            // A navigation, so that Back returns to the previous exercise.
            <ExerciseView
                exercise
                on_next=|next_exercise: Exercise| location::navigate_to(&format_fragment(next_exercise))
                stores_answers=true
            />
        </div>
    }
}

fn format_fragment(exercise: Exercise) -> String {
    format!("#/homework/exercise/{exercise}")
}

fn format_embed_code(exercise: Exercise) -> String {
    let base_url = services::get_base_url();
    format!(
        "<script type=\"module\" src=\"{base_url}schedlab.js\"></script>\n\
         <sched-lab exercise=\"{exercise}\"></sched-lab>"
    )
}
