//! Tests of `inspect_text`, which the Import dialog calls.

use crate::*;
use schedlab_import::{Format, ImportSettings, Inspection, Mode, Reader, Role, RunTimeField, inspect_text};
use serde_json::json;

const TWO_JOBS: &str = "@hourly /opt/a.sh\n@daily flock -n /l /opt/b.sh";

#[test]
fn the_format_selects_the_reader_unless_the_settings_do() {
    let text = "0 0 1 1 1 /opt/rare";
    let detected = inspect_text(text, &ImportSettings::default()).report;
    assert_eq!((detected.format, detected.reader), (Format::Table, Reader::Jobs));
    let settings = ImportSettings { reader: Some(Reader::Schedule), ..Default::default() };
    assert_eq!(inspect_text(text, &settings).report.sources[0].name, "rare");
}

#[test]
fn typed_numbers_become_options() {
    let settings =
        ImportSettings { workers: " 2 ".into(), mode: Mode::Draw, load_percent: "37,5 %".into(), ..Default::default() };
    let scenario = validate_scenario(&inspect_text("burst\n2\n4", &settings).scenario.unwrap());
    // A mean size of 3 s at a load of 0.375 on 2 workers needs a mean gap of 3 / 0.75 s.
    assert_eq!(scenario["sources"][0]["trigger"], json!({"gap": {"exponential": {"mean": 4}}}));
}

#[test]
fn an_invalid_number_is_quoted_and_the_columns_are_still_reported() {
    let settings = ImportSettings { workers: "many".into(), ..Default::default() };
    let Inspection { report, scenario } = inspect_text(TEXTBOOK, &settings);
    assert_problem(&report.problems, "workers", "but it is \"many\"");
    assert_eq!((scenario, report.job_count, report.columns[2].role), (None, 0, Role::Size));
}

#[test]
fn a_hidden_load_has_no_effect() {
    let settings = ImportSettings { mode: Mode::Replay, load_percent: "high".into(), ..Default::default() };
    assert_eq!(inspect_text(TEXTBOOK, &settings).report.job_count, 4);
}

#[test]
fn an_invalid_run_time_is_labeled_and_the_sources_are_still_reported() {
    let mut settings = ImportSettings::default();
    settings.set_run_time(Some("b.sh"), RunTimeField::Typical, "soon".into());
    let Inspection { report, scenario } = inspect_text(TWO_JOBS, &settings);
    assert_eq!(scenario, None);
    assert_problem(&report.get_labeled_problems(), "b.sh: typical run time", "not a duration");
    let sources: Vec<_> = report.sources.iter().map(|source| (&*source.name, source.has_run_time)).collect();
    assert_eq!(sources, [("a.sh", false), ("b.sh", true)]);
    assert!(report.sources[1].description.ends_with(" · cron: flock -n"));
}

#[test]
fn a_run_time_for_a_removed_source_has_no_effect() {
    let mut settings = ImportSettings::default();
    settings.set_run_time(Some("removed"), RunTimeField::Typical, "1h".into());
    assert_eq!(inspect_text(TWO_JOBS, &settings).scenario, inspect_text(TWO_JOBS, &ImportSettings::default()).scenario);
}
