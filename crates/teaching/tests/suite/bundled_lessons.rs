//! Verifies the claims of the site's lessons and gallery, and of the example in `docs/lessons.md`.

use crate::support::{audit_step, list_texts, read_file, resolve_file, run_step};
use schedlab_engine::json::{self, ValueExt};
use schedlab_player::{Control, ControlKind};
use schedlab_teaching::gallery::{Entry, parse_index};
use schedlab_teaching::lesson::{Lesson, RunSet, SettingChange, Step, Task};
use serde_json::{Value, json};
use std::fs;

struct NamedStep {
    /// For assertion messages.
    name: String,
    step: Step,
}

fn load_entries(directory: &str) -> Vec<Entry> {
    let groups = parse_index(&read_file(&format!("www/{directory}/index.json"))).unwrap();
    groups.into_iter().flat_map(|group| group.entries).collect()
}

fn load_lesson_steps() -> Vec<NamedStep> {
    let mut steps = Vec::new();
    for Entry { id, title, .. } in load_entries("lessons") {
        let lesson = Lesson::parse(&read_file(&format!("www/lessons/{id}.json")));
        let lesson = lesson.unwrap_or_else(|problems| panic!("{id}: {problems}"));
        assert_eq!(lesson.title, title);
        assert!(!lesson.credit.is_empty(), "{id} has no credit");
        steps.extend((1..).zip(lesson.steps).map(|(number, step)| NamedStep { name: format!("{id} {number}"), step }));
    }
    steps
}

/// A gallery entry is a step whose scenario is in a separate file.
fn load_gallery_steps() -> Vec<NamedStep> {
    let convert_entry = |entry: &Value| {
        let id = entry.get_str("id").unwrap();
        let mut step = entry.clone();
        step["scenario"] = json::parse(&read_file(&format!("www/scenarios/{id}.json"))).unwrap();
        step.remove_path("id");
        step.remove_path("credit");
        let lesson = Lesson::from_json(&json!({ "title": id, "steps": step }));
        NamedStep {
            name: id.into(),
            step: lesson.unwrap_or_else(|problems| panic!("{id}: {problems}")).steps.remove(0),
        }
    };
    let index = json::parse(&read_file("www/scenarios/index.json")).unwrap();
    index["groups"].items().iter().flat_map(|group| group["entries"].items()).map(convert_entry).collect()
}

fn load_all_steps() -> impl Iterator<Item = NamedStep> {
    load_lesson_steps().into_iter().chain(load_gallery_steps())
}

#[test]
fn indexes_list_every_file() {
    for directory in ["lessons", "scenarios"] {
        let listed_files: Vec<_> = load_entries(directory).into_iter().map(|entry| entry.id + ".json").collect();
        for file in fs::read_dir(resolve_file(&format!("www/{directory}"))).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            assert!(name == "index.json" || listed_files.contains(&name), "{directory}/{name} is not in the index");
        }
    }
}

#[test]
fn every_claim_is_true() {
    let mut failures = Vec::new();
    for NamedStep { name, step } in load_all_steps() {
        failures.extend(audit_step(&step, None).0.iter().map(|problem| format!("{name}: {problem}")));
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn claims_are_true_for_most_other_seeds() {
    let mut failures = Vec::new();
    for NamedStep { name, step } in load_all_steps() {
        let problems: Vec<_> = (101..=107).filter_map(|seed| audit_step(&step, Some(seed)).0.pop()).collect();
        if problems.len() > 2 {
            failures.push(format!("{name} fails with {} of 7 other seeds: {}", problems.len(), problems[0]));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn every_step_has_a_task_with_claims() {
    for NamedStep { name, step } in load_lesson_steps() {
        match &step.task {
            Task::Read => panic!("{name} has no task"),
            Task::Predict(prediction) => {
                assert!(prediction.options.iter().all(|option| !option.claim.is_empty()), "{name}");
            }
            Task::Reach(goal) => assert!(!goal.hint.is_empty() && !goal.explanation.is_empty(), "{name}"),
        }
    }
    for NamedStep { name, step } in load_gallery_steps() {
        assert!(!step.checks.is_empty(), "{name}");
    }
}

/// A step's text stays on screen when its reveal changes the figure.
#[test]
fn text_before_a_reveal_does_not_state_what_the_figure_shows() {
    for NamedStep { name, step } in load_lesson_steps() {
        if step.get_stage(Some(0)).document != step.start.document {
            let text = step.text.to_plain_text(&RunSet::default());
            assert!(!text.contains("figure shows") && !text.contains("still shows"), "{name}: {text}");
        }
    }
}

/// With `--nocapture`, this prints the lessons for proofreading.
#[test]
fn every_placeholder_has_a_value() {
    for NamedStep { name, step } in load_lesson_steps() {
        let runs = run_step(&step, None);
        for text in list_texts(&step) {
            for placeholder in text.iter_placeholders() {
                assert!(placeholder.get_value(&runs).is_some_and(|value| !value.is_null()), "{name}: {placeholder:?}");
            }
            println!("{name}: {}", text.to_plain_text(&runs));
        }
    }
}

#[test]
fn every_solution_is_reachable_with_the_controls_of_its_step() {
    for NamedStep { name, step } in load_lesson_steps() {
        let Task::Reach(goal) = &step.task else { continue };
        let document = &step.start.document;
        let controls: Vec<_> = (step.start.options.controls.iter())
            .map(|spec| Control::new(spec, document, document, step.start.get_source_index()))
            .collect();
        for SettingChange { path, value } in &goal.solution {
            let offers_value = |control: &Control| {
                control.kind == ControlKind::Text || control.stops.iter().any(|stop| stop.value == *value)
            };
            let control = controls.iter().find(|control| control.path == *path);
            assert!(control.is_some_and(offers_value), "{name}: no control sets {path} to {value}");
        }
    }
}

#[test]
fn documented_example_passes_the_audit() {
    let documentation = read_file("docs/lessons.md");
    let example = documentation.split("```json").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    for step in Lesson::parse(example).unwrap().steps {
        assert_eq!(audit_step(&step, None).to_string(), "");
    }
}
