//! For any mutation of a table, `read_jobs` returns a problem or a scenario that the engine accepts.

use super::*;
use crate::fuzz::fuzz_reader;

fn fuzz_tables(samples: &[&str]) {
    let options = [
        json!({}),
        json!({"skip_bad_rows": true}),
        json!({"mode": "draw", "decimal_mark": "comma"}),
        json!({"time_zone": "Europe/Berlin", "date_order": "year_first"}),
    ];
    fuzz_reader(samples, |text, iteration| import_table(text, options[iteration % options.len()].clone()).scenario);
}

#[test]
fn mutated_tables_are_imported_or_rejected() {
    let aligned_table = "Process Arrival Time Deadline Bursts\nA 0 9 5,3,2\nB 1 20 4\nTotal 1 29";
    let localized_log = "started;duration\n1/31/2024 11:59 PM;1:30:00\n1 Feb 2024 00:00:30,5;1,5 h";
    let compact_log = "created,duration,priority\n20240131T140500,P1DT2H,1\n20240201000000,1.02:00:00,2";
    fuzz_tables(&[TEXTBOOK, LOG, DURATIONS, EXPORT, aligned_table, localized_log, compact_log]);
}

#[test]
fn mutated_logs_of_each_format_are_imported_or_rejected() {
    fuzz_tables(&[SACCT, SACCT_PARSABLE, SWF, JSON_RESPONSE, JSON_LINES, PSQL]);
}
