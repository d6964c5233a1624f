//! A range input over a control's stops, with their labels below it.

use crate::components::Icon;
use crate::prelude::*;
use leptos::ev::Event;
use leptos::html;
use schedlab_engine::text::format_decimal;
use schedlab_player::{Control, Stop};

/// The input's value at the first stop. Counts start at 1, so that a small count is its own input value.
fn get_first_position(control: &Control) -> usize {
    usize::from(control.stops.first().is_some_and(|stop| stop.value == 1))
}

#[component]
pub fn Slider(
    control: Memo<Control>,
    /// Receives the index of a stop.
    #[prop(into)]
    on_input: Callback<usize>,
    /// Runs when a drag, a key press or a click is complete.
    #[prop(into)]
    on_change: Callback<()>,
) -> impl IntoView {
    let input_ref = NodeRef::<html::Input>::new();
    let stops = Memo::new(move |_| control.read().stops.clone());
    let filled_fraction = move || {
        let control = control.read();
        format_decimal(control.stop_index as f64 / (control.stops.len().max(2) - 1) as f64, 3)
    };

    // The browser clamps `value` to the range, so the range must be set first.
    use_effect(move || {
        let control = control.read();
        let first_position = get_first_position(&control);
        if let Some(input) = input_ref.get() {
            input.set_min(&first_position.to_string());
            input.set_max(&(first_position + control.stops.len().saturating_sub(1)).to_string());
            input.set_value(&(first_position + control.stop_index).to_string());
        }
    });
    let handle_input = move |event: Event| {
        let first_position = get_first_position(&control.read_untracked());
        if let Ok(position) = event_target_value(&event).parse::<usize>() {
            on_input.run(position.saturating_sub(first_position));
        }
    };

    let render_stop = move |(stop_index, Stop { label, histogram, .. }): (usize, Stop)| {
        let own_label = label.clone();
        let is_current = move || control.read().value_label == own_label;
        let handle_click = move |_| {
            on_input.run(stop_index);
            on_change.run(());
        };
        view! {
            <span class="stop" class:on=is_current title=label.clone() on:click=handle_click>
                {(!histogram.is_empty()).then(|| view! { <Icon path=format_histogram_path(histogram) /> })}
                <span>{label.clone()}</span>
            </span>
        }
    };
    let render_stops = move || {
        stops.get().into_iter().enumerate().filter(|(_, stop)| !stop.label.is_empty()).map(render_stop).collect_view()
    };

    view! {
        <input
            type="range"
            node_ref=input_ref
            aria-label=move || control.read().label.clone()
            aria-valuetext=move || control.read().value_label.clone()
            aria-disabled=move || control.read().stops.is_empty().to_string()
            style:--at=filled_fraction
            on:input=handle_input
            on:change=move |_| on_change.run(())
        />
        // The input gives keyboards and screen readers the same choices.
        <div class="stops" aria-hidden="true">{render_stops}</div>
    }
}

/// An SVG path with a vertical line for each bar.
fn format_histogram_path(bar_heights: &[u8]) -> String {
    bar_heights.iter().enumerate().map(|(index, height)| format!("M{} 13v-{height}", 2 * index)).collect()
}
