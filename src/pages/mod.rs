//! The site's pages.

mod gallery;
pub mod homework;
pub mod lessons;
pub mod playground;

use crate::prelude::*;
use crate::router::Route;

/// Renders the page that `route` names. The playground is rendered apart, because it stays mounted to keep its state.
#[component]
pub(crate) fn PageOutlet(route: ReadSignal<Route>) -> impl IntoView {
    let page_name = Memo::new(move |_| route.read().page_name().map(String::from));
    move || {
        let name = page_name.get()?;
        let segments = select_segments(route, name.clone());
        let page = match name.as_str() {
            "lessons" => view! { <lessons::LessonsPage segments /> }.into_any(),
            "homework" => view! { <homework::HomeworkPage segments /> }.into_any(),
            "gallery" => view! { <gallery::GalleryPage segments /> }.into_any(),
            _ => view! { <h1>"There is no such page"</h1> }.into_any(),
        };
        Some(page)
    }
}

/// Returns the route's segments while it names `page_name`. A page that is being unmounted does not see the next one's.
fn select_segments(route: ReadSignal<Route>, page_name: String) -> Signal<Vec<String>> {
    let segments = Memo::new_owning(move |previous| match route.get() {
        Route::Page { name, segments } if name == page_name => (segments, true),
        _ => (previous.unwrap_or_default(), false),
    });
    segments.into()
}
