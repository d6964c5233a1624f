//! The options of [`read_jobs`](super::read_jobs).

use super::{DateOrder, DecimalMark, Role, Unit};
use serde::{Deserialize, Serialize};

/// Overrides for what is otherwise detected from the table.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct JobsOptions {
    /// In the order of [`JobsImport::columns`](super::JobsImport::columns).
    pub columns: Vec<Option<ColumnChoice>>,
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
    /// The IANA zone of the timestamps that have no UTC offset.
    pub time_zone: Option<String>,
    /// Omits invalid rows and lists them in a note, instead of failing.
    pub skip_bad_rows: bool,
    pub workers: Option<u32>,
    pub mode: Mode,
    /// For [`Mode::Draw`]: the arriving work divided by the workers' time.
    pub load: Option<f64>,
    /// The scenario's title.
    pub title: Option<String>,
}

/// Overrides for one column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct ColumnChoice {
    pub role: Option<Role>,
    pub unit: Option<Unit>,
}

/// How the rows become a workload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// One job for each row, at its recorded arrival time.
    #[default]
    Replay,
    /// Poisson arrivals, with sizes sampled from the rows.
    Draw,
}
