//! A button action that waits for pending results, so that it never applies those of earlier input.

use crate::prelude::*;

/// Returns a function that requests `action`. The action runs, untracked, as soon as `is_pending` returns false.
pub fn use_deferred_action(is_pending: impl Fn() -> bool + 'static, action: impl Fn() + 'static) -> impl Fn() + Copy {
    let is_requested = RwSignal::new(false);
    use_effect(move || {
        if is_requested.get() && !is_pending() {
            is_requested.set(false);
            untrack(&action);
        }
    });
    move || is_requested.set(true)
}
