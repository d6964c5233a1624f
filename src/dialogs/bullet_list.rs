//! A list of short texts in a dialog.

use crate::prelude::*;

/// Renders nothing if `items` is empty.
#[component]
pub fn BulletList(items: Vec<String>, #[prop(optional)] class: &'static str) -> impl IntoView {
    let render_item = |text| view! { <li>{text}</li> };
    (!items.is_empty()).then(|| {
        view! { <ul class=format!("dialog-list {class}")>{items.into_iter().map(render_item).collect_view()}</ul> }
    })
}
