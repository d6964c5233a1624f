//! A learner's progress, and the outcome of a step.

use crate::support::{create_sample_lesson, run_step};
use schedlab_teaching::lesson::{Lesson, Progress, RunSet, Step, StepOutcome};

fn parse_sample_step(step_index: usize) -> Step {
    Lesson::from_json(&create_sample_lesson()).unwrap().steps.remove(step_index)
}

#[test]
fn goal_has_an_outcome_only_while_the_live_run_meets_it() {
    let step = parse_sample_step(0);
    let runs = run_step(&step, None);
    assert_eq!(step.get_outcome(None, &runs.with_live_run_named("solution")), Some(StepOutcome::GoalReached));
    assert_eq!(step.get_outcome(None, &runs.with_live_run_named("start")), None);
    assert_eq!(step.get_outcome(None, &runs.with_live_run(None)), None);
}

#[test]
fn choice_determines_outcome_and_stage() {
    let step = parse_sample_step(1);
    let outcomes = [None, Some(0), Some(1)].map(|choice| step.get_outcome(choice, &RunSet::default()));
    assert_eq!(outcomes, [None, Some(StepOutcome::IncorrectPrediction), Some(StepOutcome::CorrectPrediction)]);
    assert_eq!(step.get_stage(None), &step.start);
    assert_eq!(step.get_stage(Some(0)).document.abridged()["order"], "ljf");
}

#[test]
fn first_choice_stays_until_the_step_restarts() {
    let mut progress = Progress::default();
    assert!(progress.choose_option(1, 0));
    assert!(!progress.choose_option(1, 1));
    progress.mark_done(1);

    let mut progress: Progress = serde_json::from_str(&serde_json::to_string(&progress).unwrap()).unwrap();
    assert_eq!([0, 1].map(|step_index| progress.get_choice(step_index)), [None, Some(0)]);
    progress.restart_step(1);
    assert_eq!((progress.get_choice(1), progress.is_done(1), progress.is_done(0)), (None, true, false));
}
