//! Runs the acceptance cases in `cases/schedule.json`. Each names the `basis` of its expected values.

use super::*;
use schedlab_engine::json::ValueExt;

#[test]
fn every_case_gives_its_expected_result() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../cases/schedule.json")).unwrap();
    for case in &cases {
        let (name, expect) = (&case["name"], &case["expect"]);
        let options = parse_options(Value::Object(case["options"].fields().clone()));
        match (read_schedule(case["text"].as_str().unwrap(), &options), expect["problem"].as_str()) {
            (Ok(import), None) => {
                let mut scenario: Value = serde_json::from_str(&import.scenario).unwrap();
                scenario.as_object_mut().unwrap().extend(case["override"].fields().clone());
                assert_run(&scenario, expect, name);
            }
            (Err(problems), Some(path)) => {
                let expected_text = expect["mentions"][0].as_str().unwrap_or_default();
                assert!(
                    problems[0].path.contains(path) && problems[0].message.contains(expected_text),
                    "{name}: {problems:?}"
                );
            }
            (result, _) => panic!("{name}: {result:?}"),
        }
    }
}

fn assert_run(scenario: &Value, expect: &Value, name: &Value) {
    let run = Scenario::from_json(scenario).unwrap().run().unwrap();
    let summary = run.summary.to_json();
    for (path, expected) in expect["summary"].fields() {
        let actual = summary.get_f64(path).unwrap();
        let [low, high] = [0, 1].map(|index| expected.get(index).unwrap_or(expected).as_f64().unwrap());
        assert!((low..=high).contains(&actual), "{name}: {path} is {actual}, expected {expected}");
    }
    let unit = expect["unit"].as_f64().unwrap_or(1.0);
    let (starts, dues): (Vec<f64>, Vec<f64>) =
        run.jobs().filter_map(|job| Some((job.start? / unit, job.due / unit))).unzip();
    for (field, actual) in [("starts", starts), ("dues", dues)] {
        if let Some(expected) = expect.get(field) {
            assert_eq!(actual, parse_options::<Vec<f64>>(expected.clone()), "{name}: {field}");
        }
    }
    if let Some(expected_text) = expect["note"].as_str() {
        assert!(run.scenario.get_notes().iter().any(|note| note.contains(expected_text)), "{name}");
    }
}
