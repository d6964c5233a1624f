//! The configuration that makes a real scheduler treat a job as the source does, or why there is none.

use super::target::TargetSource;
use crate::browser::importers::write_configuration;
use crate::browser::task::use_latest_task;
use crate::components::{CopyButton, ToggleButton};
use crate::dialogs::bullet_list::BulletList;
use crate::prelude::*;
use schedlab_engine::Problems;
use schedlab_import::{Configuration, System};

const TABS: [(System, &str); 3] =
    [(System::Kubernetes, "Kubernetes"), (System::Github, "GitHub Actions"), (System::Cron, "cron with flock")];

#[component]
pub fn ConfigurationSection(target: TargetSource) -> impl IntoView {
    let preset_system = Memo::new(move |_| System::from_preset(target.get_preset()?));
    let selected_system = RwSignal::new(preset_system.get_untracked().unwrap_or(System::Kubernetes));
    use_effect(move || {
        if let Some(system) = preset_system.get().filter(|&system| system != selected_system.get_untracked()) {
            selected_system.set(system);
        }
    });
    let configuration = use_latest_task(move |signal| {
        let (document, source_index, system) = (target.document(), target.index(), selected_system.get());
        async move { write_configuration(&document, source_index, system, &signal).await }
    });

    let render_tab = move |(system, label): (System, &'static str)| {
        view! {
            <ToggleButton pressed=move || selected_system.get() == system on_click=move || selected_system.set(system)>
                {label}
            </ToggleButton>
        }
    };
    let render_result = move || match configuration.latest() {
        None => view! { <p class="note">"Writing…"</p> }.into_any(),
        Some(Ok(configuration)) => view! { <ConfigurationText configuration /> }.into_any(),
        Some(Err(problems)) => view! { <UnsupportedSettings problems /> }.into_any(),
    };

    view! {
        <div class="schedulers-section">
            <h3>"Configuration to copy"</h3>
            <div class="schedulers-tabs">{TABS.map(render_tab)}</div>
            {render_result}
        </div>
    }
}

#[component]
fn ConfigurationText(configuration: Configuration) -> impl IntoView {
    let Configuration { text, notes } = configuration;
    view! {
        <div class="snippet">
            <pre tabindex="0" role="group" aria-label="Configuration">
                {text.clone()}
            </pre>
            <div class="row">
                <CopyButton text>"Copy"</CopyButton>
            </div>
        </div>
        <BulletList class="note" items=notes />
    }
}

#[component]
fn UnsupportedSettings(problems: Problems) -> impl IntoView {
    let items = problems.0.into_iter().map(|problem| problem.message).collect();
    view! {
        <div class="snippet-refusal">
            <p>"This system cannot do what the source does:"</p>
            <BulletList items />
        </div>
    }
}
