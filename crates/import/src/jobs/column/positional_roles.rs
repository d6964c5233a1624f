//! Assigns roles to the columns of a table that has no header, from their position and content. Where the
//! content allows another reading, the roles are marked as guessed.

use super::Role;
use super::candidate::Candidate;
use crate::jobs::cell::{Timestamp, is_value};

pub fn assign_roles(candidates: &mut [Candidate]) {
    let (mut value_columns, mut text_columns): (Vec<&mut Candidate>, Vec<&mut Candidate>) =
        candidates.iter_mut().partition(|candidate| has_mostly_values(candidate));

    // Row numbers are the names, unless a text column has names. Split at spaces, `Job 1` has a constant text column.
    if value_columns.len() > 2
        && text_columns.iter().all(|candidate| is_constant(candidate))
        && has_row_numbers(value_columns[0])
    {
        text_columns.insert(0, value_columns.remove(0));
    }
    if value_columns.iter().any(|candidate| candidate.starts_with_timestamp(Timestamp::is_time_only)) {
        for date in value_columns.extract_if(.., |candidate| candidate.starts_with_timestamp(Timestamp::is_date_only)) {
            date.column.role = Role::Date;
        }
    }

    let (timestamp_columns, number_columns): (Vec<&mut Candidate>, Vec<&mut Candidate>) =
        value_columns.into_iter().partition(|candidate| candidate.has_timestamps());
    let timestamp_roles: &[Role] = match timestamp_columns.len() {
        2 => &[Role::Start, Role::Finish],
        _ => &[Role::Arrival, Role::Start, Role::Finish],
    };
    let number_roles: &[Role] = match (timestamp_columns.len(), number_columns.len()) {
        (0, 1) | (1, _) => &[Role::Size],
        (0, _) => &[Role::Arrival, Role::Size, Role::Priority],
        _ => &[],
    };
    let is_certain = match (timestamp_columns.len(), &number_columns[..]) {
        (0, [arrivals, sizes]) => are_arrivals_and_sizes(arrivals, sizes, !text_columns.is_empty()),
        (0 | 1, [] | [_]) | (2 | 3, []) => true,
        _ => false,
    };
    assign_in_order(text_columns, &[Role::Name], false);
    assign_in_order(timestamp_columns, timestamp_roles, !is_certain);
    assign_in_order(number_columns, number_roles, !is_certain);
}

fn assign_in_order(candidates: Vec<&mut Candidate>, roles: &[Role], is_guessed: bool) {
    for (candidate, &role) in candidates.into_iter().zip(roles) {
        candidate.column.role = role;
        candidate.column.is_guessed = is_guessed;
    }
}

fn has_mostly_values(candidate: &Candidate) -> bool {
    let value_count = candidate.cells.iter().filter(|cell| is_value(cell)).count();
    candidate.has_lists() || 2 * value_count >= candidate.cells.len()
}

fn has_row_numbers(candidate: &Candidate) -> bool {
    candidate.iter_numbers().eq((1..=candidate.cells.len()).map(|row_number| row_number as f64))
}

fn is_constant(candidate: &Candidate) -> bool {
    candidate.cells.len() > 1 && candidate.cells.iter().all(|cell| *cell == candidate.cells[0])
}

/// Whether the numbers support reading two columns as the arrival and the size, and no other way.
fn are_arrivals_and_sizes(arrivals: &Candidate, sizes: &Candidate, has_names: bool) -> bool {
    let arrivals: Vec<f64> = arrivals.iter_numbers().collect();
    let sizes: Vec<f64> = sizes.iter_numbers().collect();
    let may_be_ids = !has_names && arrivals.len() > 2 && arrivals.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    // A size is rarely 0, and a list of jobs is usually in order of arrival.
    let has_arrival_pattern = arrivals.contains(&0.0) || has_names && arrivals.is_sorted() && !sizes.is_sorted();
    has_arrival_pattern && !may_be_ids && !sizes.contains(&0.0)
}
