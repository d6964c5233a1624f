//! A placeholder such as `{sjf:queued.p95}`: one metric or setting of one run.

use super::metric::{Metric, MetricUnit};
use super::{NamedScenario, RunSet};
use schedlab_engine::json;
use schedlab_engine::scenario::edit::{find_setting, resolve_path};
use schedlab_engine::schema::FieldType;
use schedlab_engine::text::{find_closest_name, format_decimal, format_significant, quote};
use schedlab_engine::time::{self, Time};
use schedlab_player::get_source_names;
use serde_json::Value;

/// Distributions nest without limit, and each segment of a path is a level of recursion when it is applied.
const MAX_SETTING_NAME_BYTES: usize = 200;

/// The names that a step's placeholders may use. The default allows no placeholder.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    run_names: Vec<&'a str>,
    source_names: Vec<&'a str>,
    /// The source that a source's setting belongs to.
    source_index: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placeholder {
    /// `None` is the live run.
    run_name: Option<String>,
    target: Target,
    unit: Option<TimeUnit>,
}

#[derive(Clone, Debug, PartialEq)]
enum Target {
    Setting { path: String },
    Metric { source_name: Option<String>, metric: &'static Metric },
}

/// The unit in which a placeholder asks for a duration.
#[derive(Clone, Debug, PartialEq)]
struct TimeUnit {
    name: String,
    duration: Time,
}

impl<'a> Scope<'a> {
    pub(super) fn new(scenarios: &'a [NamedScenario], source_index: usize) -> Self {
        Self {
            run_names: scenarios.iter().map(|scenario| scenario.name.as_str()).collect(),
            source_names: scenarios.iter().flat_map(|scenario| get_source_names(&scenario.document)).collect(),
            source_index,
        }
    }
}

impl Placeholder {
    /// Parses the text between the braces.
    pub(super) fn parse(text: &str, scope: &Scope) -> Result<Self, String> {
        if scope.run_names.is_empty() {
            return Err(r"this text has no run to refer to; for a plain brace write \\{".into());
        }
        let (text, unit) = match text.split_once('|') {
            Some((text, name)) => {
                (text.trim(), Some(TimeUnit { name: name.trim().into(), duration: time::parse_unit(name.trim())? }))
            }
            None => (text.trim(), None),
        };
        // A source's name may contain a colon.
        let (run_name, path) = match text.split_once(':').filter(|(prefix, _)| !prefix.starts_with("sources.")) {
            Some((name, path)) => (Some(require_name(name.trim(), &scope.run_names, "run of this step")?), path.trim()),
            None => (None, text),
        };
        let target = if let Some(name) = path.strip_prefix("setting.") {
            Target::Setting { path: resolve_setting(name, scope.source_index)? }
        } else if let Some(path) = path.strip_prefix("sources.") {
            parse_source_metric(path, scope)?
        } else {
            Target::Metric { source_name: None, metric: Metric::find(path, false)? }
        };
        Ok(Self { run_name, target, unit })
    }

    /// Returns `None` if `runs` lacks the run, and null if the run lacks the value, such as the wait of no jobs.
    pub fn get_value(&self, runs: &RunSet) -> Option<Value> {
        let run = runs.find_run(self.run_name.as_deref())?;
        Some(match &self.target {
            Target::Setting { path } => run.get_setting(path),
            Target::Metric { source_name, metric } => {
                run.get_metric(metric, source_name.as_deref()).map_or(Value::Null, json::number)
            }
        })
    }

    /// The value as it reads in a sentence, or an ellipsis if `runs` lacks the run.
    pub fn format_value(&self, runs: &RunSet) -> String {
        let Some(value) = self.get_value(runs) else { return "…".into() };
        let unit = match &self.target {
            Target::Metric { metric, .. } => metric.unit,
            Target::Setting { path } => match find_setting(path).map(|setting| setting.field_type) {
                Some(FieldType::Duration { .. } | FieldType::Distribution(_)) => MetricUnit::Duration,
                Some(FieldType::Choice(choices)) => {
                    let choice = choices.iter().find(|choice| value == choice.name);
                    return choice.map_or_else(|| format_json(&value), |choice| choice.label.into());
                }
                _ => MetricUnit::Number,
            },
        };
        match (unit, to_quantity(&value)) {
            (MetricUnit::Duration, Some(seconds)) => self.format_duration(seconds),
            (MetricUnit::Fraction, Some(fraction)) => format_decimal(100.0 * fraction, 0) + "%",
            _ => format_json(&value),
        }
    }

    fn format_duration(&self, seconds: f64) -> String {
        match &self.unit {
            Some(unit) => format!("{}\u{a0}{}", format_number(seconds / time::to_seconds(unit.duration)), unit.name),
            None => time::format_approximate(time::from_seconds(seconds)),
        }
    }
}

/// `path` is a source's name, which may contain dots, followed by a dot and a metric.
fn parse_source_metric(path: &str, scope: &Scope) -> Result<Target, String> {
    let is_prefix = |name: &&str| path.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
    let longest_name = scope.source_names.iter().copied().filter(is_prefix).max_by_key(|name| name.len());
    let name = longest_name.or(path.split('.').next()).unwrap_or_default();
    Ok(Target::Metric {
        source_name: Some(require_name(name, &scope.source_names, "source")?),
        metric: Metric::find(path[name.len()..].trim_start_matches('.'), true)?,
    })
}

fn require_name(name: &str, known_names: &[&str], noun: &str) -> Result<String, String> {
    if known_names.contains(&name) { Ok(name.into()) } else { Err(describe_unknown_name(name, known_names, noun)) }
}

pub(super) fn describe_unknown_name(name: &str, known_names: &[&str], noun: &str) -> String {
    let closest_name = find_closest_name(name, known_names.iter().copied());
    format!("{} is not a {noun}; did you mean \"{closest_name}\"?", quote(name))
}

/// The full path of the setting `name`. A source's setting belongs to the source at `source_index`.
pub(super) fn resolve_setting(name: &str, source_index: usize) -> Result<String, String> {
    let path = resolve_path(name, source_index);
    if name.len() >= MAX_SETTING_NAME_BYTES || find_setting(&path).is_none() {
        return Err(format!("{} is not a setting", quote(name)));
    }
    Ok(path)
}

/// A number, or a duration in seconds. `"unlimited"` is infinite.
pub(super) fn to_quantity(value: &Value) -> Option<f64> {
    match value.as_str() {
        Some("unlimited") => Some(f64::INFINITY),
        Some(text) => time::parse_duration(text).ok().map(time::to_seconds),
        None => value.as_f64(),
    }
}

fn format_json(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        _ => value.as_f64().map_or_else(|| json::to_inline_string(value), format_number),
    }
}

fn format_number(number: f64) -> String {
    if (1.0..100.0).contains(&number) || number < 0.0 { format_decimal(number, 1) } else { format_significant(number) }
}
