//! The pages for an operating-systems course: homework with its worked solution, and exercises.

mod answer;
mod decision_questions;
mod decision_table;
mod exercise;
mod exercise_page;
mod gantt_chart;
mod job_table;
mod page_parts;
mod ranking;
mod sheet_form;
mod sheet_page;
mod table_import;
mod time_questions;
mod worksheet;

pub use exercise::EmbeddedExercise;

use crate::prelude::*;
use exercise_page::ExercisePage;
use sheet_page::SheetPage;

/// `#/homework[/LINK]` or `#/homework/exercise[/CODE]`.
#[component]
pub fn HomeworkPage(
    /// The route's segments after the page's name.
    segments: Signal<Vec<String>>,
) -> impl IntoView {
    let is_exercise = Memo::new(move |_| segments.read().first().is_some_and(|segment| segment == "exercise"));
    let code = Signal::derive(move || segments.read().get(1).cloned().unwrap_or_default());

    // `SheetPage` rewrites its own URL, so every navigation mounts it again, even one to equal segments.
    move || {
        if is_exercise.get() {
            view! { <ExercisePage code /> }.into_any()
        } else {
            let link = segments.read().concat();
            view! { <SheetPage link /> }.into_any()
        }
    }
}
