//! The opening scenario's seed must be typical, so that a first visit shows what the sliders usually do.

use crate::harness::OPENING_SCENARIO;
use schedlab_engine::{Document, Outcome, Scenario, Summary};
use schedlab_player::{Control, ControlSpec};
use serde_json::{Value, json};

const SEED_COUNT: usize = 200;

struct Case {
    path: &'static str,
    value: Value,
    get_metric: fn(&Summary) -> f64,
}

fn list_cases(document: &Document) -> Vec<Case> {
    let peak_queue: fn(&Summary) -> f64 = |summary| summary.queue.max.into();
    let report_wait: fn(&Summary) -> f64 = |summary| summary.sources[0].1.wait.unwrap().p95;
    let request_wait: fn(&Summary) -> f64 = |summary| summary.sources[1].1.wait.unwrap().p95;
    let cancelled_count: fn(&Summary) -> f64 = |summary| summary.outcomes[Outcome::Cancelled].into();
    let skipped_count: fn(&Summary) -> f64 = |summary| summary.outcomes[Outcome::Skipped].into();
    let two_kinds = Control::new(&ControlSpec::new("sizes"), document, document, 0).stops.remove(4).value;
    vec![
        Case { path: "workers", value: json!(3), get_metric: peak_queue },
        Case { path: "workers", value: json!(5), get_metric: peak_queue },
        Case { path: "workers", value: json!(8), get_metric: peak_queue },
        Case { path: "sources[0].jitter", value: json!(0), get_metric: request_wait },
        Case { path: "sources[0].jitter", value: json!("1m"), get_metric: request_wait },
        Case { path: "sources[0].jitter", value: json!(0), get_metric: report_wait },
        Case { path: "sources[0].size", value: two_kinds, get_metric: report_wait },
        Case { path: "sources[0].overlap", value: json!("prefer_new"), get_metric: cancelled_count },
        Case { path: "sources[0].overlap", value: json!("prefer_old"), get_metric: skipped_count },
    ]
}

#[test]
fn the_effect_of_every_slider_is_in_the_interquartile_range_of_seeds() {
    let document = Document::parse(OPENING_SCENARIO).unwrap();
    for Case { path, value, get_metric } in list_cases(&document) {
        let scenario = Scenario::from_document(&document.clone().with_path(path, value.clone())).unwrap();
        let measure = |scenario: &Scenario| get_metric(&scenario.summarize().unwrap());
        let mut samples: Vec<_> = (1..=SEED_COUNT as u32).map(|seed| measure(&scenario.with_seed(seed))).collect();
        samples.sort_by(f64::total_cmp);
        let interquartile_range = samples[SEED_COUNT / 4]..=samples[SEED_COUNT * 3 / 4];
        let actual = measure(&scenario);
        assert!(interquartile_range.contains(&actual), "{path} = {value}: {actual} is not in {interquartile_range:?}");
    }
}
