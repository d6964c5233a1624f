//! The entry point of a `<sched-lab>` that shows a plain figure. Its size is what a host page's readers download.

#[path = "../api/figure.rs"]
mod figure;

use figure::FigureHandle;
use js_sys::Function;
use schedlab::browser::services::Services;
use schedlab::components::figure::Figure;
use schedlab::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

fn main() {}

#[wasm_bindgen(js_name = mountFigure)]
pub fn mount_figure(parent: HtmlElement, services: Services, on_result: Function) -> FigureHandle {
    FigureHandle::mount(parent, services, on_result, |_| view! { <Figure show_link=true /> }.into_any())
}
