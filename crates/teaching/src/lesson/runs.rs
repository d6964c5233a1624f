//! The runs that placeholders and claims are evaluated against.
//!
//! A step can have thousands of placeholders and a run millions of jobs, so each run is scanned at most once.

use super::metric::Metric;
use schedlab_engine::json::ValueExt;
use schedlab_engine::scenario::edit::get_effective_value;
use schedlab_engine::time::to_seconds;
use schedlab_engine::vec_map::VecMap;
use schedlab_engine::{Document, Run};
use serde_json::Value;
use std::sync::{Arc, OnceLock};

/// The runs of one step that have finished. Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct RunSet {
    /// The run that the figure shows.
    live_run: Option<Arc<LessonRun>>,
    named_runs: VecMap<String, Arc<LessonRun>>,
}

/// A run with its scenario document and its cached metrics.
#[derive(Debug)]
pub struct LessonRun {
    document: Document,
    run: Arc<Run>,
    summary: OnceLock<Value>,
    trace_metrics: OnceLock<TraceMetrics>,
}

#[derive(Debug)]
struct TraceMetrics {
    overall: JobTotals,
    by_source: Vec<JobTotals>,
}

#[derive(Clone, Copy, Debug, Default)]
struct JobTotals {
    attempt_count: f64,
    service_seconds: f64,
    /// That of the last job that has one.
    input_age_seconds: Option<f64>,
}

impl RunSet {
    pub fn insert_run(&mut self, name: &str, run: Arc<LessonRun>) {
        self.named_runs.insert(name.into(), run);
    }

    pub fn with_live_run(&self, live_run: Option<Arc<LessonRun>>) -> Self {
        Self { live_run, named_runs: self.named_runs.clone() }
    }

    /// The same runs, as if the figure showed the one called `name`.
    pub fn with_live_run_named(&self, name: &str) -> Self {
        self.with_live_run(self.named_runs.get(name).cloned())
    }

    /// Without a `name`, finds the live run.
    pub(super) fn find_run(&self, name: Option<&str>) -> Option<&LessonRun> {
        match name {
            Some(name) => self.named_runs.get(name).map(Arc::as_ref),
            None => self.live_run.as_deref(),
        }
    }
}

impl LessonRun {
    pub fn new(document: Document, run: Arc<Run>) -> Arc<Self> {
        Arc::new(Self { document, run, summary: OnceLock::new(), trace_metrics: OnceLock::new() })
    }

    pub(super) fn get_setting(&self, path: &str) -> Value {
        get_effective_value(&self.document, path)
    }

    /// The metric of the source called `source_name`, or else of the whole run.
    pub(super) fn get_metric(&self, metric: &Metric, source_name: Option<&str>) -> Option<f64> {
        match metric.path.as_str() {
            "attempts" => Some(self.get_totals(source_name).attempt_count),
            "worked" => Some(self.get_totals(source_name).service_seconds),
            "input_age" => self.get_totals(source_name).input_age_seconds,
            path => {
                let summary = self.summary.get_or_init(|| self.run.summary.to_json());
                source_name.map_or(summary, |name| &summary["sources"][name]).get_f64(path)
            }
        }
    }

    /// The totals of a source that this run does not have are zero.
    fn get_totals(&self, source_name: Option<&str>) -> JobTotals {
        let metrics = self.trace_metrics.get_or_init(|| TraceMetrics::new(&self.run));
        let Some(name) = source_name else { return metrics.overall };
        let source_index = self.run.scenario.sources.iter().position(|source| source.name == name);
        source_index.map(|index| metrics.by_source[index]).unwrap_or_default()
    }
}

impl TraceMetrics {
    fn new(run: &Run) -> Self {
        let trace = &run.trace;
        let mut overall = JobTotals::default();
        let mut by_source = vec![JobTotals::default(); run.scenario.sources.len()];
        for job_id in 0..trace.job_count() {
            let attempt_count = f64::from(trace.get_attempt_count(job_id));
            let service_seconds = to_seconds(trace.iter_slices(job_id).map(|slice| slice.end - slice.start).sum());
            let input_age_seconds = trace.get_input_age(job_id).map(to_seconds);
            for totals in [&mut overall, &mut by_source[trace.get_source_index(job_id)]] {
                totals.attempt_count += attempt_count;
                totals.service_seconds += service_seconds;
                totals.input_age_seconds = input_age_seconds.or(totals.input_age_seconds);
            }
        }
        Self { overall, by_source }
    }
}
