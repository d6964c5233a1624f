//! The jobs of a run as CSV, with times in seconds.

use schedlab_engine::Run;
use schedlab_engine::time::{SECOND, Time};

const HEADER: [&str; 10] = ["id", "name", "source", "copy", "due", "size", "start", "finish", "outcome", "attempts"];

pub fn write_jobs(run: &Run) -> String {
    let trace = &run.trace;
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write_row = |row: [&str; HEADER.len()]| writer.write_record(row).expect("writing to memory cannot fail");
    write_row(HEADER);
    for id in 0..trace.job_count() {
        let job = trace.get_job(id);
        write_row([
            itoa::Buffer::new().format(id),
            &escape_formula(&run.get_job_name(id)),
            &escape_formula(&run.get_source(id).name),
            itoa::Buffer::new().format(trace.get_copy_index(id)),
            &format_seconds(job.due),
            &format_seconds(job.size),
            &trace.get_start_time(id).map(format_seconds).unwrap_or_default(),
            &trace.get_finish_time(id).map(format_seconds).unwrap_or_default(),
            trace.get_outcome(id).name(),
            itoa::Buffer::new().format(trace.get_attempt_count(id)),
        ]);
    }
    String::from_utf8(writer.into_inner().expect("writing to memory cannot fail")).expect("every cell is UTF-8")
}

/// A spreadsheet evaluates a cell that starts like a formula. A leading apostrophe prevents that, and the importer
/// removes it.
fn escape_formula(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { format!("'{text}") } else { text.into() }
}

/// Formats exactly, without trailing zeros. It avoids `format!`, because it runs four times for each job.
fn format_seconds(time: Time) -> String {
    let mut text = String::with_capacity(20);
    text += itoa::Buffer::new().format(time / SECOND);
    let microseconds = time % SECOND;
    if microseconds > 0 {
        // Adding a second pads the fraction to six digits.
        text.extend([".", itoa::Buffer::new().format(SECOND + microseconds)[1..].trim_end_matches('0')]);
    }
    text
}
