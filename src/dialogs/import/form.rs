//! The Import dialog's input. It outlives the dialog, so that closing the dialog discards nothing.

use super::examples::Example;
use crate::prelude::*;
use js_sys::JsString;
use schedlab_import::{ImportSettings, RunTimeTexts, TableChoices};

/// A text area lays out all of its content, so a longer text is shown in part and cannot be edited.
pub const MAX_EDITABLE_LENGTH: u32 = 100_000;

#[derive(Clone, Copy)]
pub struct ImportForm {
    /// It stays in JavaScript, because it may be 50 MB.
    text: RwSignal<JsString, LocalStorage>,
    /// Changes when the text is replaced, but not when it is edited.
    text_id: RwSignal<u32>,
    pub settings: RwSignal<ImportSettings>,
}

impl ImportForm {
    pub fn new() -> Self {
        Self { text: RwSignal::new_local("".into()), text_id: RwSignal::new(0), settings: RwSignal::default() }
    }

    pub fn text(self) -> JsString {
        self.text.get()
    }

    pub fn text_id(self) -> u32 {
        self.text_id.get()
    }

    pub fn is_empty(self) -> bool {
        self.text.read().length() == 0
    }

    pub fn is_editable(self) -> bool {
        self.text.read().length() <= MAX_EDITABLE_LENGTH
    }

    /// Replaces the text and resets every setting.
    pub fn replace_text(self, text: JsString, file_name: Option<String>) {
        self.text.set(text);
        self.text_id.update(|id| *id += 1);
        let table = TableChoices { file_name, ..TableChoices::default() };
        self.settings.set(ImportSettings { table, ..ImportSettings::default() });
    }

    pub fn clear(self) {
        self.replace_text("".into(), None);
    }

    pub fn load_example(self, example: &Example) {
        self.replace_text(example.text.into(), None);
        self.settings.write().run_times =
            RunTimeTexts { typical: example.typical_run_time.into(), worst: example.worst_run_time.into() };
    }

    /// Applies an edit from the text area. The settings stay, except a table's own when its first line changes.
    pub fn edit_text(self, text: JsString) {
        if text.length() == 0 {
            return self.clear();
        }
        let get_first_line = |text: &JsString| text.split_limit("\n", 1).get(0);
        if get_first_line(&text) != get_first_line(&self.text.read_untracked()) {
            self.settings.write().table = TableChoices::default();
        }
        self.text.set(text);
    }
}
