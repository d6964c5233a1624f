//! The site's frame: the header, the playground, the current page and the open dialog.

use crate::components::figure::ChartTheme;
use crate::dialogs::{DialogOutlet, Dialogs};
use crate::pages::PageOutlet;
use crate::pages::playground::{HeaderActions, Playground, Session, sync_with_url};
use crate::player::Player;
use crate::prelude::*;
use crate::router::{Route, use_route};

/// The site. It provides the playground's [`Player`] as context, which is how dialogs reach it.
#[component]
pub fn App() -> impl IntoView {
    let route = use_route();
    let player = Player::new();
    let session = Session::new(player);
    let dialogs = Dialogs::new();
    provide_context(player);
    provide_context(session);
    provide_context(dialogs);

    let playground_href = sync_with_url(session, route);
    // A modal dialog would cover the page that the browser's Back button leads to.
    Effect::watch(move || route.track(), move |(), _, _| dialogs.close(), false);

    view! {
        <div class="schedlab site" class:away=move || route.read().page_name().is_some()>
            <ChartTheme>
                <header>
                    <a class="brand" href="./">"Schedlab"</a>
                    <nav aria-label="Pages">
                        <PageLink route page_name=None href=playground_href label="Playground" />
                        <PageLink route page_name=Some("lessons") href="#/lessons" label="Lessons" />
                        <PageLink route page_name=Some("homework") href="#/homework" label="Homework" />
                        <PageLink route page_name=Some("gallery") href="#/gallery" label="Gallery" />
                    </nav>
                    <HeaderActions />
                </header>
                <main>
                    <Playground />
                    <div class="page">
                        <PageOutlet route />
                    </div>
                </main>
                <DialogOutlet />
            </ChartTheme>
        </div>
    }
}

#[component]
fn PageLink(
    route: ReadSignal<Route>,
    /// `None` for the playground.
    page_name: Option<&'static str>,
    #[prop(into)] href: Signal<String>,
    label: &'static str,
) -> impl IntoView {
    let get_aria_current = move || if route.read().page_name() == page_name { "page" } else { "false" };
    view! { <a href=href aria-current=get_aria_current>{label}</a> }
}
