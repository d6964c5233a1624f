//! What the open Import dialog derives from its form.

use super::form::ImportForm;
use crate::browser::files::read_js_string;
use crate::browser::importers::{EncodedDocument, InspectedText, inspect_text};
use crate::browser::task::{LatestTask, TaskSlot, use_latest_task};
use crate::browser::timers::sleep;
use crate::prelude::*;
use schedlab_engine::Problems;
use schedlab_import::Report;
use std::time::Duration;
use web_sys::File;

/// Superseding an inspection terminates its worker, so one does not start at every keystroke.
const DEBOUNCE_DELAY: Duration = Duration::from_millis(150);

/// The outcome of an operation on the text with this [`ImportForm::text_id`].
#[derive(Clone)]
struct ForText<T> {
    text_id: u32,
    value: T,
}

#[derive(Clone, Copy)]
pub struct ImportSession {
    pub form: ImportForm,
    /// Its output is `None` for an empty text.
    inspection: LatestTask<Option<ForText<Result<InspectedText, Problems>>>>,
    file_task: TaskSlot,
    file_problems: RwSignal<Problems>,
}

impl ImportSession {
    pub fn new(form: ImportForm) -> Self {
        let file_problems = RwSignal::new(Problems::default());
        let inspection = use_latest_task(move |signal| {
            let (text, text_id, settings) = (form.text(), form.text_id(), form.settings.get());
            let is_editable = form.is_editable();
            file_problems.set(Problems::default());
            async move {
                if text.length() == 0 {
                    return None;
                }
                if is_editable {
                    sleep(DEBOUNCE_DELAY).await;
                }
                Some(ForText { text_id, value: inspect_text(&text, &settings, &signal).await })
            }
        });
        Self { form, inspection, file_task: TaskSlot::new(), file_problems }
    }

    pub fn load_file(self, file: File) {
        self.file_task.spawn(|_| async move {
            match read_js_string(&file).await {
                Ok(text) => self.form.replace_text(text, Some(file.name())),
                Err(problems) => self.file_problems.set(problems.with_prefix(&file.name())),
            }
        });
    }

    /// Whether the report is older than the form.
    pub fn is_pending(self) -> bool {
        self.inspection.is_pending() && !self.form.is_empty()
    }

    /// Calls `read` with the latest result, which stays during an edit but not after the text is replaced.
    fn with_result<T>(self, read: impl FnOnce(&Result<InspectedText, Problems>) -> Option<T>) -> Option<T> {
        self.inspection.with_latest(|output| {
            let result = output?.as_ref().filter(|result| result.text_id == self.form.text_id())?;
            read(&result.value)
        })
    }

    /// A memo of part of the latest report. Without a report it has the default value.
    pub fn select_report<T>(self, select: impl Fn(&Report) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.with_result(|result| Some(select(&result.as_ref().ok()?.report))).unwrap_or_default())
    }

    /// The latest scenario. It is that of the form unless [`Self::is_pending`].
    pub fn get_scenario(self) -> Option<EncodedDocument> {
        self.with_result(|result| result.as_ref().ok()?.scenario.clone())
    }

    /// Failures to read a file or to run the worker, as opposed to problems with the text.
    pub fn get_load_problems(self) -> Problems {
        self.with_result(|result| result.as_ref().err().cloned()).unwrap_or_else(|| self.file_problems.get())
    }
}
