//! The offered fix as a change to the pasted text, which can be applied or copied.

use super::schedule_tasks::ScheduleTasks;
use super::session::ImportSession;
use crate::browser::importers::create_patch;
use crate::browser::task::use_latest_task;
use crate::components::CopyButton;
use crate::dialogs::deferred::use_deferred_action;
use crate::prelude::*;
use std::future::pending;

/// Empty if there is no fix, or no known edit for it.
#[component]
pub fn PatchSection(session: ImportSession, tasks: ScheduleTasks) -> impl IntoView {
    let form = session.form;
    let patch_task = use_latest_task(move |signal| {
        let (is_waiting, advice) = (tasks.is_pending(), tasks.get_advice());
        let (text, settings) = (form.text(), form.settings.get());
        async move {
            if is_waiting {
                pending::<()>().await;
            }
            let advice = advice?;
            create_patch(&text, &settings, advice.get_source_name(), advice.get_best_fix()?, &signal).await.ok()?
        }
    });
    let diff = Memo::new(move |_| patch_task.latest().flatten().map(|patch| patch.diff));
    let current_diff = move || patch_task.current().flatten().map(|patch| patch.diff).unwrap_or_default();
    let apply_patch = move || {
        if let Some(patch) = patch_task.current().flatten() {
            form.edit_text(patch.text.into());
        }
    };
    let request_apply = use_deferred_action(move || patch_task.is_pending(), apply_patch);

    view! {
        <Show when=move || diff.read().is_some()>
            <div class="import-patch">
                <pre tabindex="0" role="group" aria-label="Patch">
                    {diff}
                </pre>
                <div class="row">
                    <button type="button" on:click=move |_| request_apply()>
                        "Apply the fix to the text"
                    </button>
                    <CopyButton text=current_diff>"Copy the patch"</CopyButton>
                </div>
            </div>
        </Show>
    }
}
