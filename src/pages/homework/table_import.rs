//! Reads a pasted table with the importers, which run in a worker.

use crate::browser::importers::{InspectedText, inspect_text};
use schedlab_engine::Problems;
use schedlab_import::{ImportSettings, Reader, Role};
use schedlab_teaching::homework::ImportedTable;
use serde_json::json;
use web_sys::AbortSignal;

pub async fn import_table(text: &str, signal: &AbortSignal) -> Result<ImportedTable, Problems> {
    let settings = ImportSettings { reader: Some(Reader::Jobs), ..ImportSettings::default() };
    let InspectedText { report, scenario } = inspect_text(&text.into(), &settings, signal).await?;
    let Some(scenario) = scenario else { return Err(Problems(report.problems)) };
    let burst_column = report.columns.iter().find(|column| matches!(column.role, Role::Size | Role::Bursts));
    // A unit serializes as its name.
    let unit = json!(burst_column.and_then(|column| column.unit));
    Ok(ImportedTable {
        document: scenario.decode()?.to_value(),
        unit: unit.as_str().map(String::from),
        notes: report.notes,
    })
}
