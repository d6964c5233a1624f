//! Stroked icons on a 16 × 16 grid.

use crate::prelude::*;

pub const LEFT: &str = "M10 4L6 8l4 4";
pub const RIGHT: &str = "M6 4l4 4-4 4";
pub const CROSS: &str = "M4 4l8 8M12 4l-8 8";
pub const UNDO: &str = "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7";
pub const REDO: &str = "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9";

/// A decorative icon, hidden from assistive technology.
#[component]
pub fn Icon(
    /// SVG path data.
    #[prop(into)]
    path: Signal<String>,
) -> impl IntoView {
    view! {
        <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d=path />
        </svg>
    }
}
