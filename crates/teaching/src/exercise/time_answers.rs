//! The learner's answers in `times` mode, and the explanation of the first incorrect cell.

use super::generator::{get_distractor_orders, solve_with_order};
use super::{Feedback, Verdict};
use crate::solution::{CpuState, Measure, Solution, TimeCell, format_time};
use schedlab_engine::text::{format_list, quote};
use schedlab_engine::time::{Time, parse_duration};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeAnswers {
    /// The text as typed, by job index and then by [`Measure`]. Missing rows are empty.
    rows: Vec<[String; 4]>,
    /// Whether the learner asked for a check after the last edit.
    is_submitted: bool,
}

impl TimeAnswers {
    pub fn get_text(&self, cell: TimeCell) -> &str {
        self.rows.get(cell.job_index).map_or("", |row| &row[cell.measure as usize])
    }

    /// Withdraws the feedback until the next [`Self::submit`].
    pub fn set_text(&mut self, cell: TimeCell, text: String) {
        if self.rows.len() <= cell.job_index {
            self.rows.resize_with(cell.job_index + 1, Default::default);
        }
        self.rows[cell.job_index][cell.measure as usize] = text;
        self.is_submitted = false;
    }

    pub fn submit(&mut self) {
        self.is_submitted = true;
    }

    /// Returns `None` unless the current answers are submitted.
    ///
    /// One scheduling mistake changes every later time, so the completions are checked first, from the earliest.
    pub fn get_feedback(&self, solution: &Solution) -> Option<Feedback> {
        if !self.is_submitted {
            return None;
        }
        let mut job_indexes = Vec::from_iter(0..solution.jobs.len());
        job_indexes.sort_by_cached_key(|&job_index| solution.jobs[job_index].completion);

        let mut empty_count = 0;
        for measure in Measure::ALL {
            for &job_index in &job_indexes {
                let cell = TimeCell { job_index, measure };
                if self.get_text(cell).trim().is_empty() {
                    empty_count += 1;
                } else if let Some(text) = self.explain_mistake(solution, cell) {
                    return Some(Feedback { verdict: Verdict::Incorrect, text, incorrect_cell: Some(cell) });
                }
            }
        }
        Some(if empty_count > 0 {
            Feedback::new(Verdict::Incomplete, format!("Nothing is wrong so far. Empty cells: {empty_count}."))
        } else {
            let mean = solution.format_mean(Measure::Waiting);
            Feedback::new(Verdict::Correct, format!("The mean waiting time is {mean}."))
        })
    }

    fn parse_time(&self, cell: TimeCell) -> Option<Time> {
        parse_duration(self.get_text(cell).trim()).ok()
    }

    /// Returns `None` if the cell is correct.
    fn explain_mistake(&self, solution: &Solution, cell: TimeCell) -> Option<String> {
        let Some(actual) = self.parse_time(cell) else {
            return Some(format!("{} is not a time. Write a number such as 12.", quote(self.get_text(cell).trim())));
        };
        let expected = solution.get_time(cell);
        if actual == expected {
            return None;
        }
        let mut text = String::new();
        if cell.measure == Measure::Completion
            && let Some(title) = self.find_confused_order(solution)
        {
            text = format!("These are the completions of another order: {title}. ");
        }
        text += &describe_derivation(solution, cell);
        Some(format!("{text} {}, not {}.", format_time(expected), format_time(actual)))
    }

    /// The title of the distractor order that gives all of the learner's completions.
    fn find_confused_order(&self, solution: &Solution) -> Option<&'static str> {
        let matches_answers = |other: &Solution| {
            other.jobs.iter().enumerate().all(|(job_index, job)| {
                self.parse_time(TimeCell { job_index, measure: Measure::Completion }) == Some(job.completion)
            })
        };
        (get_distractor_orders(solution.run.scenario.order).iter())
            .filter_map(|&order| solve_with_order(solution, order))
            .find(matches_answers)
            .map(|other| other.get_title())
    }
}

/// The derivation of the cell's value, up to the value itself.
fn describe_derivation(solution: &Solution, cell: TimeCell) -> String {
    let job = &solution.jobs[cell.job_index];
    let (formula, minuend, subtrahend) = match cell.measure {
        Measure::Completion => return describe_turns(solution, cell.job_index),
        Measure::Turnaround => ("completion − arrival", job.completion, job.arrival),
        Measure::Waiting => ("turnaround − burst", job.get_time(Measure::Turnaround), job.cpu_time + job.io_time),
        Measure::Response => ("first start − arrival", job.first_start, job.arrival),
    };
    let difference = format!("{} − {}", format_time(minuend), format_time(subtrahend));
    format!("{} is {formula}. For {} that is {difference} =", cell.measure.label(), job.name)
}

/// The reason for the job's last turn, and the intervals of all its turns.
fn describe_turns(solution: &Solution, job_index: usize) -> String {
    let turns = solution.segments.iter().filter(|segment| segment.state == CpuState::Running(job_index));
    let last_start = turns.clone().next_back().map_or(0, |turn| turn.start);
    let reason = (solution.list_decisions().iter())
        .rfind(|decision| decision.time <= last_start)
        .map_or(String::new(), |decision| format!("At {}: {} ", format_time(decision.time), decision.reason));
    let intervals: Vec<_> =
        turns.map(|turn| format!("from {} to {}", format_time(turn.start), format_time(turn.end))).collect();
    format!("{reason}{} runs {}, so it completes at", solution.jobs[job_index].name, format_list(&intervals))
}
