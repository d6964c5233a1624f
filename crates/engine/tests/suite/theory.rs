//! Predictions against published values and long runs, and the offered load against arithmetic.

use schedlab_engine::Scenario;
use schedlab_engine::json::{self, Document, ValueExt};
use schedlab_engine::scenario::edit::{apply_setting, resolve_path};
use schedlab_engine::study::{Metric, get_offered_load, predict_metrics};
use serde_json::Value;

/// Poisson arrivals, one a second, of exponential size 0.6 s, with some settings changed.
fn create_scenario(changes: &str) -> Scenario {
    let base = r#"{"duration": "4d", "sources": [{"name": "calls",
        "trigger": {"gap": {"exponential": {"mean": 1}}}, "size": {"exponential": {"mean": 0.6}}}]}"#;
    let change =
        |document, (name, value): (&String, &Value)| apply_setting(&document, &resolve_path(name, 0), value.clone());
    Scenario::from_document(&json::parse(changes).unwrap().fields().iter().fold(Document::parse(base).unwrap(), change))
        .unwrap()
}

#[test]
fn predictions_match_textbook_values() {
    for (changes, name, figure, expected) in [
        ("{}", "Erlang C", "queued.mean", 0.9),
        (r#"{"workers": 3, "size.exponential.mean": 2}"#, "Erlang C", "queue.mean", 8.0 / 9.0),
        (r#"{"size": 0.5}"#, "Pollaczek-Khinchine", "queued.mean", 0.25),
        (r#"{"workers": 2, "size": 2, "queue_limit.size": 0}"#, "Erlang B", "lost_share", 0.4),
        (r#"{"workers": 4, "trigger.every": 0.3}"#, "Offered load", "utilization", 0.5),
    ] {
        let prediction = predict_metrics(&create_scenario(changes))
            .into_iter()
            .find(|prediction| prediction.figure == figure)
            .unwrap();
        assert!(prediction.name == name && (prediction.value - expected).abs() < 1e-9, "{changes}: {prediction:?}");
    }
}

#[test]
fn every_prediction_matches_a_long_run() {
    for changes in [
        "{}",
        r#"{"workers": 3, "copies": 3, "order": "lifo"}"#,
        r#"{"size": {"uniform": {"min": 0, "max": 1}}, "overhead": 0.1, "order": "random"}"#,
        r#"{"size": {"normal": {"mean": 0.3, "sd": 0.6}}}"#,
        r#"{"size": {"lognormal": {"mean": 0.5, "sd": 0.4}}}"#,
        r#"{"size": {"pareto": {"mean": 0.5, "shape": 5}}}"#,
        r#"{"size": {"mix": [{"weight": 9, "of": {"samples": [0.1, 0.5]}}, {"weight": 1, "of": 3}]}}"#,
        r#"{"size": {"lognormal": {"mean": 4, "sd": 4}}, "workers": 5, "queue_limit.size": 0}"#,
        r#"{"trigger.cron": "* * * * *", "size": 20, "jitter": 30, "order": "srtf"}"#,
    ] {
        let scenario = create_scenario(changes);
        let (summary, predictions) = (scenario.summarize().unwrap(), predict_metrics(&scenario));
        assert!(predictions.len() >= 2, "{changes}");
        for prediction in predictions {
            let measured = Metric::find(prediction.figure, &scenario).unwrap().get_value(&summary).unwrap();
            assert!((measured / prediction.value - 1.0).abs() < 0.04, "{changes}: {prediction:?}, not {measured}");
        }
    }
}

#[test]
fn no_wait_is_predicted_where_an_assumption_fails() {
    for changes in [
        r#"{"size.exponential.mean": 1}"#,
        r#"{"size": 0.5, "workers": 2}"#,
        r#"{"size": {"pareto": {"mean": 0.5, "shape": 2}}}"#,
        r#"{"size": {"per_copy": {"exponential": {"mean": 0.5}}}}"#,
        r#"{"trigger.every": 1}"#,
        r#"{"order": "sjf"}"#,
        r#"{"dispatch": "waves"}"#,
        r#"{"overlap": "prefer_old"}"#,
        r#"{"overlap": "wait", "workers": 2}"#,
        r#"{"queue_limit.size": 3}"#,
        r#"{"rate_limit.starts": 1}"#,
        r#"{"timeout": 1}"#,
        r#"{"total_timeout": 1}"#,
        r#"{"concurrency_group": "lock"}"#,
        r#"{"start_within": 1}"#,
        r#"{"fail": 0.1, "retry.attempts": 3}"#,
        r#"{"until": "1d"}"#,
        r#"{"from": "1d"}"#,
        r#"{"context_switch": 0.1}"#,
        r#"{"outages": [{"from": 1, "to": 9}]}"#,
        r#"{"worker_changes": [{"at": 9, "workers": 2}]}"#,
    ] {
        assert!(
            predict_metrics(&create_scenario(changes)).iter().all(|prediction| prediction.figure != "queued.mean"),
            "{changes}"
        );
    }
}

#[test]
fn offered_load_is_work_over_time() {
    let listed = |jobs| format!(r#"{{"duration": null, "trigger": null, "size": null, "jobs": {jobs}}}"#);
    for (changes, expected) in [
        (r#"{"copies": 10, "overhead": 0.4}"#, Some(10.0)),
        (r#"{"until": "1d"}"#, Some(0.15)),
        (r#"{"duration": null, "count": 500}"#, Some(0.6)),
        (r#"{"trigger.after_finish": 1.8}"#, Some(0.25)),
        (r#"{"trigger.cron": "0 */6 * * mon-fri", "size": "7h"}"#, Some(7.0 * 4.0 * 5.0 / (24.0 * 7.0))),
        (r#"{"trigger.cron": "0 0 31 * *", "size": "1d"}"#, Some(7.0 / 365.25)),
        (&listed(r#"[{"size": 3}, {"at": 4, "bursts": [1, 9, 2]}]"#), Some(1.5)),
        (&listed(r#"[{"size": 3}]"#), None),
    ] {
        let rounded = |load: Option<f64>| load.map(|load| (load * 1e9).round());
        assert_eq!(rounded(get_offered_load(&create_scenario(changes))), rounded(expected), "{changes}");
    }
}
