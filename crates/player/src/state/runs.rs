//! The pending run request, and the last results and problems.

use crate::{RequestId, Results, RunRequest, SourceId, VariantDocument, VariantResult};
use schedlab_engine::Problems;

#[derive(Debug, Default)]
pub struct Runs {
    /// The documents of the latest request.
    documents: Vec<VariantDocument>,
    last_request_id: RequestId,
    pending_request: Option<RunRequest>,
    results: Results,
    has_current_results: bool,
    problems: Problems,
}

impl Runs {
    pub fn documents(&self) -> &[VariantDocument] {
        &self.documents
    }

    pub fn pending_request(&self) -> Option<&RunRequest> {
        self.pending_request.as_ref()
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn has_current_results(&self) -> bool {
        self.has_current_results
    }

    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    pub fn start_request(&mut self, documents: Vec<VariantDocument>, source_ids: Vec<SourceId>) {
        self.documents.clone_from(&documents);
        self.pending_request = Some(RunRequest { id: self.last_request_id.increment(), documents, source_ids });
        self.has_current_results = false;
    }

    /// Returns the new results, or `None` if the request failed or is not the pending one.
    pub fn finish_request(&mut self, id: RequestId, outcome: Result<Vec<VariantResult>, Problems>) -> Option<&Results> {
        let request = self.pending_request.take_if(|request| request.id == id)?;
        match outcome {
            Ok(variants) => {
                self.results = Results::new(variants, request.source_ids);
                self.has_current_results = true;
                self.problems = Problems::default();
                Some(&self.results)
            }
            Err(problems) => {
                self.problems = problems;
                None
            }
        }
    }

    pub fn cancel_request(&mut self) {
        if self.pending_request.take().is_some() {
            self.problems = Problems::at_root("The run was cancelled. The picture is of the last one that finished.");
        }
    }

    pub fn report_problems(&mut self, problems: Problems) {
        self.problems = problems;
    }

    /// Makes the next documents run even if they equal the previous ones.
    pub fn invalidate_documents(&mut self) {
        self.documents.clear();
    }

    /// Request ids continue, so that the outcome of an earlier request is still ignored.
    pub fn clear_results(&mut self) {
        *self = Self { last_request_id: self.last_request_id, ..Self::default() };
    }
}
