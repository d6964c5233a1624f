//! Snapshots of 1,000 generated scenarios. A scenario of format 1 must keep these results, bit for bit.
//!
//! If a preset is corrected, its scenarios get the field that restores the earlier behaviour. No digest ever changes.

use crate::generate;
use schedlab_engine::scenario::Distribution;
use schedlab_engine::schema::{FieldType, Setting};
use schedlab_engine::{Outcome, Scenario};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const SNAPSHOT_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots/recorded.jsonl");

/// FNV-1a over the result fields of format 1. They are listed, so that a new result field changes no digest.
fn compute_digest(scenario: &Value) -> String {
    let run = Scenario::parse(&scenario.to_string()).unwrap().run().unwrap();
    let summary = &run.summary;
    let mut values = vec![json!([
        summary.late,
        summary.wasted,
        summary.utilization,
        summary.queue.mean,
        summary.queue.max,
        summary.time_to_drain,
        summary.length
    ])];
    for metrics in [&summary.all].into_iter().chain(summary.sources.iter().map(|(_, metrics)| metrics)) {
        values.push(json!([metrics.jobs, metrics.throughput, metrics.oldest_waiting, metrics.makespan]));
        values.push(json!(Outcome::ALL.map(|outcome| metrics.outcomes[outcome])));
        for spread in [metrics.start_delay, metrics.turnaround, metrics.wait, metrics.queued] {
            values.push(json!(spread.map(|spread| [spread.mean, spread.p50, spread.p95, spread.p99, spread.max])));
        }
    }
    for job in run.jobs() {
        let slices: Vec<_> = job.slices.iter().map(|slice| (slice.worker, slice.start, slice.end)).collect();
        values.push(json!([job.id, job.name, job.source, job.copy, job.due, job.size, job.start, job.finish]));
        values.push(json!([job.outcome, job.attempts, slices, job.input_age]));
    }
    let hash = (Value::from(values).to_string().bytes())
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

fn read_snapshots() -> Vec<Value> {
    std::fs::read_to_string(SNAPSHOT_PATH).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn results_match_recorded_digests() {
    let snapshots = read_snapshots();
    assert!(snapshots.len() >= 1_000);
    for snapshot in snapshots {
        assert_eq!(compute_digest(&snapshot["scenario"]), snapshot["digest"], "{}", snapshot["scenario"]);
    }
}

/// Collects `name` for each setting and `name=choice` for each choice. `like` has its own tests for each preset.
fn collect_declared_names(settings: &[Setting], is_inside_distribution: bool, names: &mut BTreeSet<String>) {
    for setting in settings {
        names.insert(setting.name.into());
        match if let FieldType::List(item) = setting.field_type { *item } else { setting.field_type } {
            FieldType::Choice(choices) if setting.name != "like" => {
                names.extend(choices.iter().map(|choice| format!("{}={}", setting.name, choice.name)));
            }
            FieldType::Distribution(_) if is_inside_distribution => {}
            FieldType::Distribution(_) => collect_declared_names(Distribution::FIELD_TYPE.get_settings(), true, names),
            kind => collect_declared_names(kind.get_settings(), is_inside_distribution, names),
        }
    }
}

fn collect_used_names(value: &Value, names: &mut BTreeSet<String>) {
    for (name, field) in value.as_object().into_iter().flatten() {
        names.insert(name.clone());
        names.extend(field.as_str().map(|choice| format!("{name}={choice}")));
        collect_used_names(field, names);
    }
    value.as_array().into_iter().flatten().for_each(|item| collect_used_names(item, names));
}

#[test]
fn recorded_scenarios_use_every_setting() {
    let (mut declared, mut used) = (BTreeSet::new(), BTreeSet::new());
    collect_declared_names(Scenario::FIELD_TYPE.get_settings(), false, &mut declared);
    read_snapshots().iter().for_each(|snapshot| collect_used_names(&snapshot["scenario"], &mut used));
    // The generator selects these defaults by omitting the field.
    let defaults = "dispatch=pool jitter_shape=uniform jitter_when=always keep=oldest on_limit=reject overlap=parallel \
        priority_order=low_first sleep_after=claim tie_break=arrival ties=arrival_first";
    used.extend(defaults.split(' ').map(String::from));
    assert_eq!(declared.difference(&used).collect::<Vec<_>>(), Vec::<&String>::new());
}

/// Appends snapshots of generated scenarios. Existing lines never change.
#[test]
#[ignore = "writes the snapshot file; set RECORD_COUNT"]
fn append_snapshots() {
    let count: u64 = std::env::var("RECORD_COUNT").unwrap().parse().unwrap();
    let mut text = std::fs::read_to_string(SNAPSHOT_PATH).unwrap_or_default();
    let first_seed = 1_000_000 + text.lines().count() as u64;
    for seed in first_seed..first_seed + count {
        let (document, _) = match seed % 10 {
            0 => generate::generate_fast_path_scenario(seed),
            1 => generate::generate_long_scenario(seed),
            2..=4 => generate::generate_calendar_scenario(seed),
            _ => generate::generate_scenario(seed),
        };
        let scenario = document.to_string();
        let digest = compute_digest(&serde_json::from_str(&scenario).unwrap());
        text += &format!("{{\"digest\":\"{digest}\",\"scenario\":{scenario}}}\n");
    }
    std::fs::write(SNAPSHOT_PATH, text).unwrap();
}
