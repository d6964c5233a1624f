//! Assigns roles to the columns of a table that has a header.

use super::Role;
use super::candidate::Candidate;
use super::header::{Header, RoleMatch};
use crate::jobs::cell::{Timestamp, Unit, is_value};
use crate::jobs::table::{Origin, Separator, Table};

pub fn assign_roles(candidates: &mut [Candidate], table: &Table) {
    for candidate in candidates.iter_mut() {
        apply_conventions(&mut candidate.header, table.origin);
    }
    assign_date_columns(candidates);
    resolve_unit_only_headers(candidates);
    assign_best_matches(candidates);
    assign_time_column_as_size(candidates);
    assign_burst_columns(candidates);
    if !table.is_export() {
        ignore_uncertain_sizes(candidates);
    }
    if table.separator == Some(Separator::Whitespace) {
        mark_split_headers(candidates);
    }
}

/// Applies what a header means in the output of one particular program.
fn apply_conventions(header: &mut Header, origin: Origin) {
    match (origin, header.key.as_str()) {
        (Origin::Export, "due") => header.role_match = Some(RoleMatch { role: Role::Arrival, rank: 0 }),
        (Origin::Slurm, "partition") => header.role_match = Some(RoleMatch { role: Role::Source, rank: 0 }),
        (Origin::Slurm, "elapsedraw") => header.unit = Some(Unit::Seconds),
        // `CPUTime` and `TotalCPU` are summed over a job's processors.
        (Origin::Slurm, "cpu" | "cputime") => header.role_match = None,
        _ => {}
    }
}

/// Split at spaces, `Burst Time` may be one header above names with a space, such as `P 1`, or two headers.
fn mark_split_headers(candidates: &mut [Candidate]) {
    let has_split_header = candidates.windows(2).any(|pair| {
        pair[0].header.role().is_some_and(Role::is_time) && pair[1].column.header.eq_ignore_ascii_case("time")
    });
    for candidate in candidates {
        candidate.column.is_guessed = has_split_header && candidate.column.role.is_time();
    }
}

/// Beside a column of times of day, any column of dates supplies their date, whatever its header.
fn assign_date_columns(candidates: &mut [Candidate]) {
    let has_times_of_day = candidates.iter().any(|candidate| {
        candidate.header.role().is_some_and(Role::is_instant)
            && candidate.starts_with_timestamp(Timestamp::is_time_only)
    });
    for candidate in candidates {
        if has_times_of_day && candidate.starts_with_timestamp(Timestamp::is_date_only) {
            candidate.column.role = Role::Date;
            candidate.header.role_match = None;
        }
    }
}

/// `Time (ms)` is the size, unless another column names the size or its numbers are Unix times.
fn resolve_unit_only_headers(candidates: &mut [Candidate]) {
    let size_count = candidates.iter().filter(|candidate| candidate.header.role() == Some(Role::Size)).count();
    for candidate in candidates {
        let is_unit_only = candidate.header.role_match == Some(RoleMatch::UNIT_ONLY);
        if is_unit_only && (size_count > 1 || candidate.find_epoch_unit().is_some()) {
            candidate.header.role_match = Some(RoleMatch { role: Role::Arrival, ..RoleMatch::UNIT_ONLY });
        }
    }
}

/// Gives each role to the column with the lowest rank, and then the leftmost, among those whose cells suit it.
fn assign_best_matches(candidates: &mut [Candidate]) {
    let has_timestamps = candidates.iter().any(|candidate| {
        matches!(candidate.header.role(), Some(Role::Arrival | Role::Start)) && candidate.has_timestamps()
    });
    let mut matches: Vec<(RoleMatch, usize)> = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        if let Some(role_match) = candidate.header.role_match
            && cells_suit_role(candidate, role_match.role)
            && !is_counter(candidate, role_match.role, has_timestamps)
        {
            matches.push((role_match, index));
        }
    }
    matches.sort_by_key(|&(role_match, index)| (role_match.role, role_match.rank, index));
    matches.dedup_by_key(|(role_match, _)| role_match.role);
    for (role_match, index) in matches {
        candidates[index].column.role = role_match.role;
    }
}

/// Whether a column such as `processed` or `done` holds a count or a flag, and not the instant that its header names.
fn is_counter(candidate: &Candidate, role: Role, table_has_timestamps: bool) -> bool {
    let is_flag = candidate.cells.len() > 1 && candidate.cells.iter().all(|cell| matches!(*cell, "0" | "1"));
    let is_plain_number = candidate.iter_numbers().count() == candidate.cells.len() && !candidate.has_timestamps();
    matches!(role, Role::Start | Role::Finish) && table_has_timestamps && is_plain_number
        || role == Role::Finish && is_flag
}

fn cells_suit_role(candidate: &Candidate, role: Role) -> bool {
    match role {
        Role::Priority | Role::Tickets => candidate.has_numbers(),
        Role::Size if candidate.starts_with_timestamp(Timestamp::has_date) => false,
        Role::Size => candidate.has_lists() || candidate.cells.iter().any(|cell| is_value(cell)),
        // A log's `queued` may be a boolean, and a textbook leaves `Finish` blank for the student.
        _ if role.is_time() => candidate.cells.iter().any(|cell| cell.contains(char::is_numeric)),
        _ => !candidate.cells.is_empty(),
    }
}

/// In a textbook table with no other source of sizes, `Time` is the burst time.
fn assign_time_column_as_size(candidates: &mut [Candidate]) {
    if candidates.iter().any(|candidate| matches!(candidate.column.role, Role::Size | Role::Bursts | Role::Finish)) {
        return;
    }
    let time_column = candidates
        .iter_mut()
        .find(|candidate| candidate.column.header.eq_ignore_ascii_case("time") && !candidate.has_timestamps());
    if let Some(candidate) = time_column {
        candidate.column.role = Role::Size;
    }
}

/// Three or more columns that alternate between CPU and I/O are one list of bursts.
fn assign_burst_columns(candidates: &mut [Candidate]) {
    let bursts: Vec<&mut Candidate> = candidates
        .iter_mut()
        .filter(|candidate| candidate.header.is_io_burst() || candidate.header.role() == Some(Role::Size))
        .collect();
    let alternates = bursts.iter().enumerate().all(|(index, burst)| burst.header.is_io_burst() == (index % 2 == 1));
    if bursts.len() >= 3 && alternates {
        for burst in bursts {
            burst.column.role = Role::Bursts;
        }
    }
}

/// In a log, start and finish timestamps take precedence over a `size` or `duration` with no unit, which could count
/// anything, and over CPU time, which is not the time that a job held its worker.
fn ignore_uncertain_sizes(candidates: &mut [Candidate]) {
    let has_timestamps =
        |role| candidates.iter().any(|candidate| candidate.has_role(role) && candidate.has_timestamps());
    if !has_timestamps(Role::Start) || !has_timestamps(Role::Finish) {
        return;
    }
    for candidate in candidates {
        let has_unit = candidate.header.unit.is_some() || candidate.choice.unit.is_some();
        let is_uncertain = !has_unit && candidate.has_numbers() || matches!(&*candidate.header.key, "cpu" | "cputime");
        if candidate.has_role(Role::Size) && is_uncertain {
            candidate.column.role = Role::Ignore;
        }
    }
}
