//! A table that scrolls horizontally when it overflows.

use crate::prelude::*;

#[component]
pub fn Table(
    /// The accessible name of the scroll container.
    #[prop(into)]
    label: Signal<String>,
    /// The column headers.
    #[prop(into)]
    columns: Signal<Vec<String>>,
    /// The body's `<tr>` elements.
    children: Children,
) -> impl IntoView {
    let render_header = |column: String| view! { <th scope="col">{column}</th> };
    view! {
        <div class="table" tabindex="0" role="group" aria-label=label>
            <table>
                <thead>
                    <tr>{move || columns.get().into_iter().map(render_header).collect_view()}</tr>
                </thead>
                <tbody>{children()}</tbody>
            </table>
        </div>
    }
}
