//! Column roles and units.

use super::*;
use schedlab_import::{Role, Unit};

#[test]
fn columns_without_a_header_get_roles_by_position() {
    assert_eq!(import_jobs("24\n3"), json!([{"at": 0, "size": 24}, {"at": 0, "size": 3}]));
    assert_eq!(import_jobs("24, 3, 5")[2], json!({"at": 0, "size": 5}));
    assert_eq!(import_jobs("A 24\nB 3")[1], json!({"name": "B", "at": 0, "size": 3}));
    assert_eq!(import_jobs("0,24\n1,3")[1], json!({"at": 1, "size": 3}));
    assert_eq!(import_jobs("1 0 24\n2 5 3")[1], json!({"name": "2", "at": 5, "size": 3}));
    assert_eq!(import_jobs("Job 1 0 24\nJob 2 5 3")[1], json!({"name": "2", "at": 5, "size": 3}));
    let log = "a,2024-01-01 10:00:00,2024-01-01 10:00:05,2024-01-01 10:01:00";
    assert_eq!(import_jobs(log), json!([{"name": "a", "at": 0, "size": 55}]));
}

#[test]
fn bursts_are_read_from_a_list_or_from_columns() {
    for text in [
        "name,arrival,bursts\nA,0,\"5,3,2\"\nB,1,4",
        "name,arrival,bursts\nA,0,5,3,2\nB,1,4",
        "name;arrival;burst\nA;0;[5, 3, 2]\nB;1;4",
        "name arrival bursts\nA 0 5 3 2\nB 1 4",
        "name,arrival,burst\nA,0,5 3 2\nB,1,4",
        "A 0 5,3,2\nB 1 4",
        "Process,Arrival,CPU Burst,I/O Burst,CPU Burst\nA,0,5,3,2\nB,1,4,-,-",
    ] {
        assert_eq!(
            import_jobs(text),
            json!([{"name": "A", "at": 0, "bursts": [5, 3, 2]}, {"name": "B", "at": 1, "size": 4}]),
            "{text}"
        );
    }
    assert_rejected("name,bursts\nA,5 3", "line 2", "end on the CPU");
    assert_rejected("name,cpu1,io1,cpu2\nA,5,3,2\nB,5,,2", "line 3", "io1");
}

#[test]
fn deadlines_are_converted_to_relative() {
    assert_eq!(
        import_jobs("arrival,burst,deadline,tickets\n10,2,25,7"),
        json!([{"at": 10, "size": 2, "deadline": 15, "tickets": 7}])
    );
    assert_eq!(import_jobs("arrival,burst,relative deadline\n10,2,5")[0]["deadline"], 5);
    assert_rejected("arrival,burst,deadline\n10,2,5", "line 2", "relative");
}

#[test]
fn a_date_column_applies_to_times_of_day() {
    for text in [
        "Start Date,Start Time,End Date,End Time\n1/30/2024,23:59,1/31/2024,0:01\n1/31/2024,23:59,2/1/2024,0:00",
        "date,started,finished\n2024-01-30,23:59,00:01\n2024-01-31,23:59,00:00",
        "2024-01-30 23:59:00 00:01:00\n2024-01-31 23:59:00 00:00:00",
    ] {
        assert_eq!(import_jobs(text), json!([{"at": 0, "size": 120}, {"at": 86_400, "size": 60}]), "{text}");
    }
}

#[test]
fn a_header_that_only_resembles_a_role_is_ignored() {
    let text = "queue_time,service,size,execution_date,started,finished\n3,api-1,512,2024-01-01,1706745540,1706745630";
    assert_eq!(import_scenario(text, json!({}))["sources"], json!([{"name": "jobs", "jobs": [{"at": 0, "size": 90}]}]));
    assert_eq!(import_jobs("Time (s),Process Time (s)\n3,4"), json!([{"at": 3, "size": 4}]));
}

#[test]
fn columns_are_reported_after_a_failure_and_can_be_overridden() {
    let text = "tarefa,chegada,custo\nA,1,3\nB,2,4";
    let failed = import_table(text, json!({}));
    assert_problem(&failed.scenario.unwrap_err(), "columns", "No column gives a job's run time");
    let column = &failed.columns[2];
    assert_eq!(
        (&*column.header, column.role, &column.samples[..]),
        ("custo", Role::Ignore, &["3", "4"].map(String::from)[..])
    );

    let options =
        json!({"columns": [{"role": "name"}, {"role": "arrival", "unit": "s"}, {"role": "size", "unit": "min"}]});
    assert_eq!(import_table(text, options.clone()).columns[2].unit, Some(Unit::Minutes));
    assert_eq!(import_scenario(text, options)["sources"][0]["jobs"][1], json!({"name": "B", "at": 2, "size": 240}));
}

#[test]
fn an_invalid_column_that_no_job_depends_on_is_ignored_with_a_note() {
    for (header, valid_cell, invalid_cell) in
        [("priority", "1", "0.5"), ("priority", "1", "4294901759"), ("due", "2024-01-02 10:00", "2023-12-31 10:00")]
    {
        let text =
            format!("created,duration_s,{header}\n2024-01-01 10:00,5,{valid_cell}\n2024-01-01 10:01,6,{invalid_cell}");
        let scenario = import_scenario(&text, json!({}));
        assert_eq!(scenario["sources"][0]["jobs"], json!([{"at": 0, "size": 5}, {"at": 60, "size": 6}]));
        assert_note(&scenario, &format!("\"{header}\" is not used because of line 3. \"{invalid_cell}\""));
    }
    let rows: String = (0..1_001).map(|index| format!("file{index},1\n")).collect();
    assert_note(&import_scenario(&format!("source,burst\n{rows}"), json!({})), "over 1,000 distinct values");
}

#[test]
fn an_invalid_column_is_reported_if_it_was_chosen_or_an_exercise_depends_on_it() {
    let options = json!({"columns": [null, null, {"role": "priority"}]});
    let import = import_table("created,duration_s,priority\n2024-01-01 10:00,5,0.5", options);
    assert_problem(&import.scenario.unwrap_err(), "line 2", "not an integer");
    assert_rejected("arrival,burst,priority\n0,5,0.5", "line 2", "not an integer");
}

#[test]
fn counts_and_flags_are_not_instants() {
    let jobs = json!([{"at": 0, "size": 5}, {"at": 60, "size": 6}]);
    assert_eq!(import_jobs("created,duration_s,processed\n2024-01-01 10:00,5,120\n2024-01-01 10:01,6,7"), jobs);
    assert_eq!(import_jobs("arrival,burst,done,exit,day\n0,5,1,0,3\n60,6,0,137,4"), jobs);
}

#[test]
fn the_run_time_excludes_queueing_and_is_not_cpu_time() {
    // In Nextflow's trace, `duration` counts from the submission.
    assert_eq!(import_jobs("submit,duration,realtime\n2024-01-01 10:00,1m 5s,40s")[0]["size"], 40);
    assert_eq!(import_jobs("started,finished,cpu_time_s\n2024-01-01 10:00,2024-01-01 10:01,480")[0]["size"], 60);
}
