//! Leptos's prelude, with type-erased versions of the items that the compiler would otherwise instantiate at every
//! call site. Each forwards to the Leptos item once, which keeps the wasm small.

pub use leptos::prelude::*;

use leptos::control_flow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// [`control_flow::Show`], instantiated once.
#[component(transparent)]
pub fn Show(
    when: impl Fn() -> bool + Send + Sync + 'static,
    #[prop(optional, into)] fallback: ViewFn,
    children: ChildrenFn,
) -> AnyView {
    render_show(Box::new(when), fallback, children)
}

fn render_show(when: Box<dyn Fn() -> bool + Send + Sync>, fallback: ViewFn, children: ChildrenFn) -> AnyView {
    view! { <control_flow::Show when fallback>{children()}</control_flow::Show> }.into_any()
}

/// An item of a [`For`].
struct Row {
    key_hash: u64,
    render: Box<dyn FnOnce() -> AnyView + Send>,
}

/// [`control_flow::For`], instantiated once. Keys are compared by their 64-bit hashes.
#[component(transparent)]
pub fn For<T, I, K, V>(
    each: impl Fn() -> I + Send + 'static,
    key: impl Fn(&T) -> K + Send + 'static,
    children: impl Fn(T) -> V + Send + Clone + 'static,
) -> AnyView
where
    T: Send + 'static,
    I: IntoIterator<Item = T>,
    K: Hash,
    V: IntoView + 'static,
{
    render_rows(Box::new(move || {
        let mut rows = Vec::new();
        for item in each() {
            let key_hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key(&item));
            let children = children.clone();
            rows.push(Row { key_hash, render: Box::new(move || children(item).into_any()) });
        }
        rows
    }))
}

fn render_rows(each: Box<dyn Fn() -> Vec<Row> + Send>) -> AnyView {
    view! { <control_flow::For each key=|row| row.key_hash children=|row| (row.render)() /> }.into_any()
}

/// [`Effect::new`], instantiated once.
pub fn use_effect(run: impl FnMut() + 'static) {
    Effect::new(Box::new(run) as Box<dyn FnMut()>);
}
