//! Gives each column a role and a unit, from its header, its first cells and the user's choice.

mod candidate;
mod header;
mod header_roles;
mod positional_roles;
mod units;
mod validation;

pub use header::{Header, continues_header};
pub use validation::validate_columns;

use super::table::Table;
use super::{ColumnChoice, Unit};
use candidate::Candidate;
use serde::{Deserialize, Serialize};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Name,
    Source,
    /// The date of the times of day to its right.
    Date,
    Arrival,
    Start,
    Finish,
    Size,
    /// Alternating CPU and I/O times, as a list in one column or spread over several.
    Bursts,
    Priority,
    /// An instant on the same clock as the arrival.
    Deadline,
    /// A duration from the arrival.
    RelativeDeadline,
    Tickets,
    Ignore,
}

impl Role {
    /// Whether the column holds instants or durations, and so can have a [`Unit`].
    pub fn is_time(self) -> bool {
        self.is_instant() || matches!(self, Role::Size | Role::Bursts | Role::RelativeDeadline)
    }

    pub(super) fn is_instant(self) -> bool {
        matches!(self, Role::Date | Role::Arrival | Role::Start | Role::Finish | Role::Deadline)
    }

    /// Whether at most one column may have this role.
    fn is_unique(self) -> bool {
        !matches!(self, Role::Ignore | Role::Bursts | Role::Date)
    }
}

/// How one column was read.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Column {
    /// `Column 2` and so on if the table has no header.
    pub header: String,
    pub role: Role,
    /// The unit of plain numbers. `None` for timestamps, for a role that is not a time, and if it is unknown.
    pub unit: Option<Unit>,
    /// The first few non-blank cells.
    pub samples: Vec<String>,
    /// Whether the table leaves the role open. The import fails until the options give this column a role.
    pub is_guessed: bool,
    /// The index of the column's cell in a row.
    #[serde(skip)]
    pub(super) index: usize,
    /// Whether the column is ignored if it is invalid, because the user did not choose it and no job depends on it.
    #[serde(skip)]
    pub(super) is_optional: bool,
    /// Whether `unit` came from the file or the user, rather than from a guess.
    #[serde(skip)]
    pub(super) has_explicit_unit: bool,
    /// See [`Header::is_log_arrival`].
    #[serde(skip)]
    pub(super) has_log_header: bool,
}

impl Column {
    pub(super) fn holds_timestamps(&self) -> bool {
        self.role.is_instant() && self.unit.is_none()
    }

    pub(super) fn holds_numbers(&self) -> bool {
        self.role.is_time() && !self.holds_timestamps() || matches!(self.role, Role::Priority | Role::Tickets)
    }
}

pub(super) fn has_role(columns: &[Column], role: Role) -> bool {
    columns.iter().any(|column| column.role == role)
}

pub(super) fn detect_columns(table: &Table, choices: &[Option<ColumnChoice>], notes: &mut Vec<String>) -> Vec<Column> {
    let mut candidates = Candidate::collect_all(table, choices);
    if table.headers.is_empty() {
        positional_roles::assign_roles(&mut candidates);
        if candidates.iter().all(|candidate| candidate.choice.role.is_none() && !candidate.column.is_guessed) {
            notes.push("The table has no header, so its columns were taken in their usual order. Check them.".into());
        }
    } else {
        header_roles::assign_roles(&mut candidates, table);
    }
    for candidate in &mut candidates {
        if candidate.has_role(Role::Size) && candidate.has_lists() {
            candidate.column.role = Role::Bursts;
        }
    }
    apply_role_choices(&mut candidates);
    mark_optional_columns(&mut candidates, table);
    units::assign_units(&mut candidates, table.is_export(), notes);

    let unused = candidates.iter().filter(|candidate| candidate.has_role(Role::Ignore) && !candidate.cells.is_empty());
    let unused_headers: Vec<&str> = unused.map(|candidate| candidate.column.header.as_str()).collect();
    if !unused_headers.is_empty() {
        notes.push(format!("Columns not used: {}.", unused_headers.join(", ")));
    }
    candidates.into_iter().map(|candidate| candidate.column).collect()
}

/// A chosen role overrides the detected one, and takes a unique role away from the column that was detected to have it.
fn apply_role_choices(candidates: &mut [Candidate]) {
    let chosen_roles: Vec<Role> = candidates.iter().filter_map(|candidate| candidate.choice.role).collect();
    for Candidate { column, choice, .. } in candidates {
        if let Some(role) = choice.role {
            column.role = role;
        } else if column.role.is_unique() && chosen_roles.contains(&column.role) {
            column.role = Role::Ignore;
        }
        column.is_guessed &= choice.role.is_none() && column.role != Role::Ignore;
    }
}

/// A log replays without its priorities and deadlines, whereas an exercise depends on them.
fn mark_optional_columns(candidates: &mut [Candidate], table: &Table) {
    let is_log = table.is_log_format()
        || candidates.iter().any(|candidate| {
            candidate.column.role.is_instant() && (candidate.column.has_log_header || candidate.has_timestamps())
        });
    for Candidate { column, choice, .. } in candidates {
        column.is_optional = choice.role.is_none()
            && match column.role {
                Role::Source => true,
                Role::Priority | Role::Tickets | Role::Deadline | Role::RelativeDeadline => is_log,
                _ => false,
            };
    }
}
