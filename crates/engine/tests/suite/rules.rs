//! Edge cases of the rules, with results derived by hand.

use schedlab_engine::time::SECOND;
use schedlab_engine::trace::Phase;
use schedlab_engine::{Outcome, Run, Scenario};

fn run_text(text: &str) -> Run {
    Scenario::parse(text).unwrap().run().unwrap()
}

fn get_outcomes(run: &Run) -> Vec<Outcome> {
    run.jobs().map(|job| job.outcome).collect()
}

#[test]
fn zero_length_io_comes_between_slices() {
    let run = run_text(r#"{"sources": [{"name": "a", "jobs": [{"bursts": [1, 0, 1]}]}]}"#);
    let phases = [(0, Phase::Ready), (0, Phase::Running), (1, Phase::Io), (1, Phase::Ready), (1, Phase::Running)];
    assert_eq!(run.trace.get_phases(0), phases.map(|(second, phase)| (second * SECOND, phase)));
}

#[test]
fn claims_of_one_instant_precede_its_starts() {
    // Worker 0 claims x and y, and worker 1 then claims from x, which was served longest ago. Had worker 0 started its
    // job in between, y would be.
    let run = run_text(
        r#"{"workers": 2, "order": "fair", "dispatch": "poll",
        "poll": {"interval": 10, "first_wake": "together", "batch": 2}, "sources": [
            {"name": "x", "jobs": [{"size": 1}, {"size": 1}]}, {"name": "y", "jobs": [{"size": 1}, {"size": 1}]}]}"#,
    );
    assert_eq!(run.jobs().map(|job| job.start).collect::<Vec<_>>(), [0.0, 0.0, 1.0, 1.0].map(Some));
}

#[test]
fn simultaneous_pollers_queue_by_id_across_passes() {
    // Both wake at 5, while worker 2 holds the lock, but worker 0 first has a job of size 0 to run.
    let run = run_text(
        r#"{"workers": 3, "duration": 11, "dispatch": "poll",
        "poll": {"interval": 1, "first_wake": "together", "batch": 2, "lock": 2}, "sources": [
            {"name": "a", "jobs": [{"size": 3}, {"size": 0}]}]}"#,
    );
    let holders: Vec<_> =
        run.trace.find_polls_between(0, run.end_time()).map(|index| run.trace.get_poll(index).worker).collect();
    assert_eq!(holders, [0, 1, 2, 0, 1]);
}

#[test]
fn zero_length_cleanup_releases_permit_immediately() {
    let run = run_text(
        r#"{"sources": [{"name": "a", "overlap": "prefer_new", "jobs":
        [{"size": 5}, {"at": 1, "size": 5}, {"at": 1, "size": 5}]}]}"#,
    );
    assert_eq!(get_outcomes(&run), [Outcome::Cancelled, Outcome::Cancelled, Outcome::Done]);
}

#[test]
fn zero_length_lock_is_released_before_queue_limit_applies() {
    let run = run_text(
        r#"{"dispatch": "poll", "poll": {"interval": 10}, "queue_limit": {"size": 0},
        "sources": [{"name": "a", "jobs": [{"size": 1}, {"size": 1}]}]}"#,
    );
    assert_eq!(get_outcomes(&run), [Outcome::Done, Outcome::Rejected]);
}

#[test]
fn run_without_duration_ends_when_no_worker_returns() {
    for policy in [r#""order": "mlfq", "levels": [{"quantum": 1}], "boost": 1"#, r#""dispatch": "poll""#] {
        let run = run_text(&format!(
            r#"{{{policy}, "poll": {{"interval": 1}}, "worker_changes": [{{"at": 0.5, "workers": 0}}],
                "sources": [{{"name": "a", "jobs": [{{"size": 3}}, {{"size": 3}}]}}]}}"#
        ));
        assert_eq!((get_outcomes(&run), run.end_time()), (vec![Outcome::Done, Outcome::Waiting], 3 * SECOND));
    }
}

#[test]
fn setting_without_effect_gets_a_note() {
    let text = r#"{"dispatch": "poll", "poll": {"interval": 1, "jitter_shape": "gaussian"}, "sources": [{"name": "a",
        "jobs": [{"bursts": [1]}], "io": {"every": 1, "takes": 1},
        "retry": {"attempts": 2, "base": 1, "factor": 3, "jitter": "decorrelated"}}]}"#;
    let notes = run_text(text).scenario.get_notes();
    let names: Vec<_> = notes.iter().filter_map(|note| note.split(' ').next()).collect();
    assert_eq!(names, ["poll.jitter_shape", "sources[0].retry.factor", "sources[0].io"]);
}

#[test]
fn job_that_ends_at_its_total_timeout_is_done() {
    let run = run_text(r#"{"sources": [{"name": "a", "total_timeout": 5, "jobs": [{"size": 5}, {"size": 1}]}]}"#);
    assert_eq!(get_outcomes(&run), [Outcome::Done, Outcome::TimedOut]);
}

#[test]
fn total_timeout_ends_hung_job_without_duration() {
    let run = run_text(r#"{"sources": [{"name": "a", "hang": 1, "total_timeout": 5, "jobs": [{"size": 1}]}]}"#);
    assert_eq!((get_outcomes(&run), run.summary.wasted, run.summary.length), (vec![Outcome::TimedOut], 5.0, 5.0));
}

#[test]
fn prefer_new_in_group_cancels_down_to_its_own_concurrency() {
    // Three jobs are active. A limit of 2 leaves the newest of them beside the arrival.
    let run = run_text(
        r#"{"workers": 9, "sources": [
            {"name": "a", "concurrency_group": "g", "jobs": [{"size": 9}, {"size": 9}, {"size": 9}]},
            {"name": "b", "concurrency_group": "g", "overlap": "prefer_new", "concurrency": 2,
             "jobs": [{"at": 1, "size": 1}]}]}"#,
    );
    assert_eq!(get_outcomes(&run), [Outcome::Cancelled, Outcome::Cancelled, Outcome::Done, Outcome::Done]);
}

#[test]
fn waiting_rate_limit_prevents_preemption() {
    let run = run_text(
        r#"{"order": "srtf", "rate_limit": {"starts": 1, "per": 4, "on_limit": "wait"},
            "sources": [{"name": "a", "jobs": [{"size": 9}, {"at": 1, "size": 1}]}]}"#,
    );
    assert_eq!(run.jobs().map(|job| job.finish).collect::<Vec<_>>(), [Some(10.0), Some(5.0)]);
}
