//! Which dialog is open, and the `<dialog>` element around its content.

use crate::components::{IconButton, icons};
use crate::player::use_player;
use crate::prelude::*;
use leptos::html;
use schedlab_player::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    Sweep,
    Find,
    Import,
    Schedulers,
    Share,
    Embed,
}

/// A handle that opens and closes dialogs. At most one is open.
#[derive(Clone, Copy)]
pub struct Dialogs {
    open_kind: RwSignal<Option<DialogKind>>,
    dialog_ref: NodeRef<html::Dialog>,
    /// Owns the state that outlives a dialog.
    owner: StoredValue<Owner>,
}

impl Dialogs {
    pub(crate) fn new() -> Self {
        Self { open_kind: RwSignal::new(None), dialog_ref: NodeRef::new(), owner: StoredValue::new(Owner::new()) }
    }

    pub fn open_kind(self) -> Option<DialogKind> {
        self.open_kind.get()
    }

    /// Opens the dialog of `kind`, in place of any other.
    pub fn open(self, kind: DialogKind) {
        self.close();
        self.open_kind.set(Some(kind));
    }

    pub fn close(self) {
        // Closing the element, before it is removed, returns the focus to the control that opened it.
        if let Some(dialog) = self.dialog_ref.get_untracked() {
            dialog.close();
        }
        self.open_kind.set(None);
    }

    /// Returns the state of type `T`, which `init` creates on first use. It is kept when its dialog closes.
    pub fn get_or_init_state<T: Clone + Send + Sync + 'static>(self, init: impl FnOnce() -> T) -> T {
        self.owner.get_value().with(|| {
            use_context().unwrap_or_else(|| {
                let state = init();
                provide_context(state.clone());
                state
            })
        })
    }
}

pub fn use_dialogs() -> Dialogs {
    expect_context()
}

/// A modal dialog with a heading and a close button. It is open for as long as it is mounted.
#[component]
pub fn Dialog(title: &'static str, #[prop(optional)] class: &'static str, children: Children) -> impl IntoView {
    let dialogs = use_dialogs();
    let player = use_player();
    use_effect(move || {
        // This runs after the dialog's own setup, which can therefore see whether the figure was playing.
        player.dispatch(Action::Pause);
        if let Some(dialog) = dialogs.dialog_ref.get_untracked() {
            _ = dialog.show_modal();
        }
    });
    // `close` fires in a later task, by which time another dialog may be open.
    let handle_close = move |_| {
        if dialogs.dialog_ref.get_untracked().is_some_and(|dialog| !dialog.open()) {
            dialogs.open_kind.set(None);
        }
    };

    view! {
        <dialog node_ref=dialogs.dialog_ref class=class aria-label=title on:close=handle_close>
            <div class="dialog-head">
                <h2>{title}</h2>
                <IconButton label="Close" icon=icons::CROSS on_click=move || dialogs.close() />
            </div>
            {children()}
        </dialog>
    }
}
