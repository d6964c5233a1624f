//! The homework page. Everything below the form is derived from the sheet as it is typed.

use super::answer::AnswerView;
use super::decision_table::DecisionTable;
use super::page_parts::{Introduction, PrintButton, ProjectorButton};
use super::ranking::RankingTable;
use super::sheet_form::SheetForm;
use crate::browser::link::{decode_link, encode_link};
use crate::browser::task::{TaskSlot, use_latest_task};
use crate::browser::{location, services, storage};
use crate::components::{CopyButton, ProblemList, ToggleButton};
use crate::prelude::*;
use leptos::html;
use schedlab_engine::Problems;
use schedlab_teaching::homework::{Answer, Sheet, SheetEditor};
use std::sync::Arc;

const STORAGE_KEY: &str = "homework";

#[component]
pub fn SheetPage(
    /// An encoded sheet. If empty, the page shows the tab's last sheet, or else the example.
    link: String,
) -> impl IntoView {
    let root = NodeRef::<html::Div>::new();
    let sheet = use_latest_task(move |_| load_sheet(link.clone()));
    let render_body = move || {
        Some(match sheet.latest()? {
            Ok(initial_sheet) => view! { <Workspace initial_sheet root /> }.into_any(),
            Err(problems) => view! { <ProblemList problems /> }.into_any(),
        })
    };

    view! {
        <div class="course" node_ref=root>
            <Introduction title="Homework" link_url="#/homework/exercise" link_label="Practise with exercises">
                "Type a few jobs and choose an order. The chart, the times and the reason for every decision follow."
            </Introduction>
            {render_body}
        </div>
    }
}

async fn load_sheet(link: String) -> Result<Sheet, Problems> {
    if link.is_empty() {
        let stored = storage::read_session_item(STORAGE_KEY);
        return Ok(stored.and_then(|text| Sheet::parse(&text).ok()).unwrap_or_default());
    }
    Sheet::parse(&decode_link(&link).await?)
}

#[component]
fn Workspace(initial_sheet: Sheet, root: NodeRef<html::Div>) -> impl IntoView {
    let editor = RwSignal::new(SheetEditor::new(initial_sheet));
    let sheet = Memo::new(move |_| editor.read().sheet().clone());
    let result = Memo::new_with_compare(move |_| Answer::new(&sheet.read()).map(Arc::new), |_, _| true);
    let answer = move || result.read().as_ref().ok().cloned();
    let problems = Memo::new(move |_| result.read().as_ref().err().cloned().unwrap_or_default());
    let is_ranking_open = RwSignal::new(false);
    let toggle_ranking = move || is_ranking_open.update(|is_open| *is_open = !*is_open);

    let fragment = use_latest_task(move |_| {
        let sheet_json = sheet.read().to_json().to_string();
        storage::write_session_item(STORAGE_KEY, &sheet_json);
        async move {
            let link = encode_link(&sheet_json).await.ok()?;
            let fragment = format!("#/homework/{}", link.trim_start_matches('#'));
            location::replace_fragment(&fragment);
            Some(fragment)
        }
    });
    let url =
        move || fragment.current().flatten().map_or_else(String::new, |fragment| services::get_base_url() + &fragment);

    let navigation = TaskSlot::new();
    let open_in_playground = move |_| {
        let Some(answer) = answer() else { return };
        navigation.spawn(move |_| async move {
            if let Ok(link) = encode_link(&answer.to_link_state().to_string()).await {
                location::navigate_to(&link);
            }
        });
    };
    let is_unsolved = move || result.read().is_err();
    let render_decisions = move || {
        let answer = answer()?;
        let ties = answer.list_ties();
        Some(view! {
            <h2>"Step by step"</h2>
            <DecisionTable solution=answer.solution.clone() decisions=answer.decisions.clone() ties />
        })
    };

    view! {
        <div>
            <SheetForm editor problems />
            <ProblemList problems />
            {move || answer().map(|answer| view! { <AnswerView answer editor /> })}
            <div class="course-actions">
                <ToggleButton pressed=is_ranking_open on_click=toggle_ranking>
                    "Rank every order"
                </ToggleButton>
                <button type="button" aria-disabled=move || is_unsolved().to_string() on:click=open_in_playground>
                    "Open in the playground"
                </button>
                <CopyButton text=Signal::derive(url)>"Copy link"</CopyButton>
                <PrintButton>"Print"</PrintButton>
                <ProjectorButton target=root />
            </div>
            <Show when=move || is_ranking_open.get()>
                <RankingTable sheet editor />
            </Show>
            {render_decisions}
        </div>
    }
}
