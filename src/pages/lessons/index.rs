//! The list of the site's lessons, and the button that opens an author's own file.

use crate::browser::files::read_text;
use crate::browser::link::encode_link;
use crate::browser::location::navigate_to;
use crate::browser::task::TaskSlot;
use crate::components::{FileButton, ProblemList};
use crate::pages::gallery::{Cards, Collection, PageHeading};
use crate::prelude::*;
use schedlab_engine::{Problems, json};
use schedlab_teaching::lesson::Lesson;
use web_sys::File;

#[component]
pub fn LessonIndex() -> impl IntoView {
    let problems = RwSignal::new(Problems::default());
    let file_task = TaskSlot::new();
    let open_file = UnsyncCallback::new(move |file: File| {
        file_task.spawn(move |_| async move {
            match encode_lesson(&file).await {
                Ok(id) => navigate_to(&format!("#/lessons/{id}/1")),
                Err(file_problems) => problems.set(file_problems),
            }
        });
    });

    view! {
        <div class="catalogue">
            <PageHeading title="Lessons" />
            <p class="lede">
                "Each takes a few minutes. Predict what a scheduler will do, watch it, and then make it do better."
            </p>
            <Cards collection=Collection::Lessons />
            <section class="lesson-own">
                <h2>"Write your own"</h2>
                <p>
                    "A lesson is one JSON file, such as "
                    <a href="lessons/five-jobs.json" download>
                        "five-jobs.json"
                    </a>
                    ". Change it and open it here. Nothing is uploaded: the address holds your lesson, ready to share."
                </p>
                <FileButton accept=".json,application/json" on_file=open_file>
                    "Open a lesson file"
                </FileButton>
                <ProblemList problems />
            </section>
        </div>
    }
}

/// Validates the file and returns the id that holds it.
async fn encode_lesson(file: &File) -> Result<String, Problems> {
    let text = read_text(file).await?;
    Lesson::parse(&text)?;
    // The engine's parser accepts a byte order mark, and the link encoder's does not.
    let link = encode_link(&json::parse(&text)?.to_string()).await?;
    Ok(link.trim_start_matches('#').into())
}
