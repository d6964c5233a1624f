//! The learner's answers in `decisions` mode, and the explanation of an incorrect choice.

use super::{ExerciseProblem, Feedback, Verdict};
use crate::solution::{Decision, Solution, format_time};
use schedlab_engine::explain::decision::format_rank_predicate;
use schedlab_engine::time::Time;
use schedlab_engine::trace::Phase;
use serde::{Deserialize, Serialize};

/// Every method takes the same problem. Stored values that do not fit it are ignored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DecisionAnswers {
    /// Also the index of the current question.
    correct_count: usize,
    mistake_count: usize,
    /// The index of the job that was last chosen for the current question, which was incorrect.
    incorrect_job: Option<usize>,
}

impl DecisionAnswers {
    /// Returns `None` once every question is answered.
    pub fn get_question<'a>(&self, problem: &'a ExerciseProblem) -> Option<&'a Decision> {
        problem.questions.get(self.correct_count)
    }

    /// Answers the current question, if there is one.
    pub fn choose_job(&mut self, problem: &ExerciseProblem, job_index: usize) {
        let Some(question) = self.get_question(problem) else { return };
        if job_index == question.chosen_job {
            self.correct_count += 1;
            self.incorrect_job = None;
        } else {
            self.mistake_count = self.mistake_count.saturating_add(1);
            self.incorrect_job = Some(job_index);
        }
    }

    /// The current question, or else the final score.
    pub fn format_prompt(&self, problem: &ExerciseProblem) -> String {
        match (self.get_question(problem), self.mistake_count) {
            (Some(question), _) => format!(
                "Decision {} of {}. Which job runs at time {}?",
                self.correct_count + 1,
                problem.questions.len(),
                format_time(question.time)
            ),
            (None, 0) => "Solved, without a slip.".into(),
            (None, 1) => "Solved, with one slip.".into(),
            (None, mistake_count) => format!("Solved, with {mistake_count} slips."),
        }
    }

    /// The feedback on the last choice.
    pub fn get_feedback(&self, problem: &ExerciseProblem) -> Option<Feedback> {
        if let Some(job_index) = self.incorrect_job.filter(|&job_index| job_index < problem.solution.jobs.len()) {
            let text = explain_incorrect_choice(&problem.solution, self.get_question(problem)?, job_index);
            return Some(Feedback::new(Verdict::Incorrect, text));
        }
        let question = problem.questions.get(self.correct_count.checked_sub(1)?)?;
        Some(Feedback::new(Verdict::Correct, format!("At {}, {}", format_time(question.time), question.reason)))
    }
}

fn explain_incorrect_choice(solution: &Solution, question: &Decision, job_index: usize) -> String {
    let job = &solution.jobs[job_index];
    let name = &job.name;
    let time = question.time;
    let time_text = format_time(time);
    if job.arrival > time {
        return format!("{name} does not arrive until {}, so it cannot run at {time_text}.", format_time(job.arrival));
    }
    if job.completion <= time {
        return format!("{name} finished at {}.", format_time(job.completion));
    }
    if job.is_in_phase(Phase::Io, time) {
        return format!("{name} is doing I/O at {time_text}, so it is not ready.");
    }
    let mut comparison = format!(
        "{} and {}",
        describe_rank(solution, job_index, time),
        describe_rank(solution, question.chosen_job, time)
    );
    let level = solution.get_level(job_index, time);
    if level.is_some() && level == solution.get_level(question.chosen_job, time) {
        comparison += &format!(", but {name} is further back in its line");
    }
    format!("At {time_text}, {comparison}. {}", question.reason)
}

/// `B needs 5`, or under an order without ranks, `B joined the queue at 2`.
fn describe_rank(solution: &Solution, job_index: usize, time: Time) -> String {
    let job = &solution.jobs[job_index];
    if let Some(predicate) = format_rank_predicate(&solution.run, job.id, time, format_time) {
        return format!("{} {predicate}", job.name);
    }
    // The chosen job's wait ends at `time`.
    let mut spans = [time, time - 1].into_iter().filter_map(|time| job.find_span(time));
    let ready_time = spans.find(|span| span.phase == Phase::Ready).map_or(time, |span| span.start);
    format!("{} joined the queue at {}", job.name, format_time(ready_time))
}
