//! The charts' colors, which come from CSS, and text in those colors.

use crate::browser::canvas::Palette;
use crate::prelude::*;
use leptos::html;
use schedlab_chart::{ColorRole, LegendEntry};

/// The context that [`ChartTheme`] provides.
#[derive(Clone, Copy)]
pub(super) struct ThemeContext {
    pub palette: RwSignal<Palette>,
}

/// Provides the palette to the charts inside it. It must be inside `.schedlab`.
#[component]
pub fn ChartTheme(children: Children) -> impl IntoView {
    let palette = RwSignal::new(Palette::default());
    provide_context(ThemeContext { palette });
    let probe_ref = NodeRef::<html::Div>::new();

    // Any change of color, whatever its cause, ends a CSS transition on a swatch of the probe.
    let read_palette = move || {
        if let Some(current) = probe_ref.get().map(|probe| Palette::from_probe(&probe))
            && current != *palette.read_untracked()
        {
            palette.set(current);
        }
    };
    use_effect(read_palette);
    let render_swatch = |index| view! { <span class=format_swatch_class(index) aria-hidden="true"></span> };

    view! {
        <div class="probe" node_ref=probe_ref on:transitionend=move |_| read_palette()>
            {(0..ColorRole::PALETTE_SIZE).map(render_swatch).collect_view()}
        </div>
        {children()}
    }
}

fn format_swatch_class(palette_index: usize) -> String {
    format!("swatch ink-{palette_index}")
}

/// A decorative glyph in one of the charts' colors.
#[component]
pub fn Swatch(#[prop(into)] color: Signal<ColorRole>, #[prop(default = "■")] glyph: &'static str) -> impl IntoView {
    view! {
        <span class=move || format_swatch_class(color.get().palette_index()) aria-hidden="true">
            {glyph}
        </span>
    }
}

/// A key for each entry, without a container.
#[component]
pub fn LegendKeys(#[prop(into)] entries: Signal<Vec<LegendEntry>>) -> impl IntoView {
    let entries = Memo::new(move |_| entries.get());
    let render_key = |LegendEntry { glyph, color, text }| {
        view! {
            <div class="key">
                <Swatch color glyph />
                <span>{text}</span>
            </div>
        }
    };
    move || entries.get().into_iter().map(render_key).collect_view()
}
