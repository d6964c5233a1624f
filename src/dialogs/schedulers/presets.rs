//! The schedulers' presets, a tab for each scheduler, and the selection of presets to compare.

use super::target::TargetSource;
use crate::components::ToggleButton;
use crate::dialogs::use_dialogs;
use crate::prelude::*;
use schedlab_engine::scenario::edit::resolve_path;
use schedlab_import::catalogue::{PresetEntry, RelatedSetting, SCHEDULERS, Scheduler};
use schedlab_player::{MAX_VARIANTS, Variant};

/// The presets to compare, in the order in which they were checked.
type CheckedPresets = RwSignal<Vec<&'static PresetEntry>>;

#[component]
pub fn PresetPicker(target: TargetSource) -> impl IntoView {
    let checked = CheckedPresets::default();
    let current_system = untrack(|| target.get_preset()).map(|preset| preset.system);
    let initial_tab = SCHEDULERS.iter().position(|scheduler| Some(scheduler.system) == current_system);
    let selected_tab = RwSignal::new(initial_tab.unwrap_or(0));

    let render_tab = move |(index, scheduler): (usize, &'static Scheduler)| {
        view! {
            <ToggleButton pressed=move || selected_tab.get() == index on_click=move || selected_tab.set(index)>
                {scheduler.name}
            </ToggleButton>
        }
    };
    let render_panel = move || view! { <SchedulerPanel scheduler={&SCHEDULERS[selected_tab.get()]} target checked /> };

    view! {
        <div class="schedulers-tabs">{SCHEDULERS.iter().enumerate().map(render_tab).collect_view()}</div>
        {render_panel}
        <CompareBar target checked />
    }
}

#[component]
fn SchedulerPanel(scheduler: &'static Scheduler, target: TargetSource, checked: CheckedPresets) -> impl IntoView {
    // One item for each preset.
    let incompatibilities = Memo::new(move |_| {
        let (document, source_index) = (target.document(), target.index());
        scheduler.presets.iter().map(|preset| preset.find_incompatibility(&document, source_index)).collect::<Vec<_>>()
    });
    let render_incompatibilities = move || {
        // A scheduler's presets usually have the same one.
        let mut reasons: Vec<String> = incompatibilities.get().into_iter().flatten().collect();
        reasons.dedup();
        let render_reason =
            |reason| view! { <p class="preset-refusal">{format!("Not for this source: {reason}.")}</p> };
        reasons.into_iter().map(render_reason).collect_view()
    };
    let render_preset = move |(index, preset): (usize, &'static PresetEntry)| {
        view! {
            <Show
                when=move || incompatibilities.read()[index].is_none()
                fallback=move || view! { <IncompatiblePreset preset /> }
            >
                <PresetRow preset target checked />
            </Show>
        }
    };
    let render_related_setting = |setting: &'static RelatedSetting| {
        view! {
            <div>
                <code>{setting.name}</code>
                <span>{format!(" is “{}” here", setting.get_label())}</span>
            </div>
        }
    };

    view! {
        {render_incompatibilities}
        <p class="preset-choice">{scheduler.setting_label}</p>
        {scheduler.presets.iter().enumerate().map(render_preset).collect_view()}
        <div class="preset-related note">
            {scheduler.related_settings.iter().map(render_related_setting).collect_view()}
            <span>{scheduler.caveat}</span>
        </div>
    }
}

#[component]
fn PresetRow(preset: &'static PresetEntry, target: TargetSource, checked: CheckedPresets) -> impl IntoView {
    let is_checked = move || checked.read().contains(&preset);
    let is_in_use = move || target.get_preset().is_some_and(|current| current.id == preset.id);
    let get_button_text = move || if is_in_use() { "In use" } else { "Use" };

    let handle_check = move |event| {
        checked.write().retain(|other| other.id != preset.id);
        if event_target_checked(&event) {
            checked.write().push(preset);
        }
    };
    let handle_use = move |_| target.replace_document(preset.apply_to(&target.document(), target.index()));

    view! {
        <div class="preset">
            <label class="preset-name">
                <input
                    type="checkbox"
                    aria-label=format!("Compare {}", preset.name)
                    disabled=move || !is_checked() && checked.read().len() == MAX_VARIANTS
                    prop:checked=is_checked
                    on:change=handle_check
                />
                <code>{preset.name}</code>
            </label>
            <PresetDescription preset />
            <button
                type="button"
                class:in-use=is_in_use
                aria-label=move || format!("{}: {}", get_button_text(), preset.name)
                on:click=handle_use
            >
                {get_button_text}
            </button>
        </div>
    }
}

#[component]
fn IncompatiblePreset(preset: &'static PresetEntry) -> impl IntoView {
    view! {
        <div class="preset refused">
            <div class="preset-name">
                <code>{preset.name}</code>
            </div>
            <PresetDescription preset />
        </div>
    }
}

#[component]
fn PresetDescription(preset: &'static PresetEntry) -> impl IntoView {
    view! {
        <div>
            <p>{preset.overrun_behavior}</p>
            <p class="note">{preset.evidence.describe()}</p>
        </div>
    }
}

#[component]
fn CompareBar(target: TargetSource, checked: CheckedPresets) -> impl IntoView {
    let dialogs = use_dialogs();
    let can_compare = move || checked.read().len() >= 2;
    let get_status = move || match &checked.read()[..] {
        [] => "Tick two to four, from any of the systems, to see them side by side on the same jobs.".into(),
        [preset] => format!("{}. Tick at least one more.", preset.get_label()),
        presets => presets.iter().map(|preset| preset.get_label()).collect::<Vec<_>>().join(" · "),
    };
    let handle_compare = move |_| {
        if can_compare() {
            let path = resolve_path("like", target.index());
            let to_variant = |preset: &PresetEntry| Variant::new(preset.get_label()).with_setting(&path, preset.id);
            target.compare_variants(checked.get().into_iter().map(to_variant).collect());
            dialogs.close();
        }
    };

    view! {
        <div class="dialog-actions">
            <p class="note" role="status">
                {get_status}
            </p>
            <button
                type="button"
                class="primary"
                aria-disabled=move || (!can_compare()).to_string()
                on:click=handle_compare
            >
                "Compare"
            </button>
        </div>
    }
}
