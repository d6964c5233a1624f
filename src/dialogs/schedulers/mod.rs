//! The Real schedulers dialog, which applies a scheduler's preset to the selected source or compares several.

mod advice;
mod comparison;
mod configuration;
mod findings;
mod presets;
mod target;

pub(super) use advice::AdviceView;
pub(super) use comparison::open_comparison;
pub use comparison::use_description;

use super::Dialog;
use crate::components::{Select, SelectOption};
use crate::player::use_player;
use crate::prelude::*;
use configuration::ConfigurationSection;
use findings::FindingsSection;
use presets::PresetPicker;
use schedlab_player::Action;
use target::TargetSource;

#[component]
pub fn SchedulersDialog() -> impl IntoView {
    let target = TargetSource::new(use_player());
    view! {
        <Dialog title="Real schedulers" class="wide">
            <div class="schedulers">
                <div>
                    <p class="schedulers-lede">
                        "When a run of "
                        <b>{move || target.get_name()}</b>
                        " is still going and the next is due, each scheduler has its own answer."
                    </p>
                    <VariantSelect />
                    <PresetPicker target />
                </div>
                <FindingsSection target />
                <ConfigurationSection target />
            </div>
        </Dialog>
    }
}

/// During a comparison, shows and selects the variant that the dialog is about.
#[component]
fn VariantSelect() -> impl IntoView {
    let player = use_player();
    let get_options = move || {
        let variants = player.variants().into_iter().enumerate();
        variants.map(|(index, variant)| SelectOption::new(index.to_string(), variant.label)).collect::<Vec<_>>()
    };
    let handle_change = move |index: String| player.dispatch(Action::SelectVariant(index.parse().unwrap_or(0)));

    view! {
        <Show when=move || !player.variants().is_empty()>
            <div class="schedulers-variant">
                <span>"For the variant"</span>
                <Select
                    label="For the variant"
                    options=get_options
                    value=move || player.selected_variant().to_string()
                    on_change=handle_change
                />
            </div>
        </Show>
    }
}
