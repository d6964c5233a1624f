//! A learner's progress through a lesson, and what a step shows as a result.

use super::{RunSet, Stage, Step, Task, Text};
use schedlab_engine::vec_map::VecMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The indexes of the steps that have been complete at some time, in ascending order.
    done_steps: Vec<usize>,
    /// The index of the chosen option, by the index of each answered prediction's step.
    choices: VecMap<usize, usize>,
}

/// The result of a step's task. It is derived from the current choice and runs, and never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepOutcome {
    CorrectPrediction,
    IncorrectPrediction,
    GoalReached,
}

impl Progress {
    pub fn is_done(&self, step_index: usize) -> bool {
        self.done_steps.contains(&step_index)
    }

    pub fn mark_done(&mut self, step_index: usize) {
        if !self.is_done(step_index) {
            self.done_steps.insert(self.done_steps.partition_point(|&other| other < step_index), step_index);
        }
    }

    pub fn get_choice(&self, step_index: usize) -> Option<usize> {
        self.choices.get(&step_index).copied()
    }

    /// Records the choice and returns true, unless the step's prediction is already answered.
    pub fn choose_option(&mut self, step_index: usize, option_index: usize) -> bool {
        let is_first_choice = self.get_choice(step_index).is_none();
        if is_first_choice {
            self.choices.insert(step_index, option_index);
        }
        is_first_choice
    }

    /// Clears the step's choice. The step stays done.
    pub fn restart_step(&mut self, step_index: usize) {
        self.choices.remove(&step_index);
    }
}

impl Step {
    /// What the figure opens with, given the learner's `choice`.
    pub fn get_stage(&self, choice: Option<usize>) -> &Stage {
        match (&self.task, choice) {
            (Task::Predict(prediction), Some(_)) => &prediction.reveal,
            _ => &self.start,
        }
    }

    /// A goal has an outcome only while all of its conditions are true.
    pub fn get_outcome(&self, choice: Option<usize>, runs: &RunSet) -> Option<StepOutcome> {
        match &self.task {
            Task::Read => None,
            Task::Predict(prediction) if choice? == prediction.correct_index => Some(StepOutcome::CorrectPrediction),
            Task::Predict(_) => Some(StepOutcome::IncorrectPrediction),
            Task::Reach(goal) => goal.is_met(runs).then_some(StepOutcome::GoalReached),
        }
    }

    /// The text that accompanies the outcome.
    pub fn get_explanation(&self) -> Option<&Text> {
        match &self.task {
            Task::Read => None,
            Task::Predict(prediction) => Some(&prediction.explanation),
            Task::Reach(goal) => Some(&goal.explanation),
        }
    }
}

impl StepOutcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::CorrectPrediction => "You were right.",
            Self::IncorrectPrediction => "Not this time.",
            Self::GoalReached => "Goal reached.",
        }
    }
}
