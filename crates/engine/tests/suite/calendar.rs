//! Cron against the `croner` crate, and dates and zones against `jiff`.

use crate::generate::{Generator, get_seeds};
use chrono::{DateTime, NaiveDateTime};
use croner::parser::CronParser;
use jiff::{Timestamp, civil, tz::TimeZone};
use schedlab_engine::calendar::{Cron, Date, Zone, ZoneRules};
use schedlab_engine::json::{self, ValueExt};
use schedlab_engine::scenario::edit::resolve_path;
use schedlab_engine::time::{DAY, MINUTE, SECOND};
use schedlab_engine::{Scenario, Time};
use serde_json::{Value, json};

const ZONES: [&str; 8] = [
    "Europe/Berlin",
    "America/New_York",
    // Transitions at midnight, by half an hour, by two hours, for Ramadan, and by a whole day.
    "America/Santiago",
    "Australia/Lord_Howe",
    "Antarctica/Troll",
    "Africa/Casablanca",
    "Pacific/Apia",
    "Asia/Kathmandu",
];

fn generate_field(generator: &mut Generator, min: u32, max: u32, names: &[&str]) -> String {
    let low = generator.sample_integer(min, max);
    let (high, step) = (generator.sample_integer(low, max), generator.sample_integer(1, max / 2));
    match generator.sample_integer(0, 7) {
        0 | 1 => "*".into(),
        2 => format!("*/{step}"),
        3 => format!("{low}-{high}"),
        4 => format!("{low}-{high}/{step}"),
        5 => format!("{high},{low}"),
        _ => names.get((low - min) as usize).map_or(low.to_string(), |name| name.to_string()),
    }
}

/// Croner must be told that requires_both day fields have to match if either starts with `*`.
fn parse_with_croner(text: &str) -> croner::Cron {
    let fields: Vec<_> = text.split(' ').collect();
    let requires_both = fields[2].starts_with('*') || fields[4].starts_with('*');
    CronParser::builder().dom_and_dow(requires_both).build().parse(text).unwrap()
}

fn to_naive_time(unix_micros: Time) -> NaiveDateTime {
    DateTime::from_timestamp_micros(unix_micros).unwrap().naive_utc()
}

