//! Loads the site's bundled lessons and scenarios.

use crate::browser::files::fetch_text;
use crate::browser::location::set_page_title;
use crate::browser::task::use_latest_task;
use crate::components::ProblemList;
use crate::prelude::*;
use schedlab_engine::{Document, Problems};
use schedlab_teaching::gallery::{Entry, Group, parse_index};
use schedlab_teaching::lesson::{Lesson, Stage};

/// A directory of the site with an `index.json`.
#[derive(Clone, Copy)]
pub enum Collection {
    Lessons,
    Scenarios,
}

impl Collection {
    fn directory(self) -> &'static str {
        match self {
            Self::Lessons => "lessons",
            Self::Scenarios => "scenarios",
        }
    }

    /// The fragment of the entry's page.
    pub(super) fn format_fragment(self, entry: &Entry) -> String {
        match self {
            Self::Lessons => format!("#/lessons/{}", entry.id),
            Self::Scenarios => format!("#/gallery/{}", entry.id),
        }
    }

    pub(super) async fn load_index(self) -> Result<Vec<Group>, Problems> {
        parse_index(&fetch_text(&format!("{}/index.json", self.directory())).await?)
    }

    pub async fn find_entry(self, id: &str) -> Result<Entry, Problems> {
        let mut entries = self.load_index().await?.into_iter().flat_map(|group| group.entries);
        let entry = entries.find(|entry| entry.id == id);
        entry.ok_or_else(|| Problems::at_root(&format!("None of the {} is called “{id}”.", self.directory())))
    }

    pub async fn fetch_file(self, entry: &Entry) -> Result<String, Problems> {
        fetch_text(&format!("{}/{}.json", self.directory(), entry.id)).await
    }

    /// What the entry's figure shows first.
    pub(super) async fn load_first_stage(self, entry: &Entry) -> Result<Stage, Problems> {
        let text = self.fetch_file(entry).await?;
        Ok(match self {
            Self::Lessons => Lesson::parse(&text)?.steps.swap_remove(0).start,
            Self::Scenarios => Stage { document: Document::parse(&text)?, options: entry.options.clone() },
        })
    }
}

/// The page's heading, which is also the window's title.
#[component]
pub fn PageHeading(#[prop(into)] title: String) -> impl IntoView {
    set_page_title(&title);

    view! { <h1>{title}</h1> }
}

/// Renders nothing until `load` finishes, and then either its value or its problems.
pub fn render_loaded<T, F, V>(load: impl Fn() -> F + 'static, render: impl Fn(T) -> V + Send + 'static) -> impl IntoView
where
    T: Clone + 'static,
    F: Future<Output = Result<T, Problems>> + 'static,
    V: IntoView + 'static,
{
    let task = use_latest_task(move |_| load());

    move || {
        Some(match task.latest()? {
            Ok(value) => render(value).into_any(),
            Err(problems) => view! {
                <PageHeading title="This could not be opened" />
                <ProblemList problems />
            }
            .into_any(),
        })
    }
}
