//! Exercise codes, generated problems and the learner's answers.

use crate::support::solve_jobs;
use schedlab_engine::scenario::Order;
use schedlab_teaching::exercise::{DecisionAnswers, Exercise, ExerciseProblem, Feedback, TimeAnswers, Verdict};
use schedlab_teaching::solution::{Measure, Solution, TimeCell};
use serde_json::{Value, json};

#[test]
fn every_problem_has_questions_and_one_answer() {
    for order in Exercise::ORDERS {
        for job_count in Exercise::JOB_COUNTS {
            for seed in 0..8 {
                let exercise = Exercise { order, job_count, seed, ..Exercise::default() };
                assert_eq!(exercise.to_string().parse(), Ok(exercise));
                let ExerciseProblem { solution, questions, .. } = exercise.generate_problem();
                assert_eq!(solution.jobs.len(), job_count as usize);
                assert!(!questions.is_empty(), "{exercise}");
                assert!(solution.list_conventions(&solution.list_decisions()).is_empty(), "{exercise}");
                let other_order = if order == Order::Fifo { Order::Sjf } else { Order::Fifo };
                let other = Solution::new(&solution.run.scenario.with_order(other_order).unwrap()).unwrap();
                assert!(job_count == 3 || !solution.has_same_schedule(&other), "{exercise}");
            }
        }
    }
}

/// Published links depend on this snapshot, so it must never be regenerated.
#[test]
fn generated_problems_match_snapshot() {
    let mut text = String::new();
    for order in Exercise::ORDERS {
        for job_count in [3, 5, 8] {
            let exercise = Exercise { order, job_count, seed: 7, ..Exercise::default() };
            text += &format!("{exercise} {}\n", exercise.generate_problem().document);
        }
    }
    assert_eq!(text, include_str!("../snapshots/exercises.txt"));
}

#[test]
fn invalid_code_is_rejected_with_cause() {
    for (code, expected) in [
        ("", "order"),
        ("lottery", "order"),
        ("sjf 99", "3 to 8"),
        ("sjf 4 x", "seed"),
        ("sjf 4 1 quiz", "mode"),
        ("sjf 4 1 times extra", "\"extra\" is not expected after the mode"),
    ] {
        assert!(code.parse::<Exercise>().unwrap_err().contains(expected), "{code}");
    }
}

/// The only question is at time 3, between B and C.
fn create_sjf_problem() -> ExerciseProblem {
    ExerciseProblem::new(Value::Null, solve_jobs(json!({ "order": "sjf" }), &[(0, 3), (1, 5), (2, 2), (9, 1)]))
}

#[test]
fn each_choice_has_feedback() {
    let problem = create_sjf_problem();
    let choose_job = |job_index| {
        let mut answers = DecisionAnswers::default();
        answers.choose_job(&problem, job_index);
        let Feedback { verdict, text, .. } = answers.get_feedback(&problem).unwrap();
        format!("{verdict:?}: {text}")
    };
    assert_eq!(
        [0, 1, 2, 3].map(choose_job),
        [
            "Incorrect: A finished at 3.",
            "Incorrect: At 3, B needs 5 and C needs 2. C is the shortest.",
            "Correct: At 3, C is the shortest.",
            "Incorrect: D does not arrive until 9, so it cannot run at 3."
        ]
    );
}

#[test]
fn correct_choice_advances_and_mistakes_are_counted() {
    let problem = create_sjf_problem();
    let mut answers = DecisionAnswers::default();
    assert_eq!(answers.get_feedback(&problem), None);
    answers.choose_job(&problem, 0);
    answers.choose_job(&problem, 1);
    assert_eq!(answers.format_prompt(&problem), "Decision 1 of 1. Which job runs at time 3?");
    answers.choose_job(&problem, 2);
    answers.choose_job(&problem, 0);
    assert_eq!(answers.format_prompt(&problem), "Solved, with 2 slips.");
    assert_eq!(answers.get_feedback(&problem).unwrap().verdict, Verdict::Correct);
}

#[test]
fn stored_answers_that_do_not_fit_the_problem_have_no_feedback() {
    let stored = json!({ "correct_count": 0, "mistake_count": 1, "incorrect_job": 99 });
    let answers: DecisionAnswers = serde_json::from_value(stored).unwrap();
    assert_eq!(answers.get_feedback(&create_sjf_problem()), None);
}

fn submit_times(rows: [[&str; 4]; 3]) -> TimeAnswers {
    let mut answers = TimeAnswers::default();
    for (job_index, row) in rows.into_iter().enumerate() {
        for (measure, text) in Measure::ALL.into_iter().zip(row) {
            answers.set_text(TimeCell { job_index, measure }, text.into());
        }
    }
    answers.submit();
    answers
}

fn solve_three_jobs() -> Solution {
    solve_jobs(json!({ "order": "sjf" }), &[(0, 3), (1, 5), (2, 2)])
}

const CORRECT_TIMES: [[&str; 4]; 3] = [["3", "3", "0", "0"], ["10", "9", "4", "4"], [" 5.0", "3", "1", "1"]];

#[test]
fn first_incorrect_time_is_explained() {
    let check_times = |rows| {
        let Feedback { verdict, text, .. } = submit_times(rows).get_feedback(&solve_three_jobs()).unwrap();
        format!("{verdict:?}: {text}")
    };
    let [a, _, c] = CORRECT_TIMES;
    assert_eq!(check_times(CORRECT_TIMES), "Correct: The mean waiting time is 1.67.");
    assert_eq!(check_times([a, [""; 4], c]), "Incomplete: Nothing is wrong so far. Empty cells: 4.");
    assert_eq!(
        check_times([a, ["10", "9", "5", "x"], c]),
        "Incorrect: Waiting is turnaround − burst. For B that is 9 − 5 = 4, not 5."
    );
    assert_eq!(
        check_times([a, ["8", "7", "2", "2"], ["10", "8", "6", "6"]]),
        "Incorrect: These are the completions of another order: First come, first served (FCFS). \
         At 3: C is the shortest. C runs from 3 to 5, so it completes at 5, not 10."
    );
}

#[test]
fn editing_a_time_withdraws_the_feedback() {
    let solution = solve_three_jobs();
    let cell = TimeCell { job_index: 1, measure: Measure::Waiting };
    let mut answers = submit_times(CORRECT_TIMES);
    answers.set_text(cell, "5".into());
    assert_eq!(answers.get_feedback(&solution), None);
    answers.submit();
    assert_eq!(answers.get_feedback(&solution).unwrap().incorrect_cell, Some(cell));
}
