//! A card for each entry of a collection, under the headings of its index.

use super::thumbnail::Thumbnail;
use super::{Collection, render_loaded};
use crate::pages::lessons::InlineText;
use crate::prelude::*;
use schedlab_teaching::gallery::{Entry, Group};

#[component]
pub fn Cards(collection: Collection) -> impl IntoView {
    let render_group = move |Group { title, entries }| {
        view! {
            <h2>{title}</h2>
            <ul class="cards">{entries.into_iter().map(|entry| view! { <Card collection entry /> }).collect_view()}</ul>
        }
    };

    render_loaded(move || collection.load_index(), move |groups| groups.into_iter().map(render_group).collect_view())
}

#[component]
fn Card(collection: Collection, entry: Entry) -> impl IntoView {
    view! {
        <li>
            <h3>
                <a href=collection.format_fragment(&entry)>{entry.title.clone()}</a>
            </h3>
            <InlineText text=entry.text.clone() />
            <Thumbnail collection entry />
        </li>
    }
}
