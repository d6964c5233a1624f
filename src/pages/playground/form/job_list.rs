//! A source's `jobs`, edited as a paginated table.

use super::binding::Binding;
use super::input::SettingInput;
use super::list::{get_last_item, push_item};
use super::row::ProblemMessage;
use crate::components::{PAGE_SIZE, Pager, PagerButtons, RemoveButton, Select, SelectOption};
use crate::prelude::*;
use schedlab_engine::Document;
use schedlab_engine::json::ValueExt;
use schedlab_engine::scenario::{ListedJob, Order, OrderInput};
use schedlab_engine::schema::Setting;
use serde_json::{Value, json};

#[component]
pub fn JobList(binding: Binding) -> impl IntoView {
    let settings = ListedJob::FIELD_TYPE.get_settings();
    let job_count = Memo::new(move |_| binding.count_items());
    let pager = Pager::new(job_count.into());
    let added_columns = RwSignal::new(Vec::<String>::new());

    let order = Memo::new(move |_| binding.player.document().abridged().get_str("order").and_then(Order::from_name));
    let column_names = Memo::new(move |_| {
        let jobs = binding.value().to_value();
        let is_visible = |name: &&str| {
            is_default_column(name, order.get())
                || added_columns.read().iter().any(|added| added == name)
                || jobs.items().iter().any(|job| job.get(name).is_some())
        };
        settings.iter().map(|setting| setting.name).filter(is_visible).collect::<Vec<_>>()
    });
    let is_column = move |setting: &&Setting| column_names.read().contains(&setting.name);
    let columns = Signal::derive(move || settings.iter().filter(is_column).collect::<Vec<_>>());
    let get_menu_options = move || {
        let pairs = settings.iter().filter(|setting| !is_column(setting)).map(|setting| (setting.name, setting.label));
        SelectOption::from_pairs([("", "Add a column…")].into_iter().chain(pairs))
    };

    let add_column = move |name: String| added_columns.write().push(name);
    let append_job = move |_| {
        pager.show_row(job_count.get());
        push_item(binding, create_next_job(get_last_item(binding)));
    };

    view! {
        <div class="job-list">
            <div class="job">
                <For each=move || columns.get() key=|setting| setting.name let:setting>
                    <span class="note">{setting.label}</span>
                </For>
                <span />
            </div>
            <For each=move || pager.visible_rows() key=|index| *index let:index>
                <JobRow binding=binding.bind_item(index) job_number=index + 1 columns />
            </For>
            <div class="add">
                <Select label="Add a column" options=get_menu_options on_change=add_column />
            </div>
            <ProblemMessage binding includes_children=true />
            <Show when=move || { job_count.get() > PAGE_SIZE }>
                <div class="pager">
                    <p>{move || pager.format_range()}</p>
                    <PagerButtons pager previous_label="Earlier rows" next_label="Later rows" />
                </div>
            </Show>
            <button type="button" class="link" on:click=append_job>"Add a job"</button>
        </div>
    }
}

#[component]
fn JobRow(binding: Binding, job_number: usize, columns: Signal<Vec<&'static Setting>>) -> impl IntoView {
    view! {
        <div class="job">
            <For each=move || columns.get() key=|setting| setting.name let:setting>
                <SettingInput
                    binding=binding.bind_field(setting.name)
                    label=format!("{} of job {job_number}", setting.label)
                    field_type=setting.field_type
                />
            </For>
            <RemoveButton label=format!("Remove job {job_number}") on_click=move || binding.remove_value() />
        </div>
    }
}

/// Whether the column is visible even if no job sets its field.
fn is_default_column(name: &str, order: Option<Order>) -> bool {
    let is_used = |input| order.is_some_and(|order| order.uses(input));
    match name {
        "name" | "at" | "size" => true,
        "priority" => is_used(OrderInput::Priority),
        "deadline" => is_used(OrderInput::Deadline),
        "tickets" => is_used(OrderInput::Tickets),
        _ => false,
    }
}

/// Copies `last_job`. A single-letter name advances to the next letter, and any other name is left to its default.
fn create_next_job(last_job: Option<Document>) -> Document {
    let Some(mut job) = last_job else { return json!({"size": 1}).into() };
    match job.abridged().get_str("name").map(str::as_bytes) {
        Some(&[letter @ b'A'..=b'Y']) => job.set_path("name", Value::from(char::from(letter + 1).to_string())),
        _ => _ = job.remove_path("name"),
    }
    job
}
