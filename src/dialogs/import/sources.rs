//! The scheduled jobs in the text, each with its own run times and its verdict.

use super::inline_input::RunTimeInput;
use super::schedule_tasks::ScheduleTasks;
use super::session::ImportSession;
use crate::prelude::*;
use schedlab_import::RunTimeField;

#[component]
pub fn SourceList(session: ImportSession, tasks: ScheduleTasks) -> impl IntoView {
    let names =
        session.select_report(|report| report.sources.iter().map(|source| source.name.clone()).collect::<Vec<_>>());
    let has_several = Memo::new(move |_| names.read().len() > 1);
    view! {
        <div class="import-sources">
            <For each=move || names.get() key=String::clone let:name>
                <SourceRow session tasks name has_controls=has_several />
            </For>
        </div>
    }
}

#[component]
fn SourceRow(
    session: ImportSession,
    tasks: ScheduleTasks,
    name: String,
    /// A sole source needs no controls: it uses the shared run times, and the advice is about it.
    has_controls: Memo<bool>,
) -> impl IntoView {
    let name = StoredValue::new(name);
    let description = session.select_report(move |report| {
        let source = report.sources.iter().find(|source| source.name == *name.read_value());
        source.map(|source| source.description.clone())
    });
    // An input stays visible for as long as its text has an effect.
    let has_own_run_time = move || {
        let settings = session.form.settings.read();
        RunTimeField::ALL.iter().any(|&field| !settings.get_run_time(Some(&name.read_value()), field).is_empty())
    };
    let render_input = move |field: RunTimeField| {
        view! { <RunTimeInput form=session.form field source_name=name.get_value() placeholder=field.name() /> }
    };

    view! {
        <div class="import-source">
            <div>
                <span class="import-name">{name.get_value()}</span>
                <p class="note">{description}</p>
            </div>
            <Show when=move || has_controls.get() || has_own_run_time()>
                {RunTimeField::ALL.map(render_input)}
                <VerdictButton tasks name />
            </Show>
        </div>
    }
}

/// Shows a source's worst finding, and selects the source for advice.
#[component]
fn VerdictButton(tasks: ScheduleTasks, name: StoredValue<String>) -> impl IntoView {
    let diagnostics = Memo::new(move |_| tasks.get_diagnostics(&name.read_value()));
    let get_verdict = move || diagnostics.read().as_ref().map_or("", |diagnostics| diagnostics.get_verdict());
    let has_finding = move || diagnostics.get().is_some_and(|diagnostics| diagnostics.get_worst_finding().is_some());
    let is_selected = move || tasks.get_advice().is_some_and(|advice| advice.get_source_name() == *name.read_value());

    view! {
        <button
            type="button"
            class="toggle"
            class:troubled=has_finding
            hidden=move || diagnostics.read().is_none()
            aria-label=move || format!("{}: {}", name.get_value(), get_verdict())
            aria-pressed=move || is_selected().to_string()
            on:click=move |_| tasks.preferred_source.set(Some(name.get_value()))
        >
            {get_verdict}
        </button>
    }
}
