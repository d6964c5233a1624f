//! The conventions of the kernel's exports: data crosses as JSON text, and an error is thrown as the JSON text of
//! `[{path, message}]`.

use schedlab_engine::calendar::{Zone, ZoneRules};
use schedlab_engine::json::ValueExt;
use schedlab_engine::scenario::ZoneReference;
use schedlab_engine::{Problems, Scenario, json};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::JsValue;

pub enum ExportError {
    InvalidInput(Problems),
    /// The caller must load these zones, and call again with the JSON text of `{name: rules}` as the last argument.
    MissingZones(Vec<ZoneReference>),
}

impl From<Problems> for ExportError {
    fn from(problems: Problems) -> Self {
        Self::InvalidInput(problems)
    }
}

impl From<ExportError> for JsValue {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::InvalidInput(problems) => to_json_text(&problems).into(),
            ExportError::MissingZones(zones) => {
                let to_problem = |ZoneReference { name, path }| json!({"path": path, "message": "its rules are not loaded", "zone": name});
                to_json_text(&zones.into_iter().map(to_problem).collect::<Vec<_>>()).into()
            }
        }
    }
}

pub(super) fn to_json_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the exported types have only string keys")
}

/// Reads the rules that the `zones` program returned, and checks that they include each of the scenario's zones.
pub(super) fn resolve_zones(scenario: &Scenario, zone_rules: Option<&str>) -> Result<ZoneRules, ExportError> {
    let mut rules = ZoneRules::default();
    for (name, zone) in json::parse(zone_rules.unwrap_or("{}"))?.fields() {
        rules.insert(name, Zone::from_json(zone));
    }
    let missing_zones = scenario.list_missing_zones(&rules);
    if missing_zones.is_empty() { Ok(rules) } else { Err(ExportError::MissingZones(missing_zones)) }
}
