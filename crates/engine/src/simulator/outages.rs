//! Jobs whose triggers fire during an outage, and how they catch up when it ends.

use super::job::JobState;
use super::triggers::sample_jitter;
use super::{Mode, Simulator};
use crate::ids::JobSlot;
use crate::metrics::Outcome;
use crate::random::Purpose;
use crate::scenario::CatchUp;
use crate::time::Time;
use crate::trace::{Phase, Recorder};

impl<M: Mode, R: Recorder> Simulator<'_, M, R> {
    pub(super) fn hold_for_outage(&mut self, job: JobSlot) {
        self.set_job_state(job, JobState::InOutage);
        self.record_phase(job, Phase::Outage);
        self.jobs_in_outage.push(job);
    }

    pub(super) fn end_outage(&mut self) {
        if !self.timers.pop_ended_outage(self.now) {
            return;
        }
        let jobs = std::mem::take(&mut self.jobs_in_outage).into_iter();
        let mut held_jobs: Vec<_> = jobs.map(|job| (self.jobs[job].instance, self.jobs[job].id, job)).collect();
        held_jobs.sort_by_cached_key(|(_, id, _)| i64::from(id.0));
        held_jobs.sort_by_cached_key(|(instance, ..)| i64::from(instance.0));
        for instance_jobs in held_jobs.chunk_by(|(instance, ..), (other_instance, ..)| instance == other_instance) {
            for (index, &(.., job)) in instance_jobs.iter().enumerate() {
                let is_picked = match self.get_source_rules(job).catch_up {
                    CatchUp::None => false,
                    CatchUp::First => index == 0,
                    CatchUp::Last => index + 1 == instance_jobs.len(),
                    CatchUp::All => true,
                };
                if is_picked { self.catch_up(job) } else { self.abort_job(job, Outcome::Missed) }
            }
        }
    }

    fn catch_up(&mut self, job: JobSlot) {
        if self.get_expiry_time(job).is_some_and(|time| time <= self.now) {
            return self.abort_job(job, Outcome::Expired);
        }
        match self.sample_catch_up_jitter(job) {
            0 => self.receive_job(job),
            jitter => self.delay_job(job, JobState::CatchingUp, Phase::CatchUpJitter, jitter),
        }
    }

    fn sample_catch_up_jitter(&self, job: JobSlot) -> Time {
        let source = self.get_source_rules(job);
        if !source.has_catch_up_jitter || source.jitter == 0 {
            return 0;
        }
        let (key, index) = (self.get_instance(job).random_key, self.jobs[job].index);
        sample_jitter(source.jitter, source.is_jitter_fixed, key, Purpose::CatchUpJitter, index)
    }
}
