//! Pagination of a long list.

use super::{IconButton, icons};
use crate::prelude::*;
use schedlab_engine::text::format_integer;
use std::ops::Range;

pub const PAGE_SIZE: usize = 10;

/// The current page of a list whose length may change.
#[derive(Clone, Copy)]
pub struct Pager {
    row_count: Signal<usize>,
    /// The page that contains this row is visible, or the last page if the list is shorter.
    anchor_index: RwSignal<usize>,
}

impl Pager {
    pub fn new(row_count: Signal<usize>) -> Self {
        Self { row_count, anchor_index: RwSignal::new(0) }
    }

    /// Goes to the page that contains the row at `index`.
    pub fn show_row(self, index: usize) {
        self.anchor_index.set(index);
    }

    pub fn visible_rows(self) -> Range<usize> {
        let row_count = self.row_count.get();
        let anchor_index = self.anchor_index.get().min(row_count.saturating_sub(1));
        let start = anchor_index / PAGE_SIZE * PAGE_SIZE;
        start..row_count.min(start + PAGE_SIZE)
    }

    /// Returns text such as "11–20 of 57".
    pub fn format_range(self) -> String {
        let rows = self.visible_rows();
        let row_count = self.row_count.get();
        let [first, last, total] =
            [row_count.min(rows.start + 1), rows.end, row_count].map(|count| format_integer(count as u64));
        format!("{first}–{last} of {total}")
    }
}

/// The buttons that go to the previous and the next page.
#[component]
pub fn PagerButtons(pager: Pager, previous_label: &'static str, next_label: &'static str) -> impl IntoView {
    view! {
        <IconButton
            label=previous_label
            icon=icons::LEFT
            disabled=move || pager.visible_rows().start == 0
            on_click=move || pager.show_row(pager.visible_rows().start.saturating_sub(PAGE_SIZE))
        />
        <IconButton
            label=next_label
            icon=icons::RIGHT
            disabled=move || pager.visible_rows().end == pager.row_count.get()
            on_click=move || pager.show_row(pager.visible_rows().end)
        />
    }
}
