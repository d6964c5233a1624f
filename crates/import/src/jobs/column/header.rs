//! Parses the text of one header into a role and a unit.

use super::Role;
use crate::jobs::Unit;
use crate::text::contains_ignore_case;

const MAX_HEADER_BYTES: usize = 100;

/// Each role's header names, in order of preference. They are lower-case, with no spaces.
#[rustfmt::skip]
const ROLE_NAMES: [(Role, &[&str]); 11] = [
    (Role::Name, &[
        "name", "processname", "jobname", "taskname", "process", "processes", "job", "jobs", "task", "tasks", "thread",
        "customer", "jobclass", "class", "jobtype", "type", "kind", "pid", "processid", "processno", "processnumber",
        "pno", "jobid", "jobno", "jobnumber", "jid", "taskid", "id", "uuid", "p", "no", "number",
    ]),
    (Role::Source, &["source", "sourcename", "queue", "queuename", "tenant"]),
    (Role::Arrival, &[
        "arrival", "arrivals", "arrived", "arrive", "arrives", "enqueued", "enqueue", "queued", "scheduled", "runat",
        "ready", "release", "released", "submitted", "submit", "submission", "received", "requested", "created",
        "creation", "inserted", "at", "timestamp", "time",
    ]),
    (Role::Start, &[
        "started", "start", "starts", "starting", "runstarted", "began", "begin", "dequeued", "attempted", "processed",
        "locked",
    ]),
    (Role::Finish, &[
        "finished", "finish", "ended", "end", "completed", "completion", "complete", "done", "stopped", "stop",
        "finishing", "ending", "finalized", "exittime", "ct",
    ]),
    (Role::Size, &[
        "burst", "cpuburst", "burstlength", "burstduration", "bt", "realtime", "duration", "runduration", "runtime",
        "run", "running", "execution", "executionduration", "exec", "processtime", "jobtime", "tasktime", "service",
        "processing", "elapsed", "elapsedraw", "took", "wcet", "computation", "cpu", "length", "size",
    ]),
    (Role::Bursts, &[
        "bursts", "cpubursts", "cpuiobursts", "cpuioburst", "cpuio", "cpuiocpu", "burstlist", "burstsequence",
    ]),
    (Role::Priority, &["priority", "prio", "pri", "pr", "prioritylevel", "prioritynumber"]),
    (Role::Deadline, &["deadline", "absolutedeadline", "due"]),
    (Role::RelativeDeadline, &["relativedeadline"]),
    (Role::Tickets, &["tickets", "ticket", "lotterytickets"]),
];

/// Words that do not affect a header's role.
#[rustfmt::skip]
const STOP_WORDS: [&str; 21] = [
    "time", "times", "at", "on", "in", "of", "the", "date", "datetime", "timestamp", "ts", "utc", "epoch", "unix",
    "unit", "units", "job", "task", "process", "total", "estimated",
];
const BYTE_UNITS: [&str; 8] = ["b", "bytes", "kb", "kib", "mb", "mib", "gb", "gib"];
const DATE_PATTERN_FIELDS: [&str; 3] = ["yyyy", "yy", "dd"];
const LOG_ARRIVAL_NAMES: [&str; 7] = ["enqueued", "enqueue", "queued", "scheduled", "received", "created", "inserted"];
const IO_NAMES: [&str; 3] = ["io", "ioburst", "iowait"];
/// Alone in a header, these name a part of a date and not the unit of a duration.
const CALENDAR_FIELDS: [&str; 5] = ["week", "day", "hour", "minute", "w"];
const CONTINUATION_WORDS: [&str; 6] = ["time", "id", "no", "no.", "at", "around"];

/// A role that a header names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RoleMatch {
    pub role: Role,
    /// The name's index in [`ROLE_NAMES`]. If two columns name one role, the lower rank gets it.
    pub rank: usize,
}

impl RoleMatch {
    /// The match for a header that gives only a unit, such as `Seconds` or `Time (ms)`.
    pub const UNIT_ONLY: RoleMatch = RoleMatch { role: Role::Size, rank: usize::MAX };

    fn from_name(name: &str) -> Option<RoleMatch> {
        ROLE_NAMES.iter().find_map(|&(role, names)| {
            let rank = names.iter().position(|&listed| listed == name)?;
            Some(RoleMatch { role, rank })
        })
    }
}

#[derive(Default)]
pub struct Header {
    /// The header's letters in lower case, without its unit, annotation and stop words.
    pub key: String,
    pub role_match: Option<RoleMatch>,
    pub unit: Option<Unit>,
    /// Whether the header has text that may be a unit but is not a known one, as in `Burst (ticks)`.
    pub has_unknown_unit: bool,
}

