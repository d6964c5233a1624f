//! Scenarios, lessons and runs that several test modules use.

use schedlab_engine::json::ValueExt;
use schedlab_engine::random::Key;
use schedlab_engine::scenario::Order;
use schedlab_engine::{Problems, Scenario};
use schedlab_teaching::lesson::{LessonRun, RunSet, Step, Task, Text};
use schedlab_teaching::solution::Solution;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// `settings` with jobs A, B, …, each given as its arrival and its burst.
pub fn create_scenario(settings: Value, jobs: &[(u32, u32)]) -> Scenario {
    let jobs = jobs.iter().zip('A'..).map(|((at, size), name)| json!({ "name": name, "at": at, "size": size }));
    let sources = json!([{ "name": "jobs", "jobs": jobs.collect::<Value>() }]);
    Scenario::from_json(&settings.with_path("sources", sources)).unwrap()
}

pub fn solve_jobs(settings: Value, jobs: &[(u32, u32)]) -> Solution {
    Solution::new(&create_scenario(settings, jobs)).unwrap()
}

/// A few jobs with small integer times, so that ties are common.
pub fn generate_document(seed: u32, order: Order) -> Value {
    let key = Key::new(seed, "course");
    let mut sample_count = 0;
    let mut sample_below = |limit: u32| {
        sample_count += 1;
        (key.derive(sample_count).to_uniform() * f64::from(limit)) as u32
    };
    let mut jobs = Vec::new();
    for _ in 0..2 + sample_below(4) {
        let bursts: Vec<_> = (0..1 + 2 * (sample_below(4) / 3)).map(|_| 1 + sample_below(5)).collect();
        jobs.push(json!({
            "at": sample_below(9), "bursts": bursts, "priority": sample_below(3), "deadline": 5 + sample_below(6),
        }));
    }
    let levels: Vec<_> =
        (0..3).map(|_| json!({ "quantum": 1 + sample_below(3), "allotment": 1 + sample_below(2) })).collect();
    let quantum = 1 + sample_below(3);
    let boost = [1000, 5, 7][sample_below(3) as usize];
    let ties = ["arrival_first", "finish_first"][sample_below(2) as usize];
    let tie_break = ["arrival", "listed"][sample_below(2) as usize];
    json!({
        "order": order.name(), "levels": levels, "quantum": quantum, "boost": boost, "ties": ties,
        "tie_break": tie_break, "context_switch": sample_below(4) / 3, "sources": [{ "name": "jobs", "jobs": jobs }],
    })
}

pub fn solve_document(document: &Value) -> Solution {
    Solution::new(&Scenario::from_json(document).unwrap()).unwrap()
}

/// `path` is relative to the repository's root.
pub fn resolve_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn read_file(path: &str) -> String {
    fs::read_to_string(resolve_file(path)).expect(path)
}

/// Jobs of 1 s and 3 s on one worker: the second waits 1 s, and both are done after 4 s.
pub fn create_sample_lesson() -> Value {
    json!({
        "title": "T",
        "scenario": { "sources": [{ "name": "a.b c", "jobs": [{ "size": 1 }, { "size": 3 }] }] },
        "steps": [
            {
                "title": "S", "text": "Text", "variants": { "two": { "workers": 2 } },
                "figure": { "controls": "workers" },
                "goal": {
                    "text": "G", "needs": [{ "text": "N", "claim": "{makespan} < 4s" }], "solution": { "workers": 2 },
                },
            },
            {
                "title": "P", "text": "Text",
                "predict": {
                    "question": "Q",
                    "reveal": { "set": { "order": "ljf" } },
                    "options": [
                        { "text": "1", "claim": "{wait.max} = 1s" },
                        { "text": "3", "claim": "{wait.max} = 3s", "correct": true },
                    ],
                },
            },
        ],
    })
}

/// Runs the step's scenarios, with `seed` in place of their own if it is given. The live run is the start.
pub fn run_step(step: &Step, seed: Option<u32>) -> RunSet {
    let mut runs = RunSet::default();
    for named in &step.scenarios {
        let scenario = Scenario::from_document(&named.document).unwrap();
        let run = scenario.with_seed(seed.unwrap_or(scenario.seed)).run().unwrap();
        runs.insert_run(&named.name, LessonRun::new(named.document.clone(), Arc::new(run)));
    }
    runs.with_live_run_named("start")
}

pub fn audit_step(step: &Step, seed: Option<u32>) -> Problems {
    step.audit(&run_step(step, seed))
}

pub fn list_texts(step: &Step) -> Vec<&Text> {
    let (mut texts, statements) = match &step.task {
        Task::Read => (vec![], &[][..]),
        Task::Predict(prediction) => (vec![&prediction.question, &prediction.explanation], &prediction.options[..]),
        Task::Reach(goal) => (vec![&goal.text, &goal.hint, &goal.explanation], &goal.conditions[..]),
    };
    texts.extend(statements.iter().map(|statement| &statement.text).chain([&step.text]));
    texts
}
