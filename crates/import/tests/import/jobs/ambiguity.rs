//! Input with more than one reading is rejected, with the option that resolves it.

use super::*;

#[track_caller]
fn import_last_job(text: &str, options: Value) -> Value {
    import_scenario(text, options)["sources"][0]["jobs"].as_array_mut().unwrap().pop().unwrap()
}

#[test]
fn columns_without_a_header_need_roles_unless_their_content_decides() {
    for text in [
        "410,0,6\n420,2,9\n430,5,3",
        "A 0 5 2\nB 1 3 1",
        "A 24 0\nB 3 1",
        "1 6 7\n2 24 9\n3 8 11",
        "0 5\n1 3\n2 8",
        "2024-01-01 10:00:00,5s,200\n2024-01-01 10:01:00,3s,500",
    ] {
        assert_rejected(text, "columns", "on line 1 is unknown. Choose the role of each column");
    }
    let text = "410,0,6,2\n420,2,9,1";
    let is_guessed: Vec<bool> = import_table(text, json!({})).columns.iter().map(|column| column.is_guessed).collect();
    assert_eq!(is_guessed, [true, true, true, false]);
    let roles = ["name", "arrival", "size", "priority"].map(|role| json!({"role": role}));
    let job = json!({"name": "420", "at": 2, "size": 9, "priority": 1});
    assert_eq!(import_last_job(text, json!({"columns": roles})), job);
}

#[test]
fn a_header_that_is_split_at_a_space_needs_roles() {
    assert_rejected("Process Arrival Time Burst Time\nP 1 0 24\nP 2 1 3", "columns", "do not line up");
}

#[test]
fn a_two_digit_year_may_come_first() {
    for separator in ["/", "-", "."] {
        let text = "created,duration_s\n24/01/15 10:00,1\n24/01/16 10:00,1".replace('/', separator);
        assert_rejected(&text, "date_order", "on line 2 could have the year or the day first");
        assert_eq!(import_last_job(&text, json!({"date_order": "year_first"}))["at"], 86_400);
        let options = json!({"date_order": "day_first", "time_zone": "UTC"});
        assert_eq!(import_last_job(&text, options)["at"], 365 * 86_400);
    }
}

#[test]
fn a_time_that_a_spreadsheet_truncated_is_rejected() {
    assert_rejected("created,duration_s\n59:50.0,1\n00:05.0,1", "line 2", "\"59:50.0\" in \"created\" may have lost");
    let text = "name,duration\na,59:50.0";
    assert_rejected(text, "line 2", "set the column's unit to minutes");
    assert_eq!(import_last_job(text, json!({"columns": [null, {"unit": "min"}]}))["size"], 3590);
    assert_eq!(import_jobs("name,duration\na,01:02.345")[0]["size"], 62.345);
}

#[test]
fn an_unknown_unit_in_a_header_needs_a_unit() {
    for header in ["Duration (ticks)", "Duration (months)", "Duration (M)", "Duration (0.1 s)", "duration_10ms"] {
        let text = format!("name,{header}\na,2");
        assert_rejected(&text, "columns[1]", &format!("\"{header}\" has an unknown unit, so 2 on line 2"));
        assert_eq!(import_last_job(&text, json!({"columns": [null, {"unit": "h"}]}))["size"], 7200);
    }
    assert_eq!(import_jobs("arrival,duration_days\n1,2"), json!([{"at": 86_400, "size": 172_800}]));
}

#[test]
fn a_plain_number_among_durations_with_units_needs_a_unit() {
    for text in ["name,duration\na,1h 30m\nb,7", "created,duration\n2024-01-01 10:00,90s\n2024-01-01 10:01,7"] {
        assert_rejected(text, "line 3", "\"7\" in \"duration\" has no unit");
        assert_eq!(import_last_job(text, json!({"columns": [null, {"unit": "min"}]}))["size"], 420);
    }
    assert_rejected("arrival,burst\n2,1h\n3,30m", "columns[0]", "no unit");
}

#[test]
fn months_are_not_minutes() {
    let text = "name,duration\na,1M";
    assert_rejected(text, "line 2", "\"1M\" in \"duration\" could be months or minutes");
    assert_eq!(import_last_job(text, json!({"columns": [null, {"unit": "min"}]}))["size"], 60);
    assert_rejected("name,duration\na,PT1M\nb,P1M", "line 3", "months or years");
}

#[test]
fn text_from_a_lossy_decoder_is_rejected() {
    let windows_1252 = b"queue,duration (\xb5s)\nB\xfcro,5\nB\xe4ro,6";
    assert_rejected(&String::from_utf8_lossy(windows_1252), "line 1", "Save the file as UTF-8");
    let scenario = import_scenario("queue,duration (µs)\nBüro,5\nBäro,6", json!({}));
    assert_eq!(scenario["sources"][1], json!({"name": "Bäro", "jobs": [{"at": 0, "size": 0.000_006}]}));
}
