//! The output of Slurm's `sacct`.

use super::*;

#[test]
fn steps_and_unstarted_jobs_are_omitted_in_both_output_formats() {
    for (text, step_lines, unstarted_lines) in [(SACCT_PARSABLE, "3, 4, 6", "7, 8"), (SACCT, "4, 5, 7", "8, 9")] {
        let scenario = import_scenario(text, json!({}));
        let sources = json!([
            {"name": "short", "jobs": [{"name": "align", "at": 0, "size": 1800}]},
            {"name": "long", "jobs": [{"name": "train", "at": 300, "size": 93_600}]},
        ]);
        assert_eq!((&scenario["sources"], &scenario["workers"]), (&sources, &json!(2)));
        assert_note(&scenario, &format!("steps of a Slurm job: lines {step_lines}."));
        assert_note(&scenario, &format!("jobs that never started: lines {unstarted_lines}."));
    }
}

#[test]
fn raw_elapsed_time_is_in_seconds_and_cpu_time_is_not_a_run_time() {
    assert_eq!(import_jobs("JobIDRaw|Submit|ElapsedRaw|\n7|2025-02-04T10:00:00|90|")[0]["size"], 90);
    assert_rejected("JobID|CPUTime\n7|02:00:00", "columns", "No column gives a job's run time");
}

#[test]
fn an_unfinished_job_is_omitted_only_on_request() {
    let text = "JobID|State|Elapsed\n7|COMPLETED|00:01:00\n8|RUNNING|00:00:10";
    assert_rejected(text, "line 3", "\"RUNNING\" shows that the job has not finished");
    let scenario = import_scenario(text, json!({"skip_bad_rows": true}));
    assert_eq!(scenario["sources"][0]["jobs"], json!([{"name": "7", "at": 0, "size": 60}]));
    assert_rejected("JobID|End|Elapsed\n8|Unknown|00:00:10", "line 2", "\"Unknown\" shows");
}

#[test]
fn a_step_that_cannot_be_attributed_to_a_job_is_rejected() {
    assert_rejected("JobID|Elapsed\n7.batch|00:01:00", "line 2", "\"7.batch\" is a step of a job that is not listed");
    assert_rejected("JobID|Elapsed\n12345678_10+|00:01:00", "line 2", "is truncated");
    assert_rejected("JobName|Elapsed\nalign|00:01:00\nbatch|00:01:00", "line 3", "sacct -X");
}
