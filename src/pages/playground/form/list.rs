//! The editor for a list.

use super::binding::Binding;
use super::editor::ValueEditor;
use super::input::SettingInput;
use crate::components::RemoveButton;
use crate::prelude::*;
use schedlab_engine::Document;
use schedlab_engine::scenario::edit::find_setting;
use schedlab_engine::schema::FieldType;

/// A longer list has to be edited as JSON.
const MAX_ITEMS: usize = 40;

#[component]
pub fn ListEditor(binding: Binding, label: &'static str, item_type: &'static FieldType) -> impl IntoView {
    let render_items = move || match item_type {
        FieldType::Duration { .. } => {
            view! { <SettingInput binding label field_type=FieldType::List(item_type) /> }.into_any()
        }
        _ => view! { <ItemRows binding label item_type /> }.into_any(),
    };
    view! {
        <Show when=move || { binding.count_items() <= MAX_ITEMS } fallback=TooLongNote>
            {render_items()}
        </Show>
    }
}

#[component]
pub fn TooLongNote() -> impl IntoView {
    view! { <span class="note">"Too many to edit here. Save the scenario to edit its file."</span> }
}

#[component]
fn ItemRows(binding: Binding, label: &'static str, item_type: &'static FieldType) -> impl IntoView {
    let append_item = move |_| {
        let item = get_last_item(binding).or_else(|| get_example_item(binding)).unwrap_or_default();
        push_item(binding, item);
    };
    let render_item = move |index: usize| {
        let binding = binding.bind_item(index);
        view! {
            <div class="item">
                <div class="editor">
                    <ValueEditor binding label field_type=*item_type />
                </div>
                <RemoveButton label=format!("Remove {label} {}", index + 1) on_click=move || binding.remove_value() />
            </div>
        }
    };
    view! {
        <div class="nested">
            <For each=move || 0..binding.count_items() key=|index| *index children=render_item />
            <button type="button" class="link" on:click=append_item>"Add another"</button>
        </div>
    }
}

pub fn get_last_item(list: Binding) -> Option<Document> {
    list.value().get_path(&format!("[{}]", list.count_items().checked_sub(1)?))
}

pub fn push_item(list: Binding, item: Document) {
    list.set_value(list.value().with_path(&format!("[{}]", list.count_items()), item));
}

fn get_example_item(list: Binding) -> Option<Document> {
    find_setting(&list.path()?)?.get_example().get(0).cloned().map(Document::from)
}
