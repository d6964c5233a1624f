//! The gallery: a card for every bundled scenario, and a page for each with its own controls.

mod cards;
mod load;
mod thumbnail;

pub(super) use cards::Cards;
pub(super) use load::{Collection, PageHeading, render_loaded};

use super::lessons::Paragraphs;
use crate::components::figure::Figure;
use crate::player::Player;
use crate::prelude::*;
use leptos::context::Provider;
use schedlab_engine::Problems;
use schedlab_teaching::gallery::Entry;
use schedlab_teaching::lesson::Stage;

/// `#/gallery` or `#/gallery/ID`.
#[component]
pub fn GalleryPage(
    /// The route's segments after the page's name.
    segments: Signal<Vec<String>>,
) -> impl IntoView {
    let id = Memo::new(move |_| segments.read().first().cloned().unwrap_or_default());

    move || {
        let id = id.get();
        if id.is_empty() {
            return view! { <GalleryIndex /> }.into_any();
        }
        render_loaded(move || load_scenario(id.clone()), |(entry, stage)| view! { <ScenarioView entry stage /> })
            .into_any()
    }
}

async fn load_scenario(id: String) -> Result<(Entry, Stage), Problems> {
    let entry = Collection::Scenarios.find_entry(&id).await?;
    let stage = Collection::Scenarios.load_first_stage(&entry).await?;
    Ok((entry, stage))
}

#[component]
fn GalleryIndex() -> impl IntoView {
    view! {
        <div class="catalogue">
            <PageHeading title="Gallery" />
            <p class="lede">
                "Scenarios to start from. Each picture is drawn from its run, and each opens in the playground."
            </p>
            <Cards collection=Collection::Scenarios />
        </div>
    }
}

#[component]
fn ScenarioView(entry: Entry, stage: Stage) -> impl IntoView {
    let player = Player::new();
    player.open(stage.document, stage.options);

    view! {
        <div class="exhibit">
            <PageHeading title=entry.title />
            <div class="lede">
                <Paragraphs text=entry.text />
            </div>
            <Provider value=player>
                <Figure show_link=true />
            </Provider>
            <div class="note">
                <Paragraphs text=entry.credit />
            </div>
        </div>
    }
}
