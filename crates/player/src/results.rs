//! The runs that a figure requests, and their results.

use crate::{SourceId, VariantDocument};
use schedlab_chart::svg::LabeledRun;
use schedlab_engine::{Document, Run, Time};
use std::ops::Deref;
use std::sync::Arc;

/// Distinguishes the requests of one [`PlayerState`](crate::PlayerState).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RequestId(u64);

impl RequestId {
    pub(crate) fn increment(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// Documents to simulate. [`Action::FinishRun`](crate::Action::FinishRun) delivers a result for each, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct RunRequest {
    pub id: RequestId,
    pub documents: Vec<VariantDocument>,
    /// The id of the source at each index of the documents.
    pub(crate) source_ids: Vec<SourceId>,
}

/// The run of one variant.
#[derive(Clone, Debug)]
pub struct VariantResult {
    /// Empty without a comparison.
    pub label: String,
    pub document: Document,
    pub run: Arc<Run>,
    /// The run's summary in one sentence.
    pub sentence: String,
}

/// The results of one request. Clones share their data, and only clones are equal.
#[derive(Clone, Debug, Default)]
pub struct Results(Arc<ResultSet>);

#[derive(Debug, Default)]
struct ResultSet {
    variants: Vec<VariantResult>,
    source_ids: Vec<SourceId>,
}

impl Results {
    pub(crate) fn new(variants: Vec<VariantResult>, source_ids: Vec<SourceId>) -> Self {
        Self(Arc::new(ResultSet { variants, source_ids }))
    }

    pub fn runs(&self) -> Vec<&Run> {
        self.iter().map(|result| &*result.run).collect()
    }

    pub fn labeled_runs(&self) -> Vec<LabeledRun<'_>> {
        self.iter().map(|result| LabeledRun { label: &result.label, run: &result.run }).collect()
    }

    /// The end of the longest run.
    pub fn end_time(&self) -> Time {
        self.iter().map(|result| result.run.end_time()).max().unwrap_or(0)
    }

    /// The index of a source in these runs. It differs from the index in a document that has been edited since.
    pub(crate) fn find_source_index(&self, source: SourceId) -> Option<usize> {
        self.0.source_ids.iter().position(|&id| id == source)
    }

    pub(crate) fn get_source_id(&self, source_index: usize) -> Option<SourceId> {
        self.0.source_ids.get(source_index).copied()
    }
}

impl Deref for Results {
    type Target = [VariantResult];

    fn deref(&self) -> &[VariantResult] {
        &self.0.variants
    }
}

impl PartialEq for Results {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
