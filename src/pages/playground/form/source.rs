//! The editors of the source settings that need more than their declared type.

use super::binding::Binding;
use super::editor::ValueEditor;
use super::input::SettingInput;
use super::trigger::TriggerEditor;
use crate::components::{Select, SelectOption};
use crate::dialogs::{DialogKind, use_dialogs};
use crate::pages::playground::source_picker::MAX_SOURCE_OPTIONS;
use crate::prelude::*;
use schedlab_engine::scenario::preset::find_preset;
use schedlab_engine::schema::Setting;
use schedlab_player::SourceId;
use serde_json::Value;

#[component]
pub fn SourceSettingEditor(
    source: Binding,
    source_id: SourceId,
    /// The field of `source` that `setting` declares.
    field: Binding,
    setting: &'static Setting,
) -> AnyView {
    let Setting { label, field_type, .. } = *setting;
    match setting.name {
        "name" => view! { <SettingInput binding=field label field_type renamed_source=source_id /> }.into_any(),
        "trigger" => view! { <TriggerEditor source source_id /> }.into_any(),
        "like" => view! { <PresetButton binding=field /> }.into_any(),
        "reads" => view! { <SourceNameSelect binding=field label /> }.into_any(),
        _ => view! { <ValueEditor binding=field label field_type /> }.into_any(),
    }
}

/// Shows the source's preset, and opens the dialog that chooses one.
#[component]
fn PresetButton(binding: Binding) -> impl IntoView {
    let dialogs = use_dialogs();
    let get_label = move || {
        let preset = binding.value().abridged().as_str().and_then(find_preset);
        preset.map_or("Choose…", |preset| preset.label)
    };
    view! { <button type="button" on:click=move |_| dialogs.open(DialogKind::Schedulers)>{get_label}</button> }
}

#[component]
fn SourceNameSelect(binding: Binding, label: &'static str) -> impl IntoView {
    let get_options = move || {
        let sources = binding.player.sources();
        let names = sources.iter().take(MAX_SOURCE_OPTIONS).map(|source| source.name.as_str());
        SelectOption::from_pairs(names.map(|name| (name, name)))
    };
    view! {
        <Select
            label
            options=get_options
            value=move || binding.value().abridged().as_str().unwrap_or_default().to_string()
            on_change=move |name: String| binding.set_value(Value::from(name))
        />
    }
}
