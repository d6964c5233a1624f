//! The hash router. A fragment that starts with `#/` names a page, and any other is a playground link.

use crate::browser::location::get_fragment;
use crate::prelude::*;
use leptos::ev;
use leptos_use_event_listener::use_event_listener;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// `fragment` is an encoded link with its `#`, or is empty.
    Playground { fragment: String },
    /// `#/lessons/lockstep/2` has the name `lessons` and the segments `lockstep` and `2`.
    Page { name: String, segments: Vec<String> },
}

impl Route {
    pub fn parse(fragment: &str) -> Self {
        let Some(path) = fragment.strip_prefix("#/") else {
            return Self::Playground { fragment: fragment.to_string() };
        };
        let name = path.split(['/', '?']).next().unwrap_or_default().to_string();
        Self::Page { name, segments: path.split('/').skip(1).map(String::from).collect() }
    }

    /// `None` for the playground.
    pub fn page_name(&self) -> Option<&str> {
        match self {
            Self::Playground { .. } => None,
            Self::Page { name, .. } => Some(name),
        }
    }
}

/// Returns a signal that notifies on every navigation. `replace_fragment` is not a navigation.
pub fn use_route() -> ReadSignal<Route> {
    let (route, set_route) = signal(Route::parse(&get_fragment()));
    _ = use_event_listener(window(), ev::hashchange, move |event| {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        // A debounced `replace_fragment` may have overwritten the location while this event was queued.
        let url = event.new_url();
        set_route.set(Route::parse(url.find('#').map_or("", |index| &url[index..])));
    });
    route
}
