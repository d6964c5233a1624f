//! Runs a study whenever its request changes.

use crate::browser::study::{Progress, StudyRequest, run_study};
use crate::browser::task::TaskSlot;
use crate::prelude::*;
use schedlab_engine::Problems;
use schedlab_engine::study::Findings;
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub enum Status {
    Running,
    Finished,
    Failed(Problems),
    Cancelled,
}

/// Every getter is tracked.
#[derive(Clone, Copy)]
pub struct StudyRunner {
    request: Memo<StudyRequest>,
    status: RwSignal<Status>,
    progress: RwSignal<Progress>,
    /// The last study that succeeded, with its request.
    last_result: RwSignal<Option<(StudyRequest, Arc<Findings>)>>,
    task: TaskSlot,
}

impl StudyRunner {
    pub fn new(request: Memo<StudyRequest>) -> Self {
        let runner = Self {
            request,
            status: RwSignal::new(Status::Running),
            progress: RwSignal::default(),
            last_result: RwSignal::new(None),
            task: TaskSlot::new(),
        };
        use_effect(move || {
            request.track();
            runner.start();
        });
        runner
    }

    /// Runs the current request, and aborts any running study.
    pub fn start(self) {
        let request = self.request.get_untracked();
        self.status.set(Status::Running);
        self.progress.set(Progress::default());
        self.task.spawn(move |signal| async move {
            match run_study(&request, move |progress| self.progress.set(progress), &signal).await {
                Ok(findings) => {
                    self.last_result.set(Some((request, Arc::new(findings))));
                    self.status.set(Status::Finished);
                }
                Err(problems) => self.status.set(Status::Failed(problems)),
            }
        });
    }

    pub fn cancel(self) {
        self.task.abort();
        self.status.set(Status::Cancelled);
    }

    pub fn status(self) -> Status {
        self.status.get()
    }

    pub fn progress(self) -> Progress {
        self.progress.get()
    }

    /// The last findings. They stay on screen while a newer request runs or after it fails.
    pub fn findings(self) -> Option<Arc<Findings>> {
        self.last_result.read().as_ref().map(|(_, findings)| findings.clone())
    }

    /// Whether [`StudyRunner::findings`] are those of the current request.
    pub fn has_current_findings(self) -> bool {
        self.last_result.read().as_ref().is_some_and(|(request, _)| *request == *self.request.read())
    }
}
