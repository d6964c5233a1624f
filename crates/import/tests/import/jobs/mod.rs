//! Tests of `read_jobs`.

mod ambiguity;
mod cases;
mod cells;
mod columns;
mod errors;
mod fuzz;
mod json_logs;
mod layout;
mod scenario;
mod slurm;
mod swf;
mod time_zones;

use crate::*;
use schedlab_import::{JobsImport, read_jobs};
use serde_json::json;

const SACCT: &str = include_str!("../../samples/sacct.txt");
const SACCT_PARSABLE: &str = include_str!("../../samples/sacct-parsable.txt");
const SWF: &str = include_str!("../../samples/workload.swf");
const JSON_RESPONSE: &str = include_str!("../../samples/response.json");
const JSON_LINES: &str = include_str!("../../samples/log.jsonl");
const PSQL: &str = include_str!("../../samples/psql.txt");

fn import_table(text: &str, options: Value) -> JobsImport {
    read_jobs(text, &parse_options(options))
}

#[track_caller]
fn import_scenario(text: &str, options: Value) -> Value {
    match import_table(text, options).scenario {
        Ok(scenario) => validate_scenario(&scenario),
        Err(problems) => panic!("{problems:?} in:\n{text}"),
    }
}

/// The jobs of the first source.
#[track_caller]
fn import_jobs(text: &str) -> Value {
    import_scenario(text, json!({}))["sources"][0]["jobs"].take()
}

#[track_caller]
fn assert_rejected(text: &str, path: &str, expected_text: &str) {
    assert_problem(&import_table(text, json!({})).scenario.expect_err(text), path, expected_text);
}

#[track_caller]
fn assert_note(scenario: &Value, expected_text: &str) {
    let notes = scenario["notes"].as_array().into_iter().flatten();
    assert!(notes.filter_map(Value::as_str).any(|note| note.contains(expected_text)), "{expected_text}: {scenario}");
}
