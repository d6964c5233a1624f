//! A signal, and a getter of [`Player`], for each observable part of the state.
//!
//! With one signal for the whole state and a memo for each part, every frame of playback would wake every effect on
//! the page to check its memos. Here an action sets only the signals whose values differ.

use super::Player;
use crate::prelude::*;
use schedlab_chart::{TimeWindow, View};
use schedlab_engine::{Document, Problems, Time};
use schedlab_player::{ControlSpec, FigureOptions, PlayerState, Results, RunRequest};
use schedlab_player::{SourceEntry, SourceId, Variant, VariantDocument};
use std::sync::Arc;

/// Declares each part once, as `name: Type = function of the state`.
macro_rules! declare_signals {
    ($($name:ident: $type:ty = $select:expr,)*) => {
        pub(super) struct Signals {
            $($name: StateSignal<$type>,)*
        }

        impl Signals {
            pub fn new(state: &PlayerState) -> Self {
                Self { $($name: StateSignal::new(state, $select),)* }
            }

            pub fn update_from(&self, state: &PlayerState) {
                $(self.$name.update_from(state);)*
            }
        }

        impl Player {
            $(
                pub fn $name(self) -> $type {
                    self.signals.read_value().$name.get()
                }
            )*
        }
    };
}

declare_signals! {
    document: Document = |state| state.document().clone(),
    has_document: bool = PlayerState::has_document,
    baseline: Document = |state| state.baseline().clone(),
    options: FigureOptions = PlayerState::options,
    controls: Vec<ControlSpec> = |state| state.options().controls,
    variants: Vec<Variant> = |state| state.options().variants,
    views: Vec<View> = PlayerState::views,
    sources: Arc<[SourceEntry]> = |state| state.sources().clone(),
    selected_source: Option<SourceId> = PlayerState::selected_source,
    source_index: usize = PlayerState::source_index,
    can_undo: bool = PlayerState::can_undo,
    can_redo: bool = PlayerState::can_redo,

    displayed_documents: Vec<VariantDocument> = |state| state.displayed_documents().to_vec(),
    run_request: Option<RunRequest> = |state| state.run_request().cloned(),
    results: Results = |state| state.results().clone(),
    result_source_index: usize = PlayerState::result_source_index,
    has_current_results: bool = PlayerState::has_current_results,
    problems: Problems = |state| state.problems().clone(),

    playhead: Time = PlayerState::playhead,
    is_playing: bool = PlayerState::is_playing,
    is_suspended: bool = PlayerState::is_suspended,
    skips_idle: bool = PlayerState::skips_idle,
    speed_index: usize = PlayerState::speed_index,
    base_rate: f64 = PlayerState::base_rate,
    zoom: Option<TimeWindow> = PlayerState::zoom,
    window: TimeWindow = PlayerState::window,

    selected_variant: usize = PlayerState::selected_variant,
    selected_job_ids: Vec<Option<u32>> = |state| state.selected_job_ids().to_vec(),
}

/// The last value of a function of the state.
struct StateSignal<T> {
    select: fn(&PlayerState) -> T,
    signal: ArcRwSignal<T>,
}

impl<T: Clone + PartialEq + 'static> StateSignal<T> {
    fn new(state: &PlayerState, select: fn(&PlayerState) -> T) -> Self {
        Self { select, signal: ArcRwSignal::new(select(state)) }
    }

    fn get(&self) -> T {
        self.signal.get()
    }

    fn update_from(&self, state: &PlayerState) {
        let value = (self.select)(state);
        // An equal value is stored too, so that the next comparison of a shared one is by pointer.
        self.signal.maybe_update(|stored| std::mem::replace(stored, value) != *stored);
    }
}
