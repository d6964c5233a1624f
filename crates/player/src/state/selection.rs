//! The selected variant, and the selected job across runs.

use crate::{Direction, Results, SourceId};
use schedlab_engine::{Run, Time};

/// Identifies a job in any run. A job's id, and its copy's index among all sources, depend on the other sources.
#[derive(Clone, Copy, Debug)]
struct JobKey {
    source: SourceId,
    /// The index among the source's copies.
    copy_index: u32,
    /// The index among the copy's jobs.
    job_index: u32,
}

impl JobKey {
    fn from_job_id(results: &Results, run: &Run, job_id: u32) -> Option<Self> {
        let trace = &run.trace;
        if job_id >= trace.job_count() {
            return None;
        }
        Some(Self {
            source: results.get_source_id(trace.get_source_index(job_id))?,
            copy_index: trace.get_copy_index(job_id),
            job_index: trace.get_job(job_id).position,
        })
    }

    fn find_job_id(self, results: &Results, run: &Run) -> Option<u32> {
        let sources = &run.scenario.sources;
        let source_index = results.find_source_index(self.source)?;
        if self.copy_index >= sources.get(source_index)?.copies {
            return None;
        }
        let first_copy_index: u32 = sources[..source_index].iter().map(|source| source.copies).sum();
        run.trace.find_job(first_copy_index + self.copy_index, self.job_index)
    }
}

#[derive(Debug, Default)]
pub struct Selection {
    variant_index: usize,
    job: Option<JobKey>,
    /// The job's id in each variant's run. It is cached because a lookup scans the run.
    job_ids: Vec<Option<u32>>,
}

impl Selection {
    pub fn variant_index(&self) -> usize {
        self.variant_index
    }

    pub fn job_ids(&self) -> &[Option<u32>] {
        &self.job_ids
    }

    /// Finds the selected job in new results. It stays selected while it is absent from them.
    pub fn follow_results(&mut self, results: &Results) {
        if self.variant_index >= results.len() {
            self.variant_index = 0;
        }
        self.job_ids = results.iter().map(|result| self.job?.find_job_id(results, &result.run)).collect();
    }

    pub fn select_variant(&mut self, results: &Results, variant_index: usize) {
        if variant_index < results.len() {
            self.variant_index = variant_index;
        }
    }

    pub fn select_job(&mut self, results: &Results, variant_index: usize, job_id: Option<u32>) {
        let Some(result) = results.get(variant_index) else { return };
        self.variant_index = variant_index;
        self.job = job_id.and_then(|job_id| JobKey::from_job_id(results, &result.run, job_id));
        self.follow_results(results);
    }

    pub fn deselect_job(&mut self) {
        self.job = None;
        self.job_ids.fill(None);
    }

    pub fn select_adjacent_job(&mut self, results: &Results, direction: Direction, playhead: Time) {
        let Some(result) = results.get(self.variant_index) else { return };
        let job_count = result.run.trace.job_count() as usize;
        match self.job_ids[self.variant_index] {
            Some(job_id) => {
                let job_id = direction.step_index(job_id as usize, job_count) as u32;
                self.select_job(results, self.variant_index, Some(job_id));
            }
            None => self.select_job_at(results, playhead),
        }
    }

    pub fn select_adjacent_variant(&mut self, results: &Results, direction: Direction, playhead: Time) {
        self.select_variant(results, direction.step_index(self.variant_index, results.len()));
        if self.job_ids.get(self.variant_index) == Some(&None) {
            self.select_job_at(results, playhead);
        }
    }

    /// Selects the last job that arrived by `time`, or the first job if none has.
    fn select_job_at(&mut self, results: &Results, time: Time) {
        let job_id = results[self.variant_index].run.trace.count_jobs_fired_by(time).saturating_sub(1);
        self.select_job(results, self.variant_index, Some(job_id));
    }
}
