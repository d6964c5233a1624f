//! Abortable async tasks, of which only the latest request counts.
//!
//! A Leptos resource runs each request to completion before it starts the next. A task here is aborted when it is
//! superseded or its component unmounts: its `AbortSignal` fires, and its future is dropped at the current `.await`.

use crate::prelude::*;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::task::spawn_local;
use web_sys::{AbortController, AbortSignal};

/// Aborts a task when it is dropped.
struct AbortGuard {
    future_handle: AbortHandle,
    controller: AbortController,
}

impl Drop for AbortGuard {
    fn drop(&mut self) {
        self.future_handle.abort();
        self.controller.abort();
    }
}

/// Holds at most one running task, for as long as the current reactive owner lives.
#[derive(Clone, Copy)]
pub struct TaskSlot(StoredValue<Option<AbortGuard>, LocalStorage>);

impl TaskSlot {
    pub fn new() -> Self {
        Self(StoredValue::new_local(None))
    }

    /// Aborts the running task, and spawns the future that `create_future` returns.
    pub fn spawn<F: Future<Output = ()> + 'static>(self, create_future: impl FnOnce(AbortSignal) -> F) {
        let controller = AbortController::new().expect("the AbortController constructor does not throw");
        let future = Box::pin(create_future(controller.signal()));
        self.spawn_boxed(future, controller);
    }

    fn spawn_boxed(self, future: LocalBoxFuture<'static, ()>, controller: AbortController) {
        let (future, future_handle) = abortable(future);
        // A disposed slot returns the guard, which aborts the future before its first poll.
        self.0.try_set_value(Some(AbortGuard { future_handle, controller }));
        spawn_local(async move { _ = future.await });
    }

    pub fn abort(self) {
        self.0.try_set_value(None);
    }
}

impl Default for TaskSlot {
    fn default() -> Self {
        Self::new()
    }
}

/// The output of [`use_latest_task`]. Every getter is tracked.
pub struct LatestTask<T> {
    output: RwSignal<Option<T>, LocalStorage>,
    is_pending: RwSignal<bool>,
}

impl<T> Clone for LatestTask<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for LatestTask<T> {}

impl<T: 'static> LatestTask<T> {
    pub fn is_pending(self) -> bool {
        self.is_pending.get()
    }

    /// Calls `read` with the output of the last task that finished.
    pub fn with_latest<U>(self, read: impl FnOnce(Option<&T>) -> U) -> U {
        self.output.with(|output| read(output.as_ref()))
    }
}

impl<T: Clone + 'static> LatestTask<T> {
    /// The output of the last task that finished. It stays while a newer task is pending, so use it only for display.
    pub fn latest(self) -> Option<T> {
        self.output.get()
    }

    /// The output for the current inputs, or `None` while a task is pending.
    pub fn current(self) -> Option<T> {
        if self.is_pending() { None } else { self.latest() }
    }
}

/// Runs the future that `create_future` returns, and restarts it whenever a signal that `create_future` read changes.
/// Signals that the future itself reads are not tracked.
pub fn use_latest_task<T: 'static, F: Future<Output = T> + 'static>(
    create_future: impl Fn(AbortSignal) -> F + 'static,
) -> LatestTask<T> {
    let task = LatestTask { output: RwSignal::new_local(None), is_pending: RwSignal::new(true) };
    let slot = TaskSlot::new();
    use_effect(move || {
        task.is_pending.set(true);
        slot.spawn(|signal| {
            let future = create_future(signal);
            async move {
                let output = future.await;
                task.output.set(Some(output));
                task.is_pending.set(false);
            }
        });
    });
    task
}
