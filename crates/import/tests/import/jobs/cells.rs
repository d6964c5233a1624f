//! Timestamps, durations and numbers.

use super::*;

#[test]
fn every_timestamp_format_gives_a_size_of_ninety_seconds() {
    for (start, finish) in [
        ("2024-01-31T23:59:00Z", "2024-02-01T05:30:30+05:30"),
        ("2024-01-31 23:59:00.25+00", "2024-01-31 19:00:30.25-05"),
        ("2024-01-31 23:59:00 UTC", "2024-02-01 01:00:30 +0100 CET"),
        ("2024-03-10 01:59:00 EST", "2024-03-10 03:00:30 EDT"),
        ("2024-01-31T23:59:00.123456789+01:00[Europe/Berlin]", "2024-02-01T00:00:30.123456789+01:00[Europe/Berlin]"),
        ("2024/01/31 23:59", "2024/02/01 00:00:30"),
        ("2024-01-31 23:59:00,500", "2024-02-01 00:00:30,500"),
        ("1/31/2024 11:59:00 PM", "2/1/2024 12:00:30 AM"),
        ("1/31/24 11:59 a.m.", "1/31/24 12:00:30\u{202f}p.m."),
        ("31/01/2024 23:59:00", "01/02/2024 00:00:30"),
        ("01/02/2024 10:00:00", "01/02/2024 10:01:30"),
        ("01.02.2024 23:59:00", "02.02.2024 00:00:30"),
        ("31 Jan 2024 23:59:00", "1 February 2024 00:00:30"),
        ("Jan 31, 2024 @ 23:59:00.000", "February 1st, 2024 at 12:00:30 am"),
        ("31-JAN-24 23:59:00", "01-FEB-24 00:00:30"),
        ("Wed, 31 Jan 2024 23:59:00 GMT", "Thu Feb 01 2024 01:00:30 GMT+0100 (Central European Standard Time)"),
        ("Wed Jan 31 23:59:00 UTC 2024", "01/Feb/2024:00:00:30 +0000"),
        ("20240131T235900Z", "20240201T010030+0100"),
        ("20240131T2359", "20240201_000030"),
        ("20240131 235900.5", "20240201-000030.500"),
        ("20240131235900", "20240201000030"),
        ("1706745540", "1706745630.000"),
        ("1706745540000", "1706745630000"),
        ("1706745540000000000", "1706745630"),
        ("9:59 AM", "10:00:30"),
        ("100", "190"),
    ] {
        let text = format!("name,started,finished\na,\"{start}\",\"{finish}\"");
        assert_eq!(import_jobs(&text), json!([{"name": "a", "at": 0, "size": 90}]), "{text}");
    }
}

#[test]
fn every_duration_format_gives_ninety_minutes() {
    for (header, cell) in [
        ("duration_ms", "5400000"),
        ("durationSeconds", "5,400.0"),
        ("Duration (min)", "90"),
        ("runtime [h]", "1,5"),
        ("Run time in seconds", "5 400"),
        ("elapsed_ns", "5.4e12"),
        ("duration", "1h 30m"),
        ("duration", "1h30m0s"),
        ("duration", "1,5 hours"),
        ("duration", "1:30:00"),
        ("duration", "0 days 01:30:00.000"),
        ("duration", "0-01:30:00"),
        ("duration", "PT1H30M"),
        ("duration", "P0DT1H30M0S"),
        ("duration", "0.01:30:00.0000000"),
        ("duration (hh:mm)", "1:30"),
        ("duration (mm:ss)", "90:00"),
    ] {
        let text = format!("enqueued,{header}\n2024-01-01 10:00,\"{cell}\"");
        assert_eq!(import_jobs(&text), json!([{"at": 0, "size": 5400}]), "{text}");
    }
}

#[test]
fn an_ambiguous_value_is_rejected_until_an_option_resolves_it() {
    let dates = "enqueued,duration_s\n01/02/2024 10:00,1\n02/02/2024 10:00,1";
    let get_second_job_field =
        |text: &str, options, field: &str| import_scenario(text, options)["sources"][0]["jobs"][1][field].take();
    assert_rejected(dates, "date_order", "\"01/02/2024 10:00\" on line 2");
    assert_eq!(get_second_job_field(dates, json!({"date_order": "day_first"}), "at"), 86_400);
    assert_eq!(get_second_job_field(dates, json!({"date_order": "month_first"}), "at"), 31 * 86_400);

    let numbers = "name;burst\na;2\nb;1.234";
    assert_rejected(numbers, "decimal_mark", "1.234 on line 3");
    assert_rejected("name,burst\na,\"1,234\"", "decimal_mark", "1234 or 1.234");
    assert_eq!(get_second_job_field(numbers, json!({"decimal_mark": "comma"}), "size"), 1234);
    assert_eq!(get_second_job_field(&format!("{numbers}\nc;0.5"), json!({}), "size"), 1.234);

    let unitless = "enqueued,duration\n2024-01-01 10:00,5\n2024-01-01 10:01,250";
    assert_rejected(unitless, "columns[1]", "no unit");
    assert_eq!(get_second_job_field(unitless, json!({"columns": [null, {"unit": "ms"}]}), "size"), 0.25);

    let counter = "enqueued,duration_ms\n1000,5\n1002,5";
    assert_rejected(counter, "columns[0]", "no unit");
    assert_eq!(get_second_job_field(counter, json!({"columns": [{"unit": "s"}]}), "at"), 2);

    let serial = "enqueued,duration_s\n45292.5,1\n45292.5006944444,1";
    assert_rejected(serial, "columns[0]", "spreadsheet");
    assert_eq!(get_second_job_field(serial, json!({"columns": [{"unit": "d"}]}), "at"), 60);
    assert_rejected("name,duration\na,1:30", "line 2", "h:mm or m:ss");
}
