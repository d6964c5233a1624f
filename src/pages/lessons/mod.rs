//! The lessons: their index, a lesson's page, and a lesson inside `<sched-lab>`.

mod index;
mod lesson;
mod runs;
mod step;
mod task;
mod text;

pub(super) use text::{InlineText, Paragraphs};

use super::gallery::{Collection, render_loaded};
use crate::browser::link::decode_link;
use crate::components::ProblemList;
use crate::player::Player;
use crate::prelude::*;
use index::LessonIndex;
use leptos::context::Provider;
use lesson::LessonView;
use schedlab_engine::Problems;
use schedlab_teaching::lesson::Lesson;

/// `#/lessons` or `#/lessons/ID[/STEP]`. The id of an author's own lesson is its encoded file.
#[component]
pub fn LessonsPage(
    /// The route's segments after the page's name.
    segments: Signal<Vec<String>>,
) -> impl IntoView {
    let id = Memo::new(move |_| segments.read().first().cloned().unwrap_or_default());
    let step_number = Signal::derive(move || segments.read().get(1).cloned().unwrap_or_default());

    move || {
        let id = id.get();
        if id.is_empty() {
            return view! { <LessonIndex /> }.into_any();
        }
        let page_fragment = format!("#/lessons/{id}");
        let render_lesson = move |lesson| {
            let page_fragment = page_fragment.clone();
            view! { <LessonWithPlayer lesson step_number page_fragment /> }
        };
        render_loaded(move || load_lesson(id.clone()), render_lesson).into_any()
    }
}

async fn load_lesson(id: String) -> Result<Lesson, Problems> {
    // An encoded file starts with the link format's version and a dot.
    let text = if id.contains('.') {
        decode_link(&id).await?
    } else {
        let entry = Collection::Lessons.find_entry(&id).await?;
        Collection::Lessons.fetch_file(&entry).await?
    };
    Lesson::parse(&text)
}

#[component]
fn LessonWithPlayer(lesson: Lesson, step_number: Signal<String>, page_fragment: String) -> impl IntoView {
    view! {
        <Provider value=Player::new()>
            <LessonView lesson step_number page_fragment />
        </Provider>
    }
}

/// `<sched-lab lesson="…">`, with the context's player. It does not use the host page's URL or storage.
#[component]
pub fn EmbeddedLesson(
    /// The lesson file's JSON text.
    #[prop(into)]
    text: Signal<String>,
    /// The `step` attribute.
    #[prop(into)]
    step: Signal<String>,
) -> impl IntoView {
    let lesson = Memo::new(move |_| Lesson::parse(&text.read()));
    let step_number = Memo::new(move |_| step.get());

    move || match lesson.get() {
        Ok(lesson) => view! { <LessonView lesson step_number /> }.into_any(),
        Err(problems) => view! { <ProblemList problems=problems.with_prefix("lesson") /> }.into_any(),
    }
}
