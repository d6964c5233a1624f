//! Local times across a clock change. In 2024, Berlin skipped 02:00 to 03:00 on 31 March, and repeated it on 27 October.

use super::*;

fn create_log(start: &str, finish: &str) -> String {
    format!("started,finished\n{start},{finish}")
}

fn import_size(text: &str, time_zone: &str) -> Value {
    import_scenario(text, json!({"time_zone": time_zone}))["sources"][0]["jobs"][0]["size"].take()
}

#[test]
fn local_times_across_a_clock_change_need_a_time_zone() {
    let spring = create_log("2024-03-31 01:50", "2024-03-31 03:10");
    assert_rejected(&spring, "time_zone", "\"2024-03-31 03:10\" on line 2");
    assert_rejected(&spring, "time_zone", "Europe/Berlin on 2024-03-31");
    assert_eq!(import_size(&spring, "Europe/Berlin"), 20 * 60);
    assert_eq!(import_size(&spring, "UTC"), 80 * 60);

    let autumn = create_log("2024-10-27 01:50", "2024-10-27 03:10");
    assert_eq!(import_size(&autumn, "Europe/Berlin"), 140 * 60);
    assert_rejected(&create_log("2024-11-03 00:50", "2024-11-03 02:10"), "time_zone", "America/New_York");
    assert_eq!(import_jobs(&create_log("2024-06-01 01:50", "2024-06-01 03:10"))[0]["size"], 80 * 60);
}

#[test]
fn the_time_zone_applies_to_every_kind_of_local_time() {
    assert_eq!(import_size("date,started,finished\n2024-03-30,23:00,04:00", "Europe/Berlin"), 4 * 3600);
    assert_eq!(import_size("started (d),finished (d)\n45382,45382.25", "Europe/Berlin"), 5 * 3600);
    assert_eq!(import_size(&create_log("2024-03-31 01:50", "2024-03-31T01:10Z"), "Europe/Berlin"), 20 * 60);
}

#[test]
fn a_skipped_or_repeated_time_or_an_unknown_zone_is_rejected() {
    for (start, time_zone, path, expected_text) in [
        ("2024-03-31 02:30", "Europe/Berlin", "line 2", "is skipped by a clock change"),
        ("2024-10-27 02:30", "Europe/Berlin", "line 2", "occurs twice"),
        ("2024-10-27 02:30", "Berlin", "time_zone", "\"Berlin\" is not an IANA time zone"),
    ] {
        let import = import_table(&create_log(start, "2024-10-28 00:00"), json!({"time_zone": time_zone}));
        assert_problem(&import.scenario.unwrap_err(), path, expected_text);
    }
}