impl Header {
    /// Parses a label with an optional annotation in brackets, such as `enqueued_at` or `Burst time (ms)`.
    pub fn parse(text: &str) -> Header {
        if text.len() > MAX_HEADER_BYTES {
            return Header::default();
        }
        let (label, bracketed) = text.split_once(['(', '[', '（']).unwrap_or((text, ""));
        let (annotation_text, suffix) = bracketed.split_once([')', ']', '）']).unwrap_or((bracketed, ""));
        let annotation = split_words(annotation_text);
        let number_count = label.split([' ', ',', ';', '|']).filter(|word| word.starts_with(char::is_numeric)).count();
        let is_data_row = number_count > 1;
        let is_calendar_field = contains_ignore_case(&CALENDAR_FIELDS, text);
        if is_data_row || is_calendar_field || annotation.iter().any(|word| contains_ignore_case(&BYTE_UNITS, word)) {
            return Header::default();
        }

        let mut words = split_words(&format!("{label} {suffix}"));
        let label_unit = words.last().and_then(|word| Unit::from_name(word));
        if label_unit.is_some() {
            words.pop();
        }
        let unit = label_unit.or_else(|| find_annotation_unit(&annotation));
        let has_unknown_unit = match (label_unit, unit) {
            // A multiple of a unit, as in `duration_10ms` and `Duration (0.1 s)`.
            (Some(_), _) => label.trim_end().trim_end_matches(char::is_alphabetic).ends_with(char::is_numeric),
            (None, Some(_)) => {
                annotation_text.contains(|c| ('1'..='9').contains(&c))
                    || annotation_text == "M" && label.contains(char::is_lowercase)
            }
            (None, None) => !is_label_annotation(&annotation, &words),
        };
        let full_name = words.concat();
        words.retain(|word| !contains_ignore_case(&STOP_WORDS, word));
        let key = words.concat();
        let role_match = match_role(&full_name, &key, unit.is_some());
        Header { role_match, key, unit: unit.filter(|_| !has_unknown_unit), has_unknown_unit }
    }

    pub fn role(&self) -> Option<Role> {
        self.role_match.map(|role_match| role_match.role)
    }

    /// Whether this is a name for arrivals that logs use and textbooks do not.
    pub fn is_log_arrival(&self) -> bool {
        contains_ignore_case(&LOG_ARRIVAL_NAMES, &self.key)
    }

    pub fn is_io_burst(&self) -> bool {
        contains_ignore_case(&IO_NAMES, &self.key)
    }
}

/// Whether, in a header row that is split at spaces, `word` continues `previous`, as in `Arrival` `Time` `(ms)`.
pub fn continues_header(previous: &str, word: &str) -> bool {
    let joined = Header::parse(&format!("{previous} {word}"));
    word.starts_with(['(', '['])
        || previous.matches('(').count() > previous.matches(')').count()
        || contains_ignore_case(&CONTINUATION_WORDS, word)
        || joined.is_io_burst()
        || joined.role().is_some() && joined.role() == Header::parse(previous).role()
}

fn match_role(full_name: &str, key: &str, has_unit: bool) -> Option<RoleMatch> {
    // `Seconds` or `Time (ms)` is a duration, whereas `Time` alone is an arrival.
    if has_unit && matches!(full_name, "" | "time") {
        return Some(RoleMatch::UNIT_ONLY);
    }
    // A header such as `starttime` has no word boundary before its stop word.
    let stem = ["time", "at"].iter().find_map(|suffix| full_name.strip_suffix(suffix)).unwrap_or(full_name);
    let role_match = [full_name, key, stem].into_iter().find_map(RoleMatch::from_name)?;
    // `queue_time` is not the name of a queue.
    let must_be_time = has_unit || full_name.ends_with("time");
    (role_match.role.is_time() || !must_be_time).then_some(role_match)
}

/// Whether `annotation` only restates the label, as in `Arrival Time (AT)` and `Burst (time units)`.
fn is_label_annotation(annotation: &[String], label_words: &[String]) -> bool {
    let initials: String = label_words.iter().filter_map(|word| word.chars().next()).collect();
    annotation.iter().all(|word| {
        *word == initials || contains_ignore_case(&STOP_WORDS, word) || RoleMatch::from_name(word).is_some()
    })
}

/// The first unit among `words`, so that `(hh:mm)` gives hours. A date pattern has no unit.
fn find_annotation_unit(words: &[String]) -> Option<Unit> {
    if words.iter().any(|word| contains_ignore_case(&DATE_PATTERN_FIELDS, word)) {
        return None;
    }
    words.iter().find_map(|word| match word.as_str() {
        "hh" => Some(Unit::Hours),
        "mm" => Some(Unit::Minutes),
        name => Unit::from_name(name),
    })
}

/// The lower-case words of `snake_case`, `camelCase` or plain text.
fn split_words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in text.chars() {
        if character.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(character.to_lowercase());
        previous = character;
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
