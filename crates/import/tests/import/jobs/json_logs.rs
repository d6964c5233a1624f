//! JSON and JSON Lines.

use super::*;

#[test]
fn a_response_gives_its_list_of_jobs_and_not_their_steps() {
    let scenario = import_scenario(JSON_RESPONSE, json!({}));
    let jobs = json!([{"name": "unit tests", "at": 0, "size": 10}, {"name": "build \"docs\"", "at": 5, "size": 30.5}]);
    assert_eq!((&scenario["sources"][0]["jobs"], &scenario["workers"]), (&jobs, &json!(2)));
    assert_note(&scenario, "from the list \"jobs\"");
    assert_note(&scenario, "runner.created_at");
}

#[test]
fn json_lines_may_differ_in_their_fields() {
    let jobs = json!([
        {"name": "send email", "at": 0, "size": 0.25},
        {"name": "resize image", "at": 5, "size": 0.001234},
        {"name": "build report", "at": 610, "size": 30.5},
    ]);
    assert_eq!(import_jobs(JSON_LINES), jobs);
}

#[test]
fn every_structure_gives_the_same_jobs() {
    let (first, second) = (r#"{"name": "a", "burst": 5}"#, r#"{"name": "b", "burst": [1, 2, 3]}"#);
    for text in [
        format!("[{first}, {second}]"),
        format!("[{first}][{second}]"),
        format!("```json\n// Exported jobs\n{first}\n{second}\n```"),
        format!(r#"{{"runs": [{first}]}} {{"runs": [{second}]}}"#),
        format!(r#"{{"duration": 60, "warnings": [{{}}], "processes": [{first}, {second}]}}"#),
        format!(r#"{{"job": {first}}} {{"job": {second}}}"#),
    ] {
        let jobs = json!([{"name": "a", "at": 0, "size": 5}, {"name": "b", "at": 0, "bursts": [1, 2, 3]}]);
        assert_eq!(import_jobs(&text), jobs, "{text}");
    }
}

#[test]
fn a_problem_names_the_line_of_its_record() {
    assert_rejected("[\n{\"burst\": 1},\n\n{\"burst\":\n-1}]", "line 4", "\"-1\" in \"burst\" is negative");
    assert_rejected("{\"burst\": 1}\n{\"burst\": 2,}", "line 2", "not valid JSON");
    assert_rejected("{\"burst\": 1}\n{\"burst\": 2, \"burst\": 3}", "line 2", "\"burst\" twice");
    assert_rejected("[{\"burst\": 1},\n7]", "line 2", "must be an object, not 7");
    assert_rejected("{\"burst\": 1}\n{\"burst\": null}\n{}", "line 2", "\"burst\" is empty");
    assert_rejected("{\"burst\": 1}\n{\"burst\": null}\n{}", "line 3", "\"burst\" is empty");
}

#[test]
fn json_that_is_not_one_list_of_jobs_is_rejected() {
    assert_rejected(r#"{"version": 1, "sources": [{"name": "web", "size": 5}]}"#, "", "This is a scenario");
    assert_rejected(r#"{"done": [{"size": 1}], "failed": [{"size": 2}]}"#, "", "\"done\" or \"failed\"");
    let records: String = (0..1_001).map(|index| format!("{{\"field{index}\": 1}}\n")).collect();
    assert_rejected(&records, "line 1001", "1,000 distinct fields");
}
