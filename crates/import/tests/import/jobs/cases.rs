//! Runs the acceptance cases in `cases/jobs.json`. Each names the `basis` of its expected values.

use super::*;
use serde::Deserialize;
use serde_json::Map;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    basis: String,
    text: String,
    #[serde(default)]
    options: Map<String, Value>,
    expect: Expectation,
}

/// The lists have one time in seconds for each job.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expectation {
    dues: Option<Vec<f64>>,
    starts: Option<Vec<f64>>,
    sizes: Option<Vec<f64>>,
    /// Fields of the scenario.
    #[serde(default)]
    scenario: Map<String, Value>,
    /// For an ambiguous input, a rejection is correct too if its message contains this text.
    or_problem: Option<String>,
}

#[test]
fn every_case_gives_its_expected_result() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../../cases/jobs.json")).unwrap();
    assert!(!cases.is_empty());
    cases.into_iter().for_each(check_case);
}

fn check_case(Case { name, basis, text, options, expect }: Case) {
    let label = format!("{name} ({basis})");
    let scenario = match (import_table(&text, options.into()).scenario, expect.or_problem) {
        (Ok(scenario), _) => validate_scenario(&scenario),
        (Err(problems), Some(text)) if problems.iter().any(|problem| problem.message.contains(&text)) => return,
        (Err(problems), _) => panic!("{label}: {problems:?}"),
    };
    let run = Scenario::from_json(&scenario).unwrap().run().unwrap();
    for (field, expected, actual) in [
        ("dues", expect.dues, run.jobs().map(|job| job.due).collect()),
        ("starts", expect.starts, get_start_times(&scenario)),
        ("sizes", expect.sizes, run.jobs().map(|job| job.size).collect()),
    ] {
        if let Some(expected) = expected {
            assert_eq!(actual, expected, "{label}: {field}");
        }
    }
    for (field, expected) in &expect.scenario {
        assert_eq!(&scenario[field], expected, "{label}: {field}");
    }
}
