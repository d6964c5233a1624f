//! A lesson's text as DOM nodes.

use crate::prelude::*;
use schedlab_teaching::lesson::{RunSet, Span, Text};

/// A `<p>` for each paragraph.
#[component]
pub fn Paragraphs(
    text: Text,
    /// The runs that the placeholders refer to.
    #[prop(optional, into)]
    runs: Signal<RunSet>,
) -> impl IntoView {
    move || {
        let runs = runs.read();
        text.paragraphs.iter().map(|spans| view! { <p>{render_spans(spans, &runs)}</p> }).collect_view()
    }
}

/// All paragraphs in one `<span>`, for a button or a list item.
#[component]
pub fn InlineText(
    text: Text,
    /// The runs that the placeholders refer to.
    #[prop(optional, into)]
    runs: Signal<RunSet>,
) -> impl IntoView {
    let spans = text.paragraphs.join(&Span::Plain(" ".into()));

    view! { <span>{move || render_spans(&spans, &runs.read())}</span> }
}

fn render_spans(spans: &[Span], runs: &RunSet) -> Vec<AnyView> {
    let render_span = |span: &Span| match span {
        Span::Plain(text) => text.clone().into_any(),
        Span::Emphasis(text) => view! { <em>{text.clone()}</em> }.into_any(),
        Span::Code(text) => view! { <code>{text.clone()}</code> }.into_any(),
        Span::Link { text, url } => view! {
            <a href=url.clone() target="_blank" rel="noopener">
                {text.clone()}
            </a>
        }
        .into_any(),
        Span::Placeholder(placeholder) => view! { <b>{placeholder.format_value(runs)}</b> }.into_any(),
    };
    spans.iter().map(render_span).collect()
}
