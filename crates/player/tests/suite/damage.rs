//! Seeded mutation of a JSON document, for testing that a reader never panics.

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use schedlab_engine::json::ValueExt;
use serde_json::Value;
use std::panic::{RefUnwindSafe, catch_unwind};

const SEED_COUNT: u64 = 5_000;
/// The reader must accept at least this many mutants and reject as many, or the test covers only one of its paths.
const MIN_OUTCOME_COUNT: u64 = 100;

/// Appends the path of every value inside `json`.
fn collect_paths(json: &Value, path: &str, paths: &mut Vec<String>) {
    for (name, field) in json.fields() {
        collect_paths(field, &format!("{path}.{name}"), paths);
    }
    for (index, item) in json.items().iter().enumerate() {
        collect_paths(item, &format!("{path}.{index}"), paths);
    }
    paths.extend(path.strip_prefix('.').map(String::from));
}

fn create_mutant(original: &Value, paths: &[String], fragments: &[&str], seed: u64) -> Value {
    let mut random = SmallRng::seed_from_u64(seed);
    let mut sample_index = |count: usize| random.random_range(0..count);
    let mut mutant = original.clone();
    for _ in 0..=sample_index(2) {
        let path = &paths[sample_index(paths.len())];
        let mut pieces: Vec<_> = original.get_str(path).unwrap_or_default().chars().map(String::from).collect();
        for _ in 0..=sample_index(6) {
            pieces.insert(sample_index(pieces.len() + 1), fragments[sample_index(fragments.len())].into());
        }
        match sample_index(4) {
            0 => drop(mutant.remove_path(path)),
            1 => mutant.set_path(path, original.get_path(&paths[sample_index(paths.len())]).cloned()),
            _ => mutant.set_path(path, pieces.concat()),
        }
    }
    mutant
}

/// Calls `read` with copies of `original` in which values are removed, replaced by other values, or mixed with the
/// space-separated `fragments`. `read` returns whether it accepted the copy.
pub fn assert_no_panic_on_damage(original: &Value, fragments: &str, read: impl Fn(&Value) -> bool + RefUnwindSafe) {
    let fragments: Vec<_> = fragments.split(' ').chain([" "]).collect();
    let mut paths = Vec::new();
    collect_paths(original, "", &mut paths);
    let mut accepted_count = 0;
    for seed in 0..SEED_COUNT {
        let mutant = create_mutant(original, &paths, &fragments, seed);
        let is_accepted = catch_unwind(|| read(&mutant)).unwrap_or_else(|_| panic!("seed {seed}: {mutant}"));
        accepted_count += u64::from(is_accepted);
    }
    let expected_range = MIN_OUTCOME_COUNT..SEED_COUNT - MIN_OUTCOME_COUNT;
    assert!(expected_range.contains(&accepted_count), "{accepted_count} of {SEED_COUNT} mutants were accepted");
}