fn create_document(cron: &str, start: civil::DateTime, zone: &str) -> Value {
    json::parse_literal(r#"{"sources": [{"name": "a", "size": 0}]}"#)
        .with_path("sources[0].trigger.cron", cron)
        .with_path("start", start.to_string())
        .with_path("time_zone", zone)
}

fn get_due_times(document: &Value) -> Vec<Time> {
    let trace = Scenario::from_json(document).unwrap().run().unwrap().trace;
    (0..trace.job_count()).map(|id| trace.get_job(id).due).collect()
}

#[test]
fn cron_triggers_match_croner() {
    for seed in get_seeds(400) {
        let generator = &mut Generator::new(seed);
        let fields = [
            generate_field(generator, 0, 59, &[]),
            generate_field(generator, 0, 23, &[]),
            generate_field(generator, 1, 31, &[]),
            generate_field(generator, 1, 12, &["jan", "Feb", "MAR"]),
            generate_field(generator, 0, 7, &["sun", "Mon", "TUE"]),
        ];
        let text = fields.join(" ");
        let origin = Timestamp::from_second(generator.sample_integer(0, 4_000_000_000).into()).unwrap();
        let start = to_naive_time(origin.as_microsecond());
        let expected = parse_with_croner(&text).iter_from(start, croner::Direction::Forward).take(20);
        let expected = expected.map(|time| (time - start).num_microseconds().unwrap());
        let expected: Vec<_> = expected.take_while(|&time| time < 30_000 * DAY).collect();
        if Cron::parse(&text).is_err() {
            assert_eq!(expected, [0; 0], "{text} was rejected");
            continue;
        }
        let document = create_document(&text, origin.to_zoned_datetime(TimeZone::UTC).datetime(), "UTC");
        assert_eq!(
            get_due_times(&document.with_path("sources[0].count", 20).with_path("duration", "30000d")),
            expected,
            "{text} {start}"
        );
    }
}

/// A zone, and the time of one of its offset transitions.
fn pick_transition(generator: &mut Generator) -> (&'static str, TimeZone, Timestamp) {
    let name = generator.choose(&ZONES);
    let zone = jiff::tz::TimeZoneDatabase::bundled().get(name).unwrap();
    let before = Timestamp::from_second(generator.sample_integer(1_300_000_000, 1_900_000_000).into()).unwrap();
    let transition = zone.preceding(before).next().unwrap().timestamp();
    (name, zone, transition)
}

/// The expected times come from testing each minute around a transition, as a cron daemon would.
#[test]
fn cron_follows_the_daylight_saving_rules() {
    for seed in get_seeds(200) {
        let generator = &mut Generator::new(seed);
        let (name, zone, transition) = pick_transition(generator);
        let (minute, hour) =
            (generator.choose(&["0", "30", "15,45", "*/20"]), generator.choose(&["*", "0-23", "2", "0,3", "1,23"]));
        let (gap, repeat) =
            (generator.choose(&["run", "skip", "shift"]), generator.choose(&["once", "twice", "always_once"]));
        let (text, has_wildcard_time) = (format!("{minute} {hour} * * *"), minute == "*/20" || hour == "*");
        let (cron, origin) = (parse_with_croner(&text), transition.as_microsecond() - DAY);
        let to_timestamp = |time| Timestamp::from_microsecond(origin + time).unwrap();
        let local = |time| origin + time + Time::from(zone.to_offset(to_timestamp(time)).seconds()) * SECOND;
        let matches = |local| cron.is_time_matching(&to_naive_time(local)).unwrap();
        let (mut expected, mut latest) = (Vec::new(), local(-MINUTE));
        for time in (0..3 * DAY).step_by(MINUTE as usize) {
            let skipped = (latest + MINUTE..local(time)).step_by(MINUTE as usize).filter(|&local| matches(local));
            let runs = skipped.filter(|_| gap != "skip" && !has_wildcard_time);
            expected.extend(runs.map(|local| if gap == "run" { time } else { time + local - latest - MINUTE }));
            let repeats = repeat == "twice" || repeat == "once" && has_wildcard_time;
            if matches(local(time)) && (local(time) > latest || repeats) {
                expected.push(time);
            }
            latest = latest.max(local(time));
        }
        expected.sort();
        if gap == "shift" {
            expected.dedup();
        }
        let document = create_document(&text, zone.to_datetime(to_timestamp(0)), name).with_path("duration", "3d");
        let document = document.with_path("sources[0].dst_gap", gap).with_path("sources[0].dst_repeat", repeat);
        assert_eq!(get_due_times(&document), expected, "{document}");
    }
}

#[test]
fn local_times_match_jiff() {
    for seed in get_seeds(40) {
        let generator = &mut Generator::new(seed);
        let (name, zone, transition) = pick_transition(generator);
        // Starts that the clock skips or repeats are among these, and so are the first and last years.
        let near_transition =
            zone.to_datetime(transition) - jiff::SignedDuration::from_mins(generator.sample_integer(0, 90).into());
        let start = generator.choose(&[
            near_transition,
            near_transition,
            civil::date(1900, 1, 1).into(),
            civil::date(2199, 12, 31).into(),
        ]);
        let scenario = Scenario::from_json(&create_document("@daily", start, name).with_path("duration", 0)).unwrap();
        let mut transferred_zone = ZoneRules::default();
        transferred_zone.insert(name, Zone::from_json(&Zone::load(name).unwrap().to_json()));
        let (calendar, origin) =
            (scenario.create_calendar(&transferred_zone).unwrap(), zone.to_timestamp(start).unwrap());
        for time in (0..200).map(|n| n * Time::from(generator.sample_integer(0, 262_000)) * MINUTE) {
            let expected = zone.to_datetime(origin + jiff::SignedDuration::from_micros(time));
            let actual = calendar.to_local_time(time);
            assert_eq!(
                actual.to_date(),
                Date { year: expected.year().into(), month: expected.month().into(), day: expected.day().into() },
                "{name} {expected}"
            );
            assert_eq!(
                actual.time_of_day(),
                expected.time().duration_since(civil::Time::midnight()).as_micros() as Time
            );
            assert_eq!(actual.weekday(), expected.weekday().to_monday_zero_offset() as usize);
        }
    }
}

#[test]
fn by_day_uses_the_local_weekday() {
    // 23:00 on a Friday in New York is already Saturday in UTC.
    let document = create_document("0 23 * * *", civil::date(2024, 3, 7).into(), "America/New_York")
        .with_path("duration", "4d")
        .with_path("sources[0].size", json::parse_literal(r#"{"by_day": {"default": 1, "fri": 5, "sun": 7}}"#));
    let run = Scenario::from_json(&document).unwrap().run().unwrap();
    assert_eq!(run.jobs().map(|job| job.size).collect::<Vec<_>>(), [1.0, 5.0, 1.0, 7.0]);
}

#[test]
fn sunday_by_name_is_weekday_zero() {
    // 7 January 2024 is a Sunday.
    let get_trigger_days = |weekdays: &str| {
        let cron = format!("0 0 * * {weekdays}");
        let week = create_document(&cron, civil::date(2024, 1, 7).at(0, 0, 0, 0), "UTC").with_path("duration", "7d");
        get_due_times(&week).iter().map(|due| due / 86_400_000_000).collect::<Vec<_>>()
    };
    assert_eq!(
        [get_trigger_days("sun/2"), get_trigger_days("0-sun"), get_trigger_days("fri-sun")],
        [vec![0, 2, 4, 6], vec![0], vec![0, 5, 6]]
    );
}

/// The due times of `source`, in minutes from midnight on `day` in New York.
fn get_due_minutes(day: &str, duration: &str, source: Value) -> Vec<Time> {
    let source = source.with_path("name", "a").with_path("size", 0);
    let scenario = json!({"start": day, "time_zone": "America/New_York", "duration": duration, "sources": [source]});
    get_due_times(&scenario).iter().map(|due| due / MINUTE).collect()
}

// In New York, 02:00 became 03:00 on this day, and 02:00 became 01:00 on the other.
const SPRING_DAY: &str = "2024-03-10";
const AUTUMN_DAY: &str = "2024-11-03";

#[test]
fn a_source_reads_its_cron_in_its_own_zone() {
    // Berlin is 6 hours ahead until New York changes its clocks, and then 5.
    let source = json!({"trigger": {"cron": "0 9 * * *"}, "time_zone": "Europe/Berlin"});
    assert_eq!(get_due_minutes("2024-03-09", "2d", source), [3 * 60, 27 * 60]);
    let source = json!({"trigger": {"cron": "0 9 * * *"}, "time_zone": "America/New_York"});
    assert_eq!(get_due_minutes("2024-03-09", "2d", source), [9 * 60, 32 * 60]);
}

#[test]
fn a_source_reads_weekdays_in_its_own_zone() {
    // The run starts on a Monday in UTC, when it is still Sunday in New York.
    let by_day = json!({"by_day": {"default": 2, "sun": 7}});
    let source = json!({"name": "utc", "jobs": [{"size": by_day}], "io": {"every": 1.5, "takes": by_day}});
    let new_york = source.clone().with_path("name", "new york").with_path("time_zone", "America/New_York");
    let scenario = Scenario::from_json(&json!({"workers": 2, "sources": [source, new_york]})).unwrap();
    // A size of 2 has one I/O, and a size of 7 has four.
    let finish_times: Vec<_> = scenario.run().unwrap().jobs().map(|job| job.finish).collect();
    assert_eq!(finish_times, [Some(2.0 + 2.0), Some(7.0 + 4.0 * 7.0)]);
    assert_eq!(scenario.get_notes(), [""; 0]);
}

#[test]
fn an_unknown_or_unused_source_zone_is_reported() {
    let sources = json!([{"name": "a", "jobs": []}, {"name": "b", "jobs": [], "time_zone": "Mars/Olympus"}]);
    let scenario = Scenario::from_json(&json!({"notes": ["First"], "sources": sources})).unwrap();
    assert_eq!(scenario.run().unwrap_err().0[0].path, "sources[1].time_zone");
    let unused_note = "sources[1].time_zone has no effect unless the trigger is cron or a draw is by_day.";
    assert_eq!(scenario.get_notes(), ["First", unused_note]);
    assert_eq!(resolve_path("time_zone", 1), "time_zone");
    assert_eq!(resolve_path("source.time_zone", 1), "sources[1].time_zone");
}

/// The expected times follow `CronMixin._get_next` in Airflow 3.
#[test]
fn airflow_shifts_a_skipped_time_and_runs_a_repeated_one_the_second_time() {
    let get_times = |day, cron| get_due_minutes(day, "4h", json!({"like": "airflow", "trigger": {"cron": cron}}));
    assert_eq!(get_times(SPRING_DAY, "30 2 * * *"), [150]);
    assert_eq!(get_times(SPRING_DAY, "*/20 2 * * *"), [120]);
    assert_eq!(get_times(SPRING_DAY, "0 */2 * * *"), [0, 120, 180]);
    assert_eq!(get_times(SPRING_DAY, "30 * * * *"), [30, 90, 150, 210]);
    assert_eq!(get_times(AUTUMN_DAY, "30 1 * * *"), [150]);
    assert_eq!(get_times(AUTUMN_DAY, "*/30 1 * * *"), [120, 150]);
    assert_eq!(get_times(AUTUMN_DAY, "30 * * * *"), [30, 90, 150, 210]);
    // 3 November 2024 is a Sunday and an odd day.
    assert_eq!(get_times(AUTUMN_DAY, "0 0 */2 * mon"), [0]);
}

/// The expected times are those of `CronExpression.getNextValidTimeAfter` in Quartz 2.3.2.
#[test]
fn quartz_skips_a_skipped_time_and_runs_every_repeated_one_the_second_time() {
    let get_times = |day, cron| get_due_minutes(day, "4h", json!({"like": "quartz", "trigger": {"cron": cron}}));
    assert_eq!(get_times(SPRING_DAY, "30 2 * * *"), [0; 0]);
    assert_eq!(get_times(SPRING_DAY, "30 * * * *"), [30, 90, 150, 210]);
    assert_eq!(get_times(SPRING_DAY, "0 0/2 * * *"), [0, 180]);
    assert_eq!(get_times(AUTUMN_DAY, "30 1 * * *"), [150]);
    assert_eq!(get_times(AUTUMN_DAY, "30 * * * *"), [30, 150, 210]);
    assert_eq!(get_times(AUTUMN_DAY, "0/30 1 * * *"), [120, 150]);
    assert_eq!(get_times(AUTUMN_DAY, "0/30 * * * *"), [0, 30, 120, 150, 180, 210]);
}
