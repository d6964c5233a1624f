//! A `Document` with lists stored as text behaves like a plain `Value`.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use schedlab_engine::json::{self, ValueExt};
use schedlab_engine::scenario::edit::apply_setting;
use schedlab_engine::{Document, Scenario};
use serde_json::{Value, json};

/// Three sources: one with 301 jobs, one with no long list, and one with 600 samples.
fn create_scenario_text() -> String {
    let first_job = json!({"size": {"uniform": {"min": 100.0, "max": 100}}});
    let jobs: Vec<_> = [first_job].into_iter().chain((0..300).map(|at| json!({"at": at % 2, "size": 0}))).collect();
    let scenario = json!({"workers": 4, "sources": [
        {"name": "listed", "like": "cron", "jobs": jobs},
        {"name": "short", "jobs": [{"size": 1}]},
        {"name": "sampled", "trigger": {"every": 1}, "count": 2, "size": {"samples": vec![1.25; 600]}},
    ]});
    format!("{scenario:#}{}", " ".repeat(100_000))
}

fn generate_path(random: &mut Xoshiro256PlusPlus) -> String {
    let source_index = random.random_range(0..4);
    let item_index = [0, 0, 1, 150, 300, 999].choose(random).unwrap();
    let paths = [
        "workers".into(),
        format!("sources[{source_index}]"),
        format!("sources.{source_index}.name"),
        format!("sources[{source_index}].jobs"),
        format!("sources[{source_index}].jobs[{item_index}]"),
        format!("sources[{source_index}].jobs[{item_index}].size"),
        format!("sources[{source_index}].jobs[{item_index}].size.uniform.max"),
        format!("sources[{source_index}].size"),
        format!("sources[{source_index}].size.samples[{item_index}]"),
        format!("sources[{source_index}].size.samples.{}", ["field", "0"].choose(random).unwrap()),
        ["sources", "sources.field", "0"].choose(random).unwrap().to_string(),
    ];
    paths.choose(random).unwrap().clone()
}

#[test]
fn random_edits_match_a_plain_value() {
    let text = create_scenario_text();
    let (original_document, original_value) = (Document::parse(&text).unwrap(), json::parse(&text).unwrap());
    assert_eq!(original_document.abridged()["sources"][0]["jobs"].items().len(), 1);
    assert_eq!(original_document.abridged()["sources"][2]["size"]["samples"].items().len(), 1);
    for seed in 0..150 {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut document, mut value) = (original_document.clone(), original_value.clone());
        for _ in 0..4 {
            let (path, source_path) = (generate_path(random), generate_path(random));
            let copied = document.get_path(&source_path);
            assert_eq!(copied.as_ref().map(Document::to_value).as_ref(), value.get_path(&source_path));
            let expected_length = value.get_path(&path).and_then(Value::as_array).map(Vec::len);
            assert_eq!(document.get_list_length(&path), expected_length);
            match copied {
                _ if random.random_bool(0.4) => {
                    assert_eq!(document.remove_path(&path), value.remove_path(&path).map(Document::from));
                }
                Some(copied) if random.random_bool(0.6) => {
                    value.set_path(&path, copied.to_value());
                    document.set_path(&path, copied);
                }
                _ => {
                    value.set_path(&path, 0.0);
                    document.set_path(&path, json!(0.0));
                }
            }
            assert_eq!(document.to_string(), value.to_string(), "seed {seed}, path {path}");
            assert_eq!(document == original_document, value == original_value, "seed {seed}, path {path}");
        }
        assert_eq!(Document::from(value.clone()), document);
        assert_eq!(document.to_pretty_string(), json::to_pretty_string(&value));
        let summarize = |scenario: Scenario| scenario.summarize();
        assert_eq!(
            Scenario::from_document(&document).and_then(summarize),
            Scenario::from_json(&value).and_then(summarize)
        );
    }
}

#[test]
fn equality_ignores_field_order_inside_a_long_list() {
    let original = Document::parse(&create_scenario_text()).unwrap();
    assert_eq!(original.clone().with_path("sources[0].jobs[1]", json!({"size": 0, "at": 0})), original);
}

#[test]
fn a_setting_inside_a_long_list_keeps_its_siblings() {
    let original = Document::parse(&create_scenario_text()).unwrap();
    let edited = apply_setting(&original, "sources[0].jobs[0].size.uniform.max", json!(102));
    assert_eq!(edited.get_path("sources[0].jobs[0].size.uniform"), Some(json!({"min": 100, "max": 102}).into()));
    let summary = Scenario::from_document(&edited).unwrap().summarize().unwrap();
    assert_eq!(summary.jobs, 304);
    assert!((100.0..=102.0).contains(&summary.makespan.unwrap()));
}
