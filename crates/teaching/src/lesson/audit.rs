//! Verifies a step's claims against its runs, for the tests and for a lesson's author.

use super::{Claim, Goal, Prediction, REVEAL_RUN, RunSet, SOLUTION_RUN, START_RUN, Step, Task};
use schedlab_engine::Problems;

impl Step {
    /// Returns the step's statements that are false. `runs` has a run for each of [`Step::scenarios`].
    pub fn audit(&self, runs: &RunSet) -> Problems {
        let mut problems = Problems::default();
        require_claim(&mut problems, "checks", &self.checks, &runs.with_live_run_named(START_RUN));
        match &self.task {
            Task::Read => {}
            Task::Predict(prediction) => audit_prediction(&mut problems, prediction, runs),
            Task::Reach(goal) => audit_goal(&mut problems, goal, runs),
        }
        problems
    }
}

fn audit_prediction(problems: &mut Problems, prediction: &Prediction, runs: &RunSet) {
    let revealed_runs = runs.with_live_run_named(REVEAL_RUN);
    for (index, option) in prediction.options.iter().enumerate() {
        let path = format!("predict.options[{index}].claim");
        if index == prediction.correct_index {
            require_claim(problems, &path, &option.claim, &revealed_runs);
        } else if !option.claim.is_empty() && option.claim.is_true(&revealed_runs) {
            problems.add(&path, "holds, but the option is not marked correct");
        }
    }
}

fn audit_goal(problems: &mut Problems, goal: &Goal, runs: &RunSet) {
    if goal.is_met(&runs.with_live_run_named(START_RUN)) {
        problems.add("goal", "is met before the learner has done anything");
    }
    let solved_runs = runs.with_live_run_named(SOLUTION_RUN);
    for condition in &goal.conditions {
        require_claim(problems, "goal.solution", &condition.claim, &solved_runs);
    }
}

fn require_claim(problems: &mut Problems, path: &str, claim: &Claim, runs: &RunSet) {
    for comparison in claim.comparisons.iter().filter(|comparison| !comparison.is_true(runs)) {
        problems.add(path, &format!("does not meet {}", comparison.describe(runs)));
    }
}
