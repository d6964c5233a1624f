//! Why a table could not be converted with its current columns.

use super::Column;
use schedlab_engine::Problem;

pub enum Failure {
    /// The user must correct the text or set an option.
    Problems(Vec<Problem>),
    /// An optional column is invalid, so the table can be converted without it. See [`Column::is_optional`].
    OptionalColumn { column_index: usize, problem: Problem },
}

impl Failure {
    pub fn in_column(column: &Column, problem: Problem) -> Self {
        if column.is_optional {
            Failure::OptionalColumn { column_index: column.index, problem }
        } else {
            problem.into()
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Failure::Problems(vec![problem])
    }
}
