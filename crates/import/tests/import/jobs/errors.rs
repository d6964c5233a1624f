//! Invalid rows and invalid input.

use super::*;

#[test]
fn an_invalid_row_is_reported_with_its_line_number() {
    for (row, expected_text) in [
        ("b,1,soon", "\"soon\" in \"burst\""),
        ("b,1,", "\"burst\" is empty"),
        ("b,,1", "\"arrival\" is empty"),
        ("b,1,-4", "negative"),
        ("b,1,NaN", "not a duration"),
        ("b,1,1e30", "100 years"),
        ("b,1,2,5", "4 cells"),
        ("b,2024-01-01,2", "another kind"),
        ("b,1,\"2\nc,2,3", "quotation mark"),
        ("\"b,1,2\n\"c,2,3", "quotation mark"),
    ] {
        for newline in ["\n", "\r\n"] {
            assert_rejected(
                &format!("Title\nname,arrival,burst\n\"two\nlines\",0,1\n\n{row}\n").replace('\n', newline),
                "line 6",
                expected_text,
            );
        }
    }
    let create_log =
        |row: &str| format!("enqueued,started,finished\n2024-01-01 10:00,2024-01-01 10:00,2024-01-01 10:05\n{row}");
    assert_rejected(
        &create_log("2024-01-01 10:00,2024-01-01 10:09,2024-01-01 10:05"),
        "line 3",
        "before the job began",
    );
    assert_rejected(&create_log("2024-01-01 10:00,2024-01-01 10:09,NULL"), "line 3", "\"finished\"");
    assert_rejected(&create_log("2024-02-30 10:00,2024-03-01 10:00,2024-03-01 10:05"), "line 3", "not a date");
    assert_rejected(&create_log("2024-01-01 10:00Z,2024-01-01 10:00,2024-01-01 10:05"), "line 3", "time zone");
    assert_rejected("enqueued,duration_s\n23:59:00,1\n00:01:00,1", "line 3", "midnight");
    assert_rejected("enqueued,duration_s\n1.70675E+12,1", "columns[0]", "rounded");
    let roles = json!({"columns": [null, {"role": "arrival"}, {"role": "size"}, {"role": "priority"}]});
    assert_problem(&import_table("A 0 5 1\nB 3 1\nC 2 2 2", roles).scenario.unwrap_err(), "line 2", "3 cells");
}

#[test]
fn invalid_rows_are_listed_up_to_a_limit_and_skipped_only_on_request() {
    let text = format!("name,burst\na,1\n{}", "b,x\n".repeat(100));
    let problems = import_table(&text, json!({})).scenario.unwrap_err();
    assert_eq!(problems.len(), 21);
    assert_problem(&problems, "", "and 60 more");
    let partial_import = import_table(&text, json!({"skip_bad_rows": true}));
    assert_eq!(
        validate_scenario(&partial_import.scenario.unwrap())["sources"][0]["jobs"],
        json!([{"name": "a", "at": 0, "size": 1}])
    );
    assert!(partial_import.notes.iter().any(|note| note.contains("unreadable: lines 3, 4")));
}

#[test]
fn input_that_is_not_a_table_is_rejected() {
    assert_rejected(" \n", "", "empty");
    assert_rejected("name,burst\n", "", "no rows");
    assert_rejected("PK\u{3}\u{4}\0\0", "", "UTF-8");
    assert_rejected("[{\"size\": 1}", "line 1", "not valid JSON");
    assert_rejected(&"1\n".repeat(25_000_001), "", "50 MB");
    assert_rejected(&"1,".repeat(2_000), "line 1", "1,000 columns");
}
