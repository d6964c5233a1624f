//! Generates the problem of an [`Exercise`].
//!
//! A code must give the same problem in every release. The sequence of random samples, the acceptance test and the
//! distractor orders are therefore part of the stored format, and `tests/snapshots/exercises.txt` pins them.

use super::Exercise;
use crate::solution::{Decision, Solution};
use schedlab_engine::Scenario;
use schedlab_engine::random::Key;
use schedlab_engine::scenario::{Order, Ties};
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct ExerciseProblem {
    /// The problem as a scenario document.
    pub document: Value,
    pub solution: Arc<Solution>,
    /// The decisions at which more than one job is ready.
    pub questions: Vec<Decision>,
}

impl ExerciseProblem {
    pub fn new(document: Value, solution: Solution) -> Self {
        let mut questions = solution.list_decisions();
        questions.retain(|decision| decision.queue.len() > 1);
        Self { document, solution: Arc::new(solution), questions }
    }
}

/// A deterministic sequence of integers.
struct Sampler {
    key: Key,
    sample_count: u64,
}

impl Sampler {
    /// Uniform from `min` to `max`, inclusive.
    fn sample_integer(&mut self, min: u32, max: u32) -> u32 {
        self.sample_count += 1;
        min + (self.key.derive(self.sample_count).to_uniform() * f64::from(max - min + 1)) as u32
    }
}

impl Exercise {
    /// Samples problems until one is acceptable. The result does not depend on `mode`.
    pub fn generate_problem(&self) -> ExerciseProblem {
        let key = Key::new(self.seed, self.order.name()).derive(self.job_count.into());
        let problem = (0..).find_map(|attempt| {
            let document = self.sample_document(Sampler { key: key.derive(attempt), sample_count: 0 });
            let solution = Solution::new(&Scenario::from_json(&document).ok()?).ok()?;
            self.is_acceptable(&solution).then(|| ExerciseProblem::new(document, solution))
        });
        problem.expect("the range of attempts is unbounded")
    }

    fn sample_document(&self, mut sampler: Sampler) -> Value {
        let mut document = json!({ "order": self.order.name() });
        match self.order {
            Order::RoundRobin => document["quantum"] = sampler.sample_integer(2, 4).into(),
            Order::Mlfq => {
                let top_quantum = sampler.sample_integer(1, 2);
                document["levels"] = [1, 2, 4].map(|factor| json!({ "quantum": top_quantum * factor })).into();
            }
            _ => {}
        }
        let mut jobs = Vec::new();
        let mut arrival = 0;
        for name in ('A'..='Z').take(self.job_count as usize) {
            let size = sampler.sample_integer(1, 9);
            let mut job = json!({ "name": name, "at": arrival, "size": size });
            match self.order {
                Order::Priority | Order::PriorityPreemptive => {
                    job["priority"] = sampler.sample_integer(1, self.job_count).into();
                }
                Order::Edf => job["deadline"] = (size + sampler.sample_integer(1, 3 * self.job_count)).into(),
                _ => {}
            }
            jobs.push(job);
            arrival += sampler.sample_integer(1, 4);
        }
        document["sources"] = json!([{ "name": "jobs", "jobs": jobs }]);
        document
    }

    /// An acceptable problem is short, misses no deadline, has a real choice, has one answer under both tie
    /// conventions, and has another under the distractor orders. Three jobs can distinguish only one distractor.
    fn is_acceptable(&self, solution: &Solution) -> bool {
        let job_count = self.job_count as usize;
        let Solution { run, segments, .. } = solution;
        let is_independent_of_ties = || {
            Solution::new(&run.scenario.with_ties(Ties::FinishFirst))
                .is_ok_and(|other| solution.has_same_schedule(&other))
        };
        let is_distinguished_from = |&order: &Order| {
            solve_with_order(solution, order).is_some_and(|other| {
                solution.jobs.iter().zip(&other.jobs).any(|(left, right)| left.completion != right.completion)
            })
        };
        segments.len() <= 3 * job_count
            && run.summary.late == 0
            && run.summary.queue.max >= 2
            && is_independent_of_ties()
            && get_distractor_orders(self.order).iter().take(job_count - 2).all(is_distinguished_from)
    }
}

/// The orders that learners confuse with `order`, from the most likely.
pub(super) fn get_distractor_orders(order: Order) -> &'static [Order] {
    use Order::*;
    match order {
        Fifo => &[Sjf, Lifo],
        Sjf => &[Fifo, Srtf, Lifo],
        Srtf => &[Sjf, Fifo, Lifo],
        Priority => &[Fifo, PriorityPreemptive, Sjf],
        PriorityPreemptive => &[Priority, Srtf, Fifo],
        Hrrn => &[Sjf, Fifo],
        Edf => &[Fifo, Srtf, Sjf],
        Ljf => &[Fifo, Lifo],
        _ => &[Fifo, Sjf, Srtf],
    }
}

/// Solves the jobs of `solution` under `order`.
pub(super) fn solve_with_order(solution: &Solution, order: Order) -> Option<Solution> {
    Solution::new(&solution.run.scenario.with_order(order).ok()?).ok()
}
