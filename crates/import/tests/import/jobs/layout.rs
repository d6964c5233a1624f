//! Separators, headers, and the text around a table.

use super::*;

#[test]
fn every_layout_gives_the_same_jobs() {
    for text in [
        "Process\tArrival Time\tBurst Time\nP1\t2\t5\nP2\t4\t2.5",
        "Process\tArrival Time\tBurst Time\nP1\t\t2\t\t5\nP2\t\t4\t\t2.5",
        "Process Arrival Time Burst Time\nP1 2 5\nP2 4 2.5\n",
        "  Process ID   Arrival time   CPU burst\n  P1   2   5\n  P2   4   2.5\n",
        "PID AT BT\nP1  2 5\nP2 4   2.5",
        "# name arrival burst\nP1 2 5\n# the short one\nP2 4 2.5",
        "| Process | Arrival | Burst |\n|---|:-:|--:|\n| P1 | 2 | 5 |\n| P2 | 4 | 2.5 |",
        " name | arrival | burst\n------+---------+------\n P1 | 2 | 5\n P2 | 4 | 2.5\n(2 rows)\n",
        "Timing is on.\n name | arrival | burst\n--+--+--\n P1 | 2 | 5\n P2 | 4 | 2.5\n(2 rows)\n\nTime: 0.512 ms\ndb=#",
        "╔══════╤═════════╤═══════╗\n║ name │ arrival │ burst ║\n╟──────┼─────────┼───────╢\n║ P1 │ 2 │ 5 ║\n║ P2 │ 4 │ 2.5 ║",
        "name note arrival burst\n---- ---- ------- -----\nP1              2     5\nP2   a b        4   2.5",
        "name,arrival,burst\nP1,2,5\nP2,4,2.5\nSum,,7.5\nAverage,3,3.75",
        "Process,Arrival Time (AT),Burst (time units)\nP1,2,5\nP2,4,2.5",
        "\u{feff}sep=;\r\nNAME;ARRIVAL;BURST;\r\nP1;2;5;\r\n;;;\r\nP2;4;2,5;\r\n",
        "Jobs for week 3,,\n\nburst,arrivalTime,job\n5,2,P1\n2.5,4,P2\n",
        "\"name\", \"arrival\", \"burst\"\r\"P1\", \"2\", \"5\"\r\"P2\", \"4\", \"2.5\"",
        "name,arrival,burst\n-,s,s\nP1,2,5\nP2,4,2.5\nTotal,6,7.5",
        "Process,Arrival,Burst,Completion Time,Waiting Time\nP1,2,5,,\nP2,4,2.5,,",
        "Process Arrival Burst Start Finish\nP1 2 5 2 9.5\nP2 4 2.5 4 6.5",
        "```\nP1 2 5\nP2 4 2.5\n```",
        "P1, 2, 5\nP2, 4, 2.5",
        "P1: 2, 5\nP2: 4, 2.5",
        "Process\tP1\tP2\nArrival time\t2\t4\nBurst time\t5\t2.5",
        "| Process | P1 | P2 |\n|-|-|-|\n| Arrival | 2 | 4 |\n| Burst | 5 | 2.5 |",
        "P1;2;5\nP2;4;2,5",
        "Exercise 3\nP1\t2\t5\nP2\t4\t2.5",
        "name,arrival,burst (ms)\nP1,2000,5000\nP2,4000,2500",
        "name,arrival,burst\nP1,2000 ms,5000 ms\nP2,4s,2500 ms",
        "name,arrival,time\nP1,2,5\nP2,4,2.5",
    ] {
        let scenario = import_scenario(text, json!({}));
        let expected = json!([{"name": "P1", "at": 2, "size": 5}, {"name": "P2", "at": 4, "size": 2.5}]);
        assert_eq!((&scenario["sources"][0]["jobs"], &scenario["workers"]), (&expected, &json!(1)), "{text}");
    }
}

#[test]
fn psql_output_with_borders_and_timing_is_read() {
    let scenario = import_scenario(PSQL, json!({}));
    let jobs = json!([{"name": "send email", "at": 0, "size": 10.5}, {"name": "resize image", "at": 5, "size": 30}]);
    assert_eq!(scenario["sources"][0]["jobs"], jobs);
    assert_note(&scenario, "a summary below the table: lines 8, 10");
}

#[test]
fn a_last_row_named_like_a_summary_is_a_job_unless_its_values_are_aggregates() {
    let create_table = |last_rows: &str| format!("name,arrival,burst\nload,1,4\nsort,2,3\n{last_rows}");
    let count_jobs = |last_rows: &str| import_jobs(&create_table(last_rows)).as_array().unwrap().len();
    assert_eq!(count_jobs("sum,3,7"), 2);
    assert_eq!(count_jobs("mean,4,2"), 3);
    assert_eq!(count_jobs("sum,4,2\nTotal,7,9"), 3);
    assert_rejected(&create_table("sum,3,2"), "line 4", "\"sum\" could be a job or a summary");
}
