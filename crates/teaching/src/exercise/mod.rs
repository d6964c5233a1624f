//! Exercises: problems generated from a short code, and the learner's answers to them.
//!
//! ```
//! use schedlab_teaching::exercise::{DecisionAnswers, Exercise, Verdict};
//!
//! let problem = "sjf-5-7".parse::<Exercise>()?.generate_problem();
//! let mut answers = DecisionAnswers::default();
//! answers.choose_job(&problem, 1);
//! assert_eq!(answers.get_feedback(&problem).map(|feedback| feedback.verdict), Some(Verdict::Correct));
//! # Ok::<(), String>(())
//! ```

mod code;
mod decision_answers;
mod generator;
mod time_answers;

pub use code::{CodePart, Exercise, Mode};
pub use decision_answers::DecisionAnswers;
pub use generator::ExerciseProblem;
pub use time_answers::TimeAnswers;

use crate::solution::TimeCell;

/// The response to the learner's current answers. It is derived from them and never stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Feedback {
    pub verdict: Verdict,
    pub text: String,
    /// The cell that `text` is about, in `times` mode.
    pub incorrect_cell: Option<TimeCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Correct,
    /// No answer is incorrect, but some are missing.
    Incomplete,
    Incorrect,
}

impl Feedback {
    fn new(verdict: Verdict, text: String) -> Self {
        Self { verdict, text, incorrect_cell: None }
    }
}
