//! The playground's state that is not part of the figure.

use super::draft::Draft;
use crate::browser::task::TaskSlot;
use crate::player::Player;
use crate::prelude::*;
use schedlab_engine::{Document, Problems};
use schedlab_player::FigureOptions;

/// A part of the playground that opens on request. At most one is open.
#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Compare,
    JsonEditor,
}

/// A draft that opening another scenario displaced.
struct DisplacedDraft {
    draft: Draft,
    /// The document at that time. An undo that returns to it restores the draft.
    document: Document,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub(super) player: Player,
    /// Why a link or a file could not be opened. It is not a problem of the scenario on screen.
    pub(super) load_error: RwSignal<Problems>,
    /// Reads a file or decodes a link. The latest request wins.
    pub(super) load_task: TaskSlot,
    /// Whether the URL or a saved file holds the current scenario.
    pub(super) is_saved: RwSignal<bool>,
    pub(super) draft: RwSignal<Option<Draft>>,
    pub(super) open_panel: RwSignal<Option<Panel>>,
    displaced_draft: StoredValue<Option<DisplacedDraft>>,
}

pub fn use_session() -> Session {
    expect_context()
}

impl Session {
    pub fn new(player: Player) -> Self {
        let session = Self {
            player,
            load_error: RwSignal::default(),
            load_task: TaskSlot::new(),
            is_saved: RwSignal::new(true),
            draft: RwSignal::new(None),
            open_panel: RwSignal::new(None),
            displaced_draft: StoredValue::new(None),
        };
        let document = Memo::new(move |_| player.document());
        use_effect(move || session.restore_displaced_draft(&document.get()));
        session
    }

    /// Shows another scenario, as one undo step.
    pub(super) fn open_scenario(self, document: Document, options: FigureOptions) {
        if let Some(draft) = self.draft.write().take() {
            let document = untrack(|| self.player.document());
            self.displaced_draft.set_value(Some(DisplacedDraft { draft, document }));
        }
        self.load_error.set(Problems::default());
        self.player.open(document, options);
    }

    /// Opens the JSON editor on `draft`. The scenario stays.
    pub(super) fn show_draft(self, draft: Draft) {
        self.draft.set(Some(draft));
        self.open_panel.set(Some(Panel::JsonEditor));
    }

    fn restore_displaced_draft(self, document: &Document) {
        if self.draft.read_untracked().is_some() {
            return;
        }
        let displaced = self.displaced_draft.write_value().take_if(|displaced| displaced.document == *document);
        if let Some(displaced) = displaced {
            self.show_draft(displaced.draft);
        }
    }

    pub(super) fn is_panel_open(self, panel: Panel) -> bool {
        self.open_panel.get() == Some(panel)
    }

    pub(super) fn is_comparing(self) -> bool {
        self.is_panel_open(Panel::Compare) || !self.player.variants().is_empty()
    }
}
