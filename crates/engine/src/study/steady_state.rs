//! Confirms that a value which meets a goal within the scenario's `duration` also meets it in the steady state.
//!
//! A run starts with an empty queue, so near capacity a short run has much shorter waits than the workload would.

use super::stability::{count_polls, create_probe};
use super::{Goal, Point, Study, Verdict};
use crate::calendar::ZoneRules;
use crate::{Scenario, Time, limits};

/// Each run is at least this many times as long as the previous one.
const GROWTH_FACTOR: Time = 4;
/// The first long run has at least this many jobs, if the limits below allow it.
const MIN_JOBS_PER_RUN: f64 = 20_000.0;
const MAX_JOBS_PER_RUN: f64 = 500_000.0;
const MAX_POLLS_PER_RUN: f64 = 2_000_000.0;
/// A smaller relative change of the mean counts as convergence.
const CONVERGENCE_TOLERANCE: f64 = 0.02;

impl Study {
    /// Whether the metric is a long-run average of a source that never ends.
    pub(super) fn has_steady_state(&self, scenario: &Scenario) -> bool {
        let metric = &self.spec.metric;
        let is_measured = |name: &String| metric.source.as_ref().is_none_or(|source_name| source_name == name);
        metric.is_independent_of_duration()
            && scenario.sources.iter().any(|source| source.is_unbounded() && is_measured(&source.name))
    }

    /// Lengthens the runs until the metric converges or fails `goal`, and returns the measurement that is least
    /// favorable to the goal. `point` stays a candidate, because a long run dilutes one-off events such as an outage.
    pub(super) fn find_worst_horizon(
        &self,
        scenario: &Scenario,
        zones: &ZoneRules,
        goal: &Goal,
        point: Point,
    ) -> Point {
        let Some(duration) = scenario.duration.filter(|&duration| duration > 0) else { return point };
        let job_count = point.jobs.max(1.0);
        let max_factor = ((MAX_JOBS_PER_RUN / job_count).min(MAX_POLLS_PER_RUN / count_polls(scenario)) as Time)
            .min(limits::MAX_TIME / 2 / duration);
        // Integer multiples of the duration start and end at the same phase of a periodic load.
        let mut factor = ((MIN_JOBS_PER_RUN / job_count).ceil() as Time).min(max_factor).max(GROWTH_FACTOR);

        let mut previous = point.clone();
        let mut worst = point;
        while factor <= max_factor {
            let warmup = scenario.warmup.max(factor / GROWTH_FACTOR * duration);
            let mut longer = previous.clone();
            // If a long run exceeds a limit, the shorter ones decide.
            if self.run_seeds(&create_probe(scenario, factor * duration, warmup), zones, &mut longer).is_err() {
                break;
            }
            if self.get_verdict(goal, &longer) != Verdict::Meets {
                return longer;
            }
            let is_closer_to_limit =
                if goal.max.is_some() { longer.mean > worst.mean } else { longer.mean < worst.mean };
            if is_closer_to_limit {
                worst = longer.clone();
            }
            if have_same_mean(&previous, &longer) {
                break;
            }
            previous = longer;
            factor *= GROWTH_FACTOR;
        }
        worst
    }
}

/// Whether the means differ by no more than sampling error or [`CONVERGENCE_TOLERANCE`].
fn have_same_mean(left: &Point, right: &Point) -> bool {
    let get_margin = |point: &Point| point.high.zip(point.mean).map_or(0.0, |(high, mean)| high - mean);
    let (left_mean, right_mean) = (left.mean.unwrap_or(0.0), right.mean.unwrap_or(0.0));
    let tolerance = libm::hypot(get_margin(left), get_margin(right)).max(CONVERGENCE_TOLERANCE * right_mean);
    (left_mean - right_mean).abs() <= tolerance
}
