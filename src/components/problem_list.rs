//! Error messages in a live region.

use crate::prelude::*;
use schedlab_engine::{Problem, Problems};

/// Lists each problem with its path. Screen readers announce a problem when it appears.
#[component]
pub fn ProblemList(#[prop(into)] problems: Signal<Problems>) -> impl IntoView {
    let render_problem = |Problem { path, message }| {
        view! {
            <div>
                <span class="path">{path}</span>
                <span>{message}</span>
            </div>
        }
    };
    view! {
        <div class="problems" role="alert">
            {move || problems.get().0.into_iter().map(render_problem).collect_view()}
        </div>
    }
}
