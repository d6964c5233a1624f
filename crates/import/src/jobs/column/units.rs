//! Assigns a unit to each column of times. A column whose unit cannot be inferred safely gets none.

use super::Role;
use super::candidate::Candidate;
use crate::jobs::cell::{SPREADSHEET_DATE_SERIALS, Unit};

pub fn assign_units(candidates: &mut [Candidate], is_export: bool, notes: &mut Vec<String>) {
    for candidate in candidates.iter_mut().filter(|candidate| candidate.column.role.is_time()) {
        let unit = candidate.choice.unit.or(candidate.header.unit).or_else(|| candidate.find_suffix_unit());
        candidate.column.unit = unit;
        candidate.column.has_explicit_unit = unit.is_some() || is_export;
    }
    let context = UnitContext::new(candidates, is_export);
    for candidate in candidates {
        let needs_unit = candidate.has_role(Role::Bursts) || candidate.column.role.is_time() && candidate.has_numbers();
        if needs_unit && candidate.column.unit.is_none() {
            candidate.column.unit = context.infer_unit(candidate, notes);
        }
    }
}

/// What the other columns show about a column that has no explicit unit.
struct UnitContext {
    is_export: bool,
    has_timestamps: bool,
    has_log_header: bool,
    /// Whether some durations carry units that differ from cell to cell, so that no unit applies to a plain number.
    has_mixed_units: bool,
    /// The first explicit unit of a column of instants.
    instant_unit: Option<Unit>,
    /// The explicit unit, other than seconds, that a textbook table's other columns take: `Burst (ms)` implies
    /// `Arrival (ms)`.
    inherited_unit: Option<Unit>,
}

impl UnitContext {
    fn new(candidates: &[Candidate], is_export: bool) -> Self {
        let select = |has_role: fn(Role) -> bool| candidates.iter().filter(move |other| has_role(other.column.role));
        let instant_unit = select(Role::is_instant).find_map(|candidate| candidate.column.unit);
        let any_unit = instant_unit.or_else(|| select(Role::is_time).find_map(|candidate| candidate.column.unit));
        Self {
            is_export,
            has_timestamps: !is_export && select(Role::is_instant).any(Candidate::has_timestamps),
            has_log_header: select(Role::is_time).any(|candidate| candidate.column.has_log_header),
            has_mixed_units: select(Role::is_time)
                .any(|candidate| candidate.column.unit.is_none() && candidate.has_cells_with_units()),
            instant_unit,
            inherited_unit: any_unit.filter(|&unit| unit != Unit::Seconds),
        }
    }

    fn infer_unit(&self, candidate: &Candidate, notes: &mut Vec<String>) -> Option<Unit> {
        let has_only_zeros = !candidate.has_lists() && candidate.iter_numbers().all(|number| number == 0.0);
        if !self.has_timestamps && has_only_zeros && candidate.column.role.is_instant() {
            return Some(self.inherited_unit.unwrap_or(Unit::Seconds));
        }
        if candidate.header.has_unknown_unit && candidate.find_epoch_unit().is_none() {
            return None;
        }
        let has_date_serials = self.instant_unit == Some(Unit::Days);
        if candidate.column.role.is_instant() {
            if self.has_timestamps {
                return candidate.find_epoch_unit();
            }
            if has_date_serials {
                return Some(Unit::Days);
            }
            if !self.is_export && candidate.iter_numbers().all(|number| SPREADSHEET_DATE_SERIALS.contains(&number)) {
                return None;
            }
            // In a log, the unit of a duration implies nothing about a column of instants.
            if self.has_log_header && self.instant_unit.is_none() && self.inherited_unit.is_some() {
                return None;
            }
        } else if self.has_timestamps || has_date_serials {
            return None;
        }
        let header = &candidate.column.header;
        if self.has_mixed_units {
            return None;
        } else if self.inherited_unit.is_some() {
            notes.push(format!("\"{header}\" has no unit, so it takes that of the other times."));
        } else if self.has_log_header {
            notes.push(format!("\"{header}\" has no unit, so it was read as seconds."));
        }
        Some(self.inherited_unit.unwrap_or(Unit::Seconds))
    }
}
